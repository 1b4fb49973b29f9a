// Makes a project from each thing that can be opened, and a zip from a project.

import { packedExamples, sceneOfPage, type Catalog, type Example } from "../packed";
import { download } from "../view/download";
import * as tools from "../viewer/tools";
import { extensionOf, isJunkFile, stemOf } from "./paths";
import { Project, type FileMap } from "./project";

const listOf = (files: ReadonlyMap<string, Uint8Array>) => [...files].map(([path, bytes]) => ({ path, bytes }));

async function unzip(zip: Uint8Array, name: string): Promise<FileMap> {
  return new Map((await tools.unzip(zip, name)).map(({ path, bytes }) => [path, bytes]));
}

export async function downloadZip({ details, files }: Project): Promise<void> {
  download(`${details.name || "scene"}.zip`, await tools.zip(listOf(files)));
}

/** Only scenes and shaders are read to choose a scene, so no more than this of a file is copied for that. */
const maxSourceBytes = 1 << 20;

/** The file that a folder of these files stands for, by the rule that a desktop has; "" if there is none. */
export async function firstScene(files: ReadonlyMap<string, Uint8Array>): Promise<string> {
  const list = listOf(files).map(({ path, bytes }) => ({ path, bytes: bytes.subarray(0, maxSourceBytes) }));
  return (await tools.findScenes(list))[0] ?? "";
}

/** A folder that holds all of the files is left out of their paths. It names the project, if nothing else does. */
async function projectOf(all: FileMap, name?: string): Promise<Project> {
  const files = [...all].filter(([path]) => !path.split("/").some(isJunkFile));
  const first = files[0]?.[0] ?? "";
  const top = first.slice(0, first.indexOf("/") + 1);
  if (top && files.every(([path]) => path.startsWith(top)))
    return projectOf(new Map(files.map(([path, bytes]) => [path.slice(top.length), bytes])), name ?? top.slice(0, -1));
  const scene = await firstScene(new Map(files));
  return new Project({ name: name ?? stemOf(scene), scene }, new Map(files));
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
  if (extensionOf(path) === ".zip") return projectOf(await unzip(bytes, path), stemOf(path));
  const zip = sceneOfPage(new TextDecoder().decode(bytes));
  if (!zip) throw new Error(`${path} isn't a page that glibview exported.`);
  return openExported(zip);
}

export async function exampleProject({ name, files }: Example): Promise<Project> {
  const own = [...(await unzip(packedExamples(), "the examples"))].filter(([path]) => files.includes(path));
  return new Project({ name, scene: `${name}.glib` }, new Map(own));
}

export function starterProject({ starter }: Catalog, name: string): Project {
  const files = Object.entries(starter).map(
    ([extension, text]) => [name + extension, new TextEncoder().encode(text.replaceAll("@NAME@", name))] as const,
  );
  return new Project({ name, scene: `${name}.glib` }, new Map(files));
}
