// The browser's own dialogs for files and folders. One that is cancelled gives nothing.

import { listFiles, type FileListing } from "./disk";

function pick(properties: { multiple: true } | { webkitdirectory: true }): Promise<FileListing> {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true }, properties);
  document.body.append(input);
  return new Promise((resolve) => {
    for (const event of ["change", "cancel"]) input.addEventListener(event, resolve);
    input.click();
  }).then(() => {
    input.remove();
    return listFiles(input.files ?? []);
  });
}

export const pickFiles = (): Promise<FileListing> => pick({ multiple: true });

/** A handle, which can be watched, where the browser gives one. */
export async function pickFolder(): Promise<FileSystemDirectoryHandle | FileListing> {
  if (!("showDirectoryPicker" in window)) return pick({ webkitdirectory: true });
  try {
    return await showDirectoryPicker({ id: "scene" });
  } catch (error) {
    // A frame, or a managed browser, may be refused handles.
    return error instanceof Error && error.name === "AbortError" ? new Map() : pick({ webkitdirectory: true });
  }
}
