// Paths inside a project have "/" between their parts, and none at the start.

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const extensionOf = (path: string): string => /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? "";
export const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*$/, "");

export const isGlib = (path: string): boolean => extensionOf(path) === ".glib";
const hasEnding = (endings: string) => (path: string) => endings.split(" ").includes(extensionOf(path).slice(1));
const isFragmentShader = hasEnding("frag fs fsh fragment");
const isVertexShader = hasEnding("vert vs vsh vertex");
export const isShader = (path: string): boolean =>
  isFragmentShader(path) || isVertexShader(path) || hasEnding("glsl geom gs gsh geometry tesc tcs tese tes")(path);
export const isModel = hasEnding("obj ply stl gltf glb shp");

/** Whether a file is one that systems and tools leave in a folder. */
export const isJunkFile = (name: string): boolean =>
  name.startsWith(".") || ["__MACOSX", "node_modules", "Thumbs.db"].includes(name) || /(~|\.crswap)$/.test(name);

/** Orders paths with the shallowest first, and then as a person would sort them. */
export function comparePaths(one: string, other: string): number {
  const depth = (path: string) => path.split("/").length;
  return depth(one) - depth(other) || one.localeCompare(other, "en", { numeric: true });
}

/** The scene to open first; "" if there is none. */
export function firstScene(paths: Iterable<string>): string {
  const sorted = [...paths].sort(comparePaths);
  const withoutEnding = (path: string) => (folderOf(path) + stemOf(path)).toLowerCase();
  const withVertex = new Set(sorted.filter(isVertexShader).map(withoutEnding));
  const isOfPair = (path: string) => isFragmentShader(path) && withVertex.has(withoutEnding(path));
  const kinds = [isGlib, isOfPair, isFragmentShader, isShader, isModel];
  return kinds.map((isOfKind) => sorted.find(isOfKind)).find((path) => path !== undefined) ?? "";
}

/** Why a new file can't have this path; "" if it can. The rules let a zip of the work unpack on any system. */
export function pathError(path: string, taken: Iterable<string>): string {
  if (path.split("/").some((part) => /^\.*$/.test(part))) return "Give a name, such as wave.frag or lib/noise.glsl.";
  if (/[\\:*?"<>|\p{Cc}]/u.test(path)) return "A name can't hold any of \\ : * ? \" < > |";
  const wanted = `${path.normalize().toLowerCase()}/`;
  for (const other of taken) {
    const existing = `${other.normalize().toLowerCase()}/`;
    if (existing.startsWith(wanted) || wanted.startsWith(existing)) return `There is already ${other}.`;
  }
  return "";
}

/** `wanted`, or else the first of "wanted 2", "wanted 3" and so on that is free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted} ${number}`;
  return name;
}
