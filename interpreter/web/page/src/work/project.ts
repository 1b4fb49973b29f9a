// A set of files with a name, and the scene among them that is drawn.

import { firstScene } from "./paths";

export type FileMap = Map<string, Uint8Array>;

/** A folder on the user's disk that the files came from. */
export interface FolderLink {
  handle: FileSystemDirectoryHandle;
  /** Each file's time and size, as last read or written. */
  stamps: Map<string, string>;
  /** The files whose changes in the page aren't in the folder. */
  edited: Set<string>;
}

export interface ProjectDetails {
  name: string;
  scene: string;
  folder?: FolderLink;
  /** From an exported page: its glibview.json, with the values, the view and the folders of assets. */
  presentation?: string;
}

/** A listener gets the path of a file that was written or removed, or nothing if only the details changed. */
type Listener = (path?: string) => void;

export function sameBytes(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  if (one === other) return true;
  return !!one && one.length === other?.length && one.every((byte, index) => byte === other[index]);
}

export class Project {
  private readonly listeners = new Set<Listener>();

  constructor(
    readonly details: ProjectDetails,
    readonly files: FileMap,
  ) {}

  /** Returns a function that removes the listener. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  change(details: Partial<ProjectDetails>): void {
    Object.assign(this.details, details);
    this.tell();
  }

  write(path: string, bytes: Uint8Array, origin: "page" | "folder" = "page"): void {
    if (this.files.get(path) === bytes) return;
    this.files.set(path, bytes);
    if (origin === "page") this.details.folder?.edited.add(path);
    if (path === this.details.scene) this.dropPresentedValues();
    this.tell(path);
    this.ensureScene();
  }

  remove(path: string): void {
    if (!this.files.delete(path)) return;
    this.details.folder?.edited.delete(path);
    this.tell(path);
    this.ensureScene();
  }

  rename(from: string, to: string): void {
    const bytes = this.files.get(from);
    if (!bytes || from === to) return;
    this.write(to, bytes);
    if (this.details.scene === from) this.change({ scene: to });
    this.remove(from);
  }

  /** Forgets an exported page's values, which would otherwise override the file each time it is opened. */
  private dropPresentedValues(): void {
    const { presentation } = this.details;
    if (presentation) this.details.presentation = JSON.stringify({ ...JSON.parse(presentation), values: [] });
  }

  private ensureScene(): void {
    if (!this.files.has(this.details.scene)) this.change({ scene: firstScene(this.files.keys()) });
  }

  private tell(path?: string): void {
    for (const listener of [...this.listeners]) listener(path);
  }
}
