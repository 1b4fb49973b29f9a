// Paths inside a project have "/" between their parts, and none at the start.

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const extensionOf = (path: string): string => /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? "";
export const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*$/, "");

export const isGlib = (path: string): boolean => extensionOf(path) === ".glib";
const hasEnding = (endings: string) => (path: string) => endings.split(" ").includes(extensionOf(path).slice(1));
export const isShader = hasEnding(
  "frag fs fsh fragment vert vs vsh vertex glsl geom gs gsh geometry tesc tcs tese tes",
);
export const isModel = hasEnding("obj ply stl gltf glb shp");
/** A C++ program, which glibview reads as a scene. */
export const isProgram = hasEnding("cpp cc cxx");

/** Whether a file is one that systems and tools leave in a folder. */
export const isJunkFile = (name: string): boolean =>
  name.startsWith(".") || ["__MACOSX", "node_modules", "Thumbs.db"].includes(name) || /(~|\.crswap)$/.test(name);

/** Orders paths with the shallowest first, and then as a person would sort them. */
export function comparePaths(one: string, other: string): number {
  const depth = (path: string) => path.split("/").length;
  return depth(one) - depth(other) || one.localeCompare(other, "en", { numeric: true });
}

/** Windows and macOS take two paths for one file if they have the same key. */
export const pathKey = (path: string): string => path.normalize().toLowerCase();

/**
 * Why a file can't have this path, or "" if it can. It is the one check for a file that is made, renamed, added or
 * brought back. The rules let a zip of the work unpack on any system, and open here again with all of its files.
 */
export function pathError(path: string, taken: Iterable<string>): string {
  const parts = path.split("/");
  if (parts.some((part) => /^\.*$/.test(part))) return "Give a name, such as wave.frag or lib/noise.glsl.";
  if (/[\\:*?"<>|\p{Cc}]/u.test(path)) return "A name can't hold any of \\ : * ? \" < > |";
  if (parts.some((part) => part.startsWith("."))) return "A name can't start with a dot, since that hides the file.";
  const junk = parts.find(isJunkFile);
  if (junk !== undefined) return `Other programs use the name ${junk}, so it is left out when a folder is opened.`;
  const reserved = parts.find((part) => /[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(part));
  if (reserved !== undefined) return `Windows doesn't allow the name "${reserved}".`;
  for (const other of taken) {
    const otherParts = other.split("/");
    const differing = parts.findIndex((part, index) => part !== otherParts[index]);
    const shared = differing < 0 ? parts.length : differing;
    if (shared === parts.length || shared === otherParts.length) return `There is already ${other}.`;
    if (pathKey(parts[shared] ?? "") === pathKey(otherParts[shared] ?? ""))
      return `There is already ${otherParts.slice(0, shared + 1).join("/")}.`;
  }
  return "";
}

/** `wanted`, or else the first of "wanted 2", "wanted 3" and so on that is free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted} ${number}`;
  return name;
}

/** A path like `path` that isn't taken, with `suffix` and perhaps a number before its extension. */
export function freePath(path: string, suffix: string, taken: Iterable<string>): string {
  const keys = new Set([...taken].map(pathKey));
  const pathOf = (stem: string) => folderOf(path) + stem.replace(/ (\d+)$/, "-$1") + extensionOf(path);
  return pathOf(freeName(stemOf(path) + suffix, (stem) => keys.has(pathKey(pathOf(stem)))));
}

/** glman has no quotes, so the name must be one word of a .glib. */
export function sceneNameError(name: string): string {
  return /^[\p{L}\d_][\p{L}\d_.-]*$/u.test(name)
    ? pathError(`${name}.glib`, [])
    : "Use letters, digits, - and _, as in my-scene.";
}
