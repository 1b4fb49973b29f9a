// The command that starts a scene, with the three files that `glibview new` writes.

import { Uri, window, workspace } from "vscode";
import { extensionOf, sceneNameError } from "../../page/src/work/paths";
import { createFiles, exists, showDocument } from "./preview/documents";

/** The folder of the file that is being edited, or else of the workspace, or else one that the user picks. */
async function chooseFolder(): Promise<Uri | undefined> {
  const file = window.activeTextEditor?.document.uri;
  if (file && workspace.getWorkspaceFolder(file)) return Uri.joinPath(file, "..");
  const [only, ...others] = workspace.workspaceFolders ?? [];
  if (only) return others.length === 0 ? only.uri : (await window.showWorkspaceFolderPick())?.uri;
  const options = { canSelectFolders: true, canSelectFiles: false, openLabel: "Make the scene here" };
  return (await window.showOpenDialog(options))?.[0];
}

/** Returns the new scene's file, or nothing if the user has changed their mind. */
export async function newScene(starterFolder: Uri): Promise<Uri | undefined> {
  const folder = await chooseFolder();
  if (!folder) return undefined;
  const templates = (await workspace.fs.readDirectory(starterFolder)).map(([name]) => name);
  const fileOf = (name: string, template: string) => Uri.joinPath(folder, name + extensionOf(template));
  const validateInput = async (name: string) => {
    for (const file of sceneNameError(name) ? [] : templates.map((template) => fileOf(name, template)))
      if (await exists(file)) return `There is already ${workspace.asRelativePath(file)}. Choose another name.`;
    return sceneNameError(name);
  };
  const prompt = "The name of the scene, and of its two shaders";
  const name = await window.showInputBox({ title: "New scene", prompt, value: "ball", validateInput });
  if (name === undefined) return undefined;

  const files: [Uri, Uint8Array][] = [];
  for (const template of templates) {
    const text = new TextDecoder().decode(await workspace.fs.readFile(Uri.joinPath(starterFolder, template)));
    files.push([fileOf(name, template), new TextEncoder().encode(text.replaceAll("@NAME@", name))]);
  }
  await createFiles(files);
  const scene = fileOf(name, ".glib");
  await showDocument(scene);
  return scene;
}
