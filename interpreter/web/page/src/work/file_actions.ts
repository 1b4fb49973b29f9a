// Making, renaming, deleting and adding files. Each is one step to undo, and each name passes pathError().

import { uriOf } from "../editor/language/protocol";
import { askName, confirmDestructive } from "../view/dialogs";
import { notify, withdraw } from "../view/notices";
import { sameBytes } from "./edits";
import type { OpenWork } from "./open_work";
import { folderOf, freePath, pathError, pathKey } from "./paths";
import type { FileMap, Project } from "./project";
import { counted } from "./words";

export function createFile({ project, editor }: OpenWork, path: string): void {
  if (!project.files.has(path)) project.write(path, new Uint8Array());
  editor.showPlace(path);
}

export async function makeFile(work: OpenWork): Promise<void> {
  const path = await askName({
    title: "New file",
    hint: "Such as wave.frag, or lib/noise.glsl for one in a folder.",
    verb: "Create",
    initial: "",
    validate: (name) => pathError(name, work.project.files.keys()),
  });
  if (path !== undefined) createFile(work, path);
}

export async function renameFile({ project, editor }: OpenWork, from: string): Promise<void> {
  const validate = (name: string) =>
    pathError(
      name,
      [...project.files.keys()].filter((path) => path !== from),
    );
  const hint = "The scenes and shaders that name it are changed to match.";
  const to = await askName({ title: `Rename ${from}`, hint, verb: "Rename", initial: from, validate });
  if (to === undefined || to === from) return;
  const files = [{ oldUri: uriOf(from), newUri: uriOf(to) }];
  const { fix, version } = await editor.language.requestFix("", "workspace/willRenameFiles", { files });
  // Another tab, or the folder, may have changed the files meanwhile.
  if (!project.files.has(from) || validate(to))
    throw new Error(`${from} was not renamed, since the files have changed.`);
  const { scene, shape } = project.details;
  const isShape = shape !== undefined && folderOf(scene) + shape === from && to.startsWith(folderOf(scene));
  project.edit([
    ...version.editsOf(fix),
    { kind: "rename", from, to },
    ...(isShape ? [project.detailsEdit({ shape: to.slice(folderOf(scene).length) })] : []),
  ]);
}

function whatTheFolderHas({ details: { folder } }: Project, path: string): string {
  if (!folder) return "";
  if (!folder.stamps.has(path)) return " It had not been saved to your folder.";
  return folder.edited.has(path) ? " Your folder has it, but without your changes." : " It stays in your folder.";
}

export function deleteFile(work: OpenWork, path: string): void {
  const { project } = work;
  const text = `${path} was deleted from this page.${whatTheFolderHas(project, path)}`;
  project.write(path, undefined);
  const action = { label: "Bring it back", run: () => restoreFile(work, path) };
  notify("deleted file", "note", text, project.deletedFiles.has(path) ? action : undefined);
}

/** If another file has taken its name, a deleted file comes back beside that one. */
export function restoreFile({ project, editor }: OpenWork, path: string): void {
  withdraw("deleted file");
  const bytes = project.deletedFiles.get(path)?.bytes;
  if (!bytes) return;
  const isTaken = [...project.files.keys()].some((other) => pathKey(other) === pathKey(path));
  const free = isTaken ? freePath(path, "-restored", project.files.keys()) : path;
  project.write(free, bytes, isTaken ? "user" : "history");
  project.discard(path);
  editor.select(free);
}

/**
 * A file takes the place of one of that name which the scene reads, or lacks, in whichever folder. Any other goes
 * beside the scene, where a bare name finds it.
 */
function placeOf(project: Project, name: string, wanted: string[]): string {
  const beside = folderOf(project.details.scene) + name;
  const isBeside = (path: string) => pathKey(path) === pathKey(beside);
  const namesakes = wanted.filter((path) => pathKey(`/${path}`).endsWith(pathKey(`/${name}`)));
  const lacked = namesakes.find((path) => !project.files.has(path));
  return lacked ?? namesakes.find(isBeside) ?? namesakes[0] ?? [...project.files.keys()].find(isBeside) ?? beside;
}

/** Returns the paths that the files were given. */
export async function addFiles(work: OpenWork, files: FileMap): Promise<string[]> {
  const { project, editor } = work;
  if (files.size === 0) return [];
  // Files can be added even if the language server has failed.
  const named = await editor.language.namedFiles([project.details.scene, ...editor.uses]).catch(() => []);
  const wanted = [...new Set([...editor.uses, ...named])];
  const placed: FileMap = new Map();
  const refusals: string[] = [];
  for (const [name, bytes] of files) {
    const path = placeOf(project, name, wanted);
    const isReplacement = project.files.has(path) && !placed.has(path);
    const error = isReplacement ? "" : pathError(path, [...project.files.keys(), ...placed.keys()]);
    if (error) refusals.push(`${name} was not added. ${error}`);
    else placed.set(path, bytes);
  }
  if (refusals.length > 0) notify("refused files", "warning", refusals.slice(0, 3).join(" "));
  const replaced = [...placed].filter(([path, bytes]) => !sameBytes(project.files.get(path) ?? bytes, bytes));
  const text = `Already here: ${replaced.map(([path]) => path).join(", ")}`;
  if (
    replaced.length > 0 &&
    !(await confirmDestructive(`Replace ${counted(replaced.length, "file")}?`, text, "Replace"))
  )
    return [];
  // A file that is replaced counts as deleted, so it can be brought back long after undo has forgotten it.
  project.edit(
    [...placed].flatMap(([path, bytes]) => {
      const old = project.files.get(path);
      if (sameBytes(old, bytes)) return [];
      return [
        ...(old ? [{ kind: "delete", path, bytes: old } as const] : []),
        { kind: "create", path, bytes } as const,
      ];
    }),
  );
  editor.select([...placed.keys()][0]);
  return [...placed.keys()];
}
