// Making, renaming, deleting and adding files, each with its question.

import { askName, confirmDestructive } from "../view/dialogs";
import { counted } from "../view/dom";
import { folderOf, pathError } from "../work/paths";
import { sameBytes, type FileMap, type Project } from "../work/project";

export async function makeFile(project: Project): Promise<string | undefined> {
  const path = await askName({
    title: "New file",
    hint: "Such as wave.frag, or lib/noise.glsl for one in a folder.",
    verb: "Create",
    initial: "",
    validate: (name) => pathError(name, project.files.keys()),
  });
  if (path !== undefined && !project.files.has(path)) project.write(path, new Uint8Array());
  return path;
}

export async function renameFile(project: Project, from: string): Promise<string | undefined> {
  const others = () => [...project.files.keys()].filter((path) => path !== from);
  const to = await askName({
    title: `Rename ${from}`,
    hint: "Files that name it aren't changed.",
    verb: "Rename",
    initial: from,
    validate: (name) => pathError(name, others()),
  });
  if (to !== undefined) project.rename(from, to);
  return to;
}

export async function deleteFile(project: Project, path: string): Promise<void> {
  const text = project.details.folder
    ? "The file is removed from this page, but stays in your folder."
    : "That can't be undone.";
  if (await confirmDestructive(`Delete ${path}?`, text, "Delete")) project.remove(path);
}

/** Adds files beside the scene, where a bare name finds them. Returns the first file's path. */
export async function addFiles(project: Project, files: FileMap): Promise<string | undefined> {
  const placed = [...files].map(([path, bytes]) => [folderOf(project.details.scene) + path, bytes] as const);
  const replaced = placed
    .filter(([path, bytes]) => project.files.has(path) && !sameBytes(project.files.get(path), bytes))
    .map(([path]) => path);
  const title = `Replace ${counted(replaced.length, "file")}?`;
  if (replaced.length > 0 && !(await confirmDestructive(title, `Already here: ${replaced.join(", ")}`, "Replace")))
    return undefined;
  for (const [path, bytes] of placed) project.write(path, bytes);
  return placed[0]?.[0];
}
