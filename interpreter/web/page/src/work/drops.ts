// Takes files and folders that are dropped anywhere on the page.

import { listEntry, listFiles, listHandle, type FileListing } from "./disk";

/** What a drop holds can be asked for only during its event, so all is asked before the first await. */
async function contentsOf(transfer: DataTransfer): Promise<FileSystemDirectoryHandle | FileListing> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return listFiles(transfer.files);
  const handleOf = (item: DataTransferItem) =>
    "getAsFileSystemHandle" in item ? item.getAsFileSystemHandle().catch(() => null) : Promise.resolve(null);
  const handles = await Promise.all(items.map(handleOf));
  if (handles.length === 1 && handles[0]?.kind === "directory") return handles[0] as FileSystemDirectoryHandle;
  const listing: FileListing = new Map();
  // Chromium can't read entries for a page that came from a file, and other browsers have nothing else.
  if (handles.every((handle) => handle !== null)) for (const handle of handles) await listHandle(handle, "", listing);
  else for (const entry of entries) await listEntry(entry, listing);
  return listing;
}

export function takeDrops(take: (dropped: FileSystemDirectoryHandle | FileListing) => Promise<void>): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const highlight = (isOn: boolean) => document.body.classList.toggle("dropping", isOn);
  let depth = 0;
  window.addEventListener("dragenter", (event) => highlight(++depth > 0 && hasFiles(event)));
  window.addEventListener("dragleave", (event) => highlight(--depth > 0 && hasFiles(event)));
  window.addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    depth = 0;
    highlight(false);
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    void contentsOf(event.dataTransfer).then(take);
  });
}
