// Lists and reads what the user has picked or dropped.

import { isJunkFile } from "./paths";
import type { FileMap } from "./project";

export type FileListing = Map<string, File>;

const maxFiles = 5000;
const maxMegabytes = 500;

function add(listing: FileListing, path: string, file: File): void {
  if (listing.set(path, file).size > maxFiles)
    throw new Error(`That is more than ${maxFiles} files. Open only the scene's own folder.`);
}

export async function listHandle(handle: FileSystemHandle, prefix: string, listing: FileListing): Promise<void> {
  if (isJunkFile(handle.name)) return;
  if (handle instanceof FileSystemFileHandle) add(listing, prefix + handle.name, await handle.getFile());
  else if (handle instanceof FileSystemDirectoryHandle) await listFolder(handle, `${prefix}${handle.name}/`, listing);
}

export async function listFolder(
  folder: FileSystemDirectoryHandle,
  prefix = "",
  listing: FileListing = new Map(),
): Promise<FileListing> {
  for await (const handle of folder.values()) await listHandle(handle, prefix, listing);
  return listing;
}

/** Lists the files of a drop that gives no handle. */
export async function listEntry(entry: FileSystemEntry, listing: FileListing): Promise<void> {
  if (isJunkFile(entry.name)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    add(listing, entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await readSome(); some.length > 0; some = await readSome())
    for (const inner of some) await listEntry(inner, listing);
}

/** A hidden file is left out of a folder. One that the user chose by itself is listed, so that it can be refused aloud. */
export function listFiles(files: Iterable<File>): FileListing {
  const listing: FileListing = new Map();
  for (const file of files) {
    const path = file.webkitRelativePath || file.name;
    if (!file.webkitRelativePath.split("/").some(isJunkFile)) add(listing, path, file);
  }
  return listing;
}

export function checkSize(listing: FileListing): void {
  if ([...listing.values()].reduce((sum, { size }) => sum + size, 0) > maxMegabytes * 2 ** 20)
    throw new Error(`That is more than ${maxMegabytes} MB. Open only the files that the scene uses.`);
}

export const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

export async function readListing(listing: FileListing): Promise<FileMap> {
  checkSize(listing);
  const files: FileMap = new Map();
  for (const [path, file] of listing) files.set(path, await bytesOf(file));
  return files;
}
