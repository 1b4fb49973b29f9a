// What a project knows of the folder on the user's disk that its files came from.

import { sameBytes } from "./edits";

export interface FolderLink {
  handle: FileSystemDirectoryHandle;
  /** Each file's time and size, as last read or written. A file that was deleted in the page keeps its stamp. */
  stamps: Map<string, string>;
  /** The files whose changes in the page aren't in the folder. */
  edited: Set<string>;
  /** The folder's version of each file that was edited or deleted in the page, which a merge starts from. */
  originals: Map<string, Uint8Array>;
}

/** Larger files are not text that can be merged, so their originals aren't worth storing. */
const maxOriginalBytes = 1 << 20;

/** Makes the next scan read the folder's file, as one that the page has never seen. */
export function forgetFile(link: FolderLink, path: string): void {
  link.stamps.delete(path);
  link.originals.delete(path);
}

/** Notes a change that was made in the page. A version is undefined if there is no such file. */
export function noteChange(link: FolderLink, path: string, before?: Uint8Array, after?: Uint8Array): void {
  const original = before && !link.edited.has(path) ? before : link.originals.get(path);
  noteVersions(link, path, original, after);
}

/** Notes what the folder has, if that is known, and what the page has. */
export function noteVersions(link: FolderLink, path: string, inFolder?: Uint8Array, inPage?: Uint8Array): void {
  const isSame = sameBytes(inFolder, inPage);
  if (inPage && !isSame) link.edited.add(path);
  else link.edited.delete(path);
  if (inFolder && !isSame && inFolder.length <= maxOriginalBytes) link.originals.set(path, inFolder);
  else link.originals.delete(path);
}
