// A project's files: their tabs, the editor, and the buttons for the one that is shown.

import { useLayoutEffect } from "preact/hooks";
import { Button } from "../view/button";
import { MenuButton } from "../view/menu";
import { Embed } from "../view/parts";
import { showDeletedFiles } from "../work/deleted_files";
import { readListing } from "../work/disk";
import { deleteFile, makeFile, renameFile } from "../work/file_actions";
import { useChanges } from "../work/observable";
import type { OpenWork } from "../work/open_work";
import { isGlib, isModel, isProgram, isShader } from "../work/paths";
import { pickFiles } from "../work/pickers";
import { writeText, type TextFile } from "../work/text_file";
import type { Editor } from "./editor";
import { FileCard } from "./file_card";
import { codeMenuEntries } from "./language/commands";
import { languageOf } from "./setup";
import { Tabs } from "./tabs";

function Encoding({ editor, file }: { editor: Editor; file: TextFile }) {
  if (file.encoding === "UTF-16") {
    return (
      <Button kind="primary" onClick={() => editor.project.write(editor.path, writeText(file.text, file))}>
        Convert from UTF-16
      </Button>
    );
  }
  const lineEnd = { "\n": "", "\r\n": "CRLF", "\r": "CR" }[file.lineEnd];
  return <span class="dim">{`${file.encoding === "Latin-1" ? "Latin-1" : ""} ${lineEnd}`.trim()}</span>;
}

function Footer({ work, file }: { work: OpenWork; file: TextFile | undefined }) {
  const { editor, project } = work;
  const { path } = editor;
  const exists = project.files.has(path);
  const isScene = isGlib(path) || isProgram(path) || ((isShader(path) || isModel(path)) && !editor.isUsed(path));
  return (
    <footer>
      <Button kind="quiet" onClick={() => makeFile(work)}>
        New file
      </Button>
      <Button kind="quiet" onClick={async () => work.take(await readListing(await pickFiles()))}>
        Add files
      </Button>
      <Button kind="quiet" disabled={!exists} onClick={() => renameFile(work, path)}>
        Rename
      </Button>
      <Button kind="quiet" disabled={!exists} onClick={() => deleteFile(work, path)}>
        Delete
      </Button>
      {project.deletedFiles.size > 0 && (
        <Button kind="quiet" onClick={() => showDeletedFiles(work)}>
          Deleted files
        </Button>
      )}
      <span class="file-facts">
        {file && <Encoding editor={editor} file={file} />}
        {isScene && exists && path !== project.details.scene && (
          <Button kind="primary" onClick={() => work.draw(path)}>
            Draw this
          </Button>
        )}
        {file && languageOf(path) && <MenuButton label="Code" entries={codeMenuEntries(editor)} />}
      </span>
    </footer>
  );
}

export function SourcePane({ work }: { work: OpenWork }) {
  const { editor, project } = work;
  useChanges(editor);
  useChanges(project);
  useChanges(editor.language.offers);
  useLayoutEffect(() => editor.takeFocus());
  const file = editor.documents.fileOf(editor.path);
  const [offer] = editor.language.offers.list;

  const onKeyDown = (event: KeyboardEvent) => {
    const key = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key;
    // Ctrl+. opens the list of fixes, as it does in other editors.
    if (key === ".") (event.currentTarget as Element).querySelector<HTMLElement>("footer [aria-haspopup]")?.click();
    // Text is kept as it is typed. The habit of saving it must not bring up the browser's dialog, or save the sliders.
    else if (key === "s") void work.folder?.save();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <section class="source" aria-label="Source" onKeyDown={onKeyDown}>
      {editor.path && <Tabs editor={editor} />}
      <div class="document" role="tabpanel" aria-label={editor.path || "No file"}>
        <div class="text" hidden={!file}>
          <Embed element={editor.documents.view.dom} />
        </div>
        {!file && editor.path && <FileCard work={work} path={editor.path} />}
        {file && offer && (
          <Button class="offer" onClick={offer.run}>
            {offer.label}
          </Button>
        )}
      </div>
      <Footer work={work} file={file} />
    </section>
  );
}
