// The program has one tree of files, and VS Code has URIs. The rule between them is the language server's own
// (interpreter/language/lsp/uri.hpp), so that a path means the same file to the server and to the preview:
//
//     file:///home/a.frag          home/a.frag
//     file:///C:/a.frag            c:/a.frag
//     vscode-vfs://github/a.frag   vscode-vfs:github/a.frag

import { Uri, workspace, type TextDocument } from "vscode";

export function pathOf({ scheme, authority, path }: Uri): string {
  const rooted = path.replace(/^\/?/, "/").replace(/^\/[A-Z]:(?=\/|$)/, (drive) => drive.toLowerCase());
  const whole = scheme === "file" && !authority ? rooted.slice(1) : `${scheme}:${authority}${rooted}`;
  return whole.replace(/\/$/, "");
}

export const documentAt = (path: string): TextDocument | undefined =>
  workspace.textDocuments.find(({ uri }) => pathOf(uri) === path);

export function uriOf(path: string): Uri {
  const [, scheme = "file", authority, rest = `/${path}`] = /^([^/:]{2,}):([^/]*)(.*)$/s.exec(path) ?? [];
  return documentAt(path)?.uri ?? Uri.from({ scheme, authority, path: rest });
}

export const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
export const childOf = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);
export const isWithin = (path: string, folder: string): boolean => `${path}/`.startsWith(childOf(folder, ""));

export const isInWorkspace = (path: string): boolean =>
  (workspace.workspaceFolders ?? []).some(({ uri }) => isWithin(path, pathOf(uri)));

export const languageIds = ["glib", "glsl"];
