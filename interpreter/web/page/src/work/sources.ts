// Makes a project from each thing that can be opened, and a zip from a project.

import { packedExamples, sceneOfPage, type Catalog, type Example } from "../packed";
import * as tools from "../viewer/tools";
import { extensionOf, firstScene, isJunkFile, stemOf } from "./paths";
import { Project, type FileMap } from "./project";

async function unzip(zip: Uint8Array, name: string): Promise<FileMap> {
  return new Map((await tools.unzip(zip, name)).map(({ path, bytes }) => [path, bytes]));
}

export function zipOf(project: Project): Promise<Uint8Array> {
  return tools.zip([...project.files].map(([path, bytes]) => ({ path, bytes })));
}

/** A folder that holds all of the files is left out of their paths, and names the project. */
function projectOf(files: FileMap, name?: string): Project {
  const [first = ""] = files.keys();
  const top = first.slice(0, first.indexOf("/") + 1);
  if (top && [...files.keys()].every((path) => path.startsWith(top)))
    return projectOf(new Map([...files].map(([path, bytes]) => [path.slice(top.length), bytes])), top.slice(0, -1));
  const scene = firstScene(files.keys());
  return new Project({ name: name ?? stemOf(scene), scene }, files);
}

export async function openExported(zip: Uint8Array): Promise<Project> {
  const files = await unzip(zip, "the page's scene");
  const presentation = new TextDecoder().decode(files.get("glibview.json"));
  files.delete("glibview.json");
  const { scene } = JSON.parse(presentation || "{}") as { scene?: unknown };
  if (typeof scene !== "string") throw new Error("The page doesn't say which scene to draw. Export it again.");
  return new Project({ name: stemOf(scene), scene, presentation }, files);
}

export const isPackage = (path: string): boolean => [".zip", ".html", ".htm"].includes(extensionOf(path));

/** Makes a project of files and folders, or of the contents of a lone zip or exported page. */
export async function openFiles(files: FileMap): Promise<Project> {
  const [only] = files;
  if (!only || files.size > 1 || !isPackage(only[0])) return projectOf(files);
  const [path, bytes] = only;
  if (extensionOf(path) === ".zip") {
    const inside = [...(await unzip(bytes, path))].filter(([inner]) => !inner.split("/").some(isJunkFile));
    return projectOf(new Map(inside), stemOf(path));
  }
  const zip = sceneOfPage(new TextDecoder().decode(bytes));
  if (!zip) throw new Error(`${path} isn't a page that glibview exported.`);
  return openExported(zip);
}

export async function exampleProject({ name, files }: Example): Promise<Project> {
  const own = [...(await unzip(packedExamples(), "the examples"))].filter(([path]) => files.includes(path));
  return new Project({ name, scene: `${name}.glib` }, new Map(own));
}

/** glman has no quotes, so the name must be one word of a .glib. */
export function sceneNameError(name: string): string {
  return /^[\p{L}\d_][\p{L}\d_.-]*$/u.test(name) ? "" : "Use letters, digits, - and _, as in my-scene.";
}

export function starterProject({ starter }: Catalog, name: string): Project {
  const files = Object.entries(starter).map(
    ([extension, text]) => [name + extension, new TextEncoder().encode(text.replaceAll("@NAME@", name))] as const,
  );
  return new Project({ name, scene: `${name}.glib` }, new Map(files));
}
