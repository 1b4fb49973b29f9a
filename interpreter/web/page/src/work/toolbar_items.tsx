// What the toolbar says about the open work: its name, its scene, and where it is kept.

import { useLayoutEffect, useState } from "preact/hooks";
import { Button, IconButton } from "../view/button";
import { askName, showDialog } from "../view/dialogs";
import type { Autosaver } from "./autosaver";
import type { FolderWatch } from "./folder_watch";
import { useChanges } from "./observable";
import type { OpenWork } from "./open_work";
import { comparePaths, isGlib } from "./paths";
import type { Project } from "./project";
import { storageRisks } from "./storage_risks";
import { counted } from "./words";

export async function renameWork(project: Project): Promise<void> {
  const validate = (name: string) => (name ? "" : "Give a name.");
  const name = await askName({ title: "Rename this work", verb: "Rename", initial: project.details.name, validate });
  if (name !== undefined) project.change({ name });
}

export function WorkTitle({ work }: { work: OpenWork }) {
  const { project } = work;
  useChanges(project);
  const { name, scene } = project.details;
  const scenes = [...project.files.keys()].filter((path) => isGlib(path) || path === scene).sort(comparePaths);
  return (
    <>
      <h1 title={name}>{name || "untitled"}</h1>
      {work.autosaver && <IconButton icon="rename" label="Rename this work" onClick={() => renameWork(project)} />}
      {work.autosaver && scenes.length > 1 && (
        <select aria-label="Scene" value={scene} onChange={({ currentTarget }) => work.draw(currentTarget.value)}>
          {scenes.map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
      )}
    </>
  );
}

async function explainStorage(work: OpenWork): Promise<void> {
  const text = (
    <>
      <p>Your work is kept in this browser, and nowhere else. Clearing the browser's site data erases it.</p>
      {(await storageRisks()).map(({ text }) => (
        <p key={text}>{text}</p>
      ))}
      <p>A zip is a copy of your files that you can keep anywhere, and drop on this page again.</p>
    </>
  );
  if (await showDialog("Where your work is", text, { label: "Download zip" })) await work.downloadZip();
}

/** Most saves are over at once, and the words would flicker with each key. So only a slower one is mentioned. */
const slowSaveMs = 500;

function Keeping({ work, autosaver }: { work: OpenWork; autosaver: Autosaver }) {
  useChanges(autosaver);
  const { status } = autosaver;
  const [isSlow, setSlow] = useState(false);
  useLayoutEffect(() => {
    setSlow(false);
    const timer = status === "saving" ? setTimeout(() => setSlow(true), slowSaveMs) : undefined;
    return () => clearTimeout(timer);
  }, [status]);
  const kept = (
    <Button kind="quiet" title="Where your work is" onClick={() => explainStorage(work)}>
      {isSlow ? "Keeping…" : "Kept in this browser"}
    </Button>
  );
  const [text, severity] = {
    example: ["An example", "dim"],
    saving: [kept, ""],
    kept: [kept, ""],
    failed: ["Not kept", "error"],
    deleted: ["Deleted from this browser", "error"],
  }[status] as [string, string];
  return (
    <>
      <span class={`status ${severity}`} role="status" aria-label="Storage" aria-busy={status === "saving"}>
        {text}
      </span>
      {status === "deleted" && (
        <Button kind="primary" onClick={() => autosaver.keep()}>
          Keep it again
        </Button>
      )}
    </>
  );
}

function Folder({ work, folder }: { work: OpenWork; folder: FolderWatch }) {
  useChanges(folder);
  useChanges(work.project);
  const { state, link } = folder;
  return (
    <>
      {state === "needs permission" ? (
        <Button kind="primary" onClick={() => folder.askPermission()}>
          Watch the folder again
        </Button>
      ) : (
        <span class={state === "watching" ? "status" : "status warning"} role="status" aria-label="Folder">
          {state === "watching" ? "Watching its folder" : "Can't read its folder"}
        </span>
      )}
      {link.edited.size > 0 && (
        <Button onClick={() => folder.save()}>Save {counted(link.edited.size, "file")} to the folder</Button>
      )}
    </>
  );
}

export function WorkStatus({ work }: { work: OpenWork }) {
  useChanges(work);
  const { autosaver, folder } = work;
  return (
    <>
      {autosaver && <Keeping work={work} autosaver={autosaver} />}
      {folder && <Folder work={work} folder={folder} />}
      {work.hasChangesToLose && (
        <span class="status warning" role="status">
          Changes here aren't kept
        </span>
      )}
    </>
  );
}
