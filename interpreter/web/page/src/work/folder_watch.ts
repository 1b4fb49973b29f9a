// Follows a folder on the disk. It writes there only when asked, only over what it has read, and deletes nothing.

import { bytesOf, checkSize, listFolder, readListing } from "./disk";
import { forgetFile, noteVersions, type FolderLink } from "./folder_link";
import { mergeFile, type Conflict } from "./merge";
import { Observable } from "./observable";
import { nameOf } from "./paths";
import { Project } from "./project";

export type WatchState = "watching" | "needs permission" | "unreadable";

const stampOf = (file: File) => `${file.lastModified} ${file.size}`;

/** The project has no scene yet. */
export async function projectOfFolder(handle: FileSystemDirectoryHandle): Promise<Project> {
  const listing = await listFolder(handle);
  const stamps = new Map([...listing].map(([path, file]) => [path, stampOf(file)]));
  const folder = { handle, stamps, edited: new Set<string>(), originals: new Map<string, Uint8Array>() };
  return new Project({ name: handle.name, scene: "", folder }, await readListing(listing));
}

/** Its listeners are called when `state` changes. */
export class FolderWatch extends Observable {
  state: WatchState = "watching";
  private timer = 0;
  private isStopped = false;
  /** The queue in which scans and saves run one at a time. */
  private queue = Promise.resolve();
  private missedOnce = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly firstLink: FolderLink,
    private readonly onConflict: (conflict: Conflict) => void,
  ) {
    super();
    void this.poll();
  }

  /** A save in another tab replaces the project's link. */
  get link(): FolderLink {
    return this.project.details.folder ?? this.firstLink;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  /** A browser forgets its permission when the page closes, and asks again only after a click. */
  async askPermission(): Promise<void> {
    await this.link.handle.requestPermission({ mode: "read" });
  }

  /** Writes the files that were edited in the page, once the folder's own changes have been merged into them. */
  async save(): Promise<void> {
    if (this.link.edited.size === 0) return;
    if ((await this.link.handle.requestPermission({ mode: "readwrite" })) !== "granted")
      throw new Error("The browser wasn't allowed to write to the folder.");
    await this.enqueue(async () => {
      const wanted = [...this.link.edited];
      await this.scan();
      for (const path of wanted) if (this.link.edited.has(path)) await this.writeToFolder(path);
    });
  }

  private enqueue(job: () => Promise<void>): Promise<void> {
    const done = this.queue.then(job);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async poll(): Promise<void> {
    const started = performance.now();
    let state: WatchState = "watching";
    try {
      if ((await this.link.handle.queryPermission({ mode: "read" })) !== "granted") state = "needs permission";
      // A hidden tab leaves the folder to any other that has it open.
      else if (!document.hidden) await this.enqueue(() => this.scan());
    } catch {
      state = "unreadable";
    }
    if (this.isStopped) return;
    if (state !== this.state) {
      this.state = state;
      this.emit();
    }
    // A large folder is looked at less often.
    this.timer = window.setTimeout(() => void this.poll(), Math.min(400 + 3 * (performance.now() - started), 5000));
  }

  private async scan(): Promise<void> {
    const listing = await listFolder(this.link.handle);
    checkSize(listing);
    const changed = new Map<string, { bytes: Uint8Array; stamp: string } | undefined>();
    for (const [path, file] of listing) {
      const stamp = stampOf(file);
      if (this.link.stamps.get(path) !== stamp) changed.set(path, { bytes: await bytesOf(file), stamp });
    }
    // Some editors save by removing a file and renaming another, so a file has gone only when it is missed twice.
    const missed = [...this.link.stamps.keys()].filter((path) => !listing.has(path));
    for (const path of missed) if (this.missedOnce.has(path)) changed.set(path, undefined);
    this.missedOnce = new Set(missed);
    if (changed.size > 0 && !this.isStopped) this.take(changed);
  }

  /** Merges the folder's changes into the project, as one step to undo. */
  private take(changed: Map<string, { bytes: Uint8Array; stamp: string } | undefined>): void {
    const { project, link } = this;
    const merged = [...changed].map(([path, file]) => {
      const base = link.edited.has(path) ? link.originals.get(path) : project.files.get(path);
      return mergeFile(project, "folder", path, base, file?.bytes);
    });
    project.edit(
      merged.flatMap(({ edits }) => edits),
      "folder",
    );
    for (const [path, file] of changed) {
      if (file) link.stamps.set(path, file.stamp);
      else forgetFile(link, path);
      noteVersions(link, path, file?.bytes, project.files.get(path));
    }
    const conflicts = merged.flatMap(({ conflict }) => conflict ?? []);
    for (const { copy } of conflicts) {
      forgetFile(link, copy);
      noteVersions(link, copy, undefined, project.files.get(copy));
    }
    project.change({}, "folder");
    conflicts.forEach(this.onConflict);
  }

  private async writeToFolder(path: string): Promise<void> {
    const bytes = this.project.files.get(path);
    if (!bytes) return;
    let folder = this.link.handle;
    for (const name of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
    const handle = await folder.getFileHandle(nameOf(path), { create: true });
    // The folder may have a file that is hidden, or whose name differs only in case.
    const before = await handle.getFile();
    if (before.size > 0 && stampOf(before) !== this.link.stamps.get(path))
      throw new Error(`The folder has another ${path}, which was left as it is. Rename the file in this page.`);
    const stream = await handle.createWritable();
    await stream.write(bytes.slice());
    await stream.close();
    const stamp = stampOf(await handle.getFile());
    this.link.stamps.set(path, stamp);
    noteVersions(this.link, path, bytes, this.project.files.get(path));
    this.project.change({}, "folder");
  }
}
