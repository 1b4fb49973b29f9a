// Follows a folder on the disk. It writes there only when asked, and deletes nothing.

import { bytesOf, checkSize, listFolder, readListing } from "./disk";
import { extensionOf, firstScene, folderOf, freeName, nameOf, stemOf } from "./paths";
import { Project, sameBytes, type FolderLink } from "./project";

export type WatchState = "watching" | "needs permission" | "unreadable";

export interface WatchEvents {
  onWatchState(state: WatchState): void;
  /** A file changed both here and in the folder. It now has the folder's text, and `copy` has the page's. */
  onConflict(path: string, copy: string): void;
}

const stampOf = (file: File) => `${file.lastModified} ${file.size}`;

export async function projectOfFolder(handle: FileSystemDirectoryHandle): Promise<Project> {
  const listing = await listFolder(handle);
  const stamps = new Map([...listing].map(([path, file]) => [path, stampOf(file)]));
  const folder = { handle, stamps, edited: new Set<string>() };
  return new Project({ name: handle.name, scene: firstScene(listing.keys()), folder }, await readListing(listing));
}

export class FolderWatch {
  private timer = 0;
  private isStopped = false;
  /** The queue in which scans and saves run one at a time. */
  private queue = Promise.resolve();
  private missedOnce = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly link: FolderLink,
    private readonly events: WatchEvents,
  ) {
    void this.poll();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  /** A browser forgets its permission when the page closes, and asks again only after a click. */
  async askPermission(): Promise<void> {
    await this.link.handle.requestPermission({ mode: "read" });
  }

  /** Writes the files that were edited in the page, but none that has changed in the folder meanwhile. */
  async save(): Promise<void> {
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
    this.events.onWatchState(state);
    // A large folder is looked at less often.
    this.timer = window.setTimeout(() => void this.poll(), Math.min(400 + 3 * (performance.now() - started), 5000));
  }

  private async scan(): Promise<void> {
    const listing = await listFolder(this.link.handle);
    checkSize(listing);
    for (const [path, file] of listing) {
      if (this.link.stamps.get(path) !== stampOf(file)) this.take(path, await bytesOf(file), stampOf(file));
    }
    // Some editors save by removing a file and renaming another, so a file has gone only when it is missed twice.
    const missed = [...this.link.stamps.keys()].filter((path) => !listing.has(path));
    for (const path of missed.filter((path) => this.missedOnce.has(path))) {
      this.link.stamps.delete(path);
      if (!this.link.edited.has(path) && !this.isStopped) this.project.remove(path);
    }
    this.missedOnce = new Set(missed);
  }

  private take(path: string, bytes: Uint8Array, stamp: string): void {
    if (this.isStopped) return;
    const ours = this.project.files.get(path);
    this.link.stamps.set(path, stamp);
    if (this.link.edited.delete(path) && ours && !sameBytes(ours, bytes)) {
      const pathOf = (stem: string) => folderOf(path) + stem + extensionOf(path);
      const copy = pathOf(freeName(`${stemOf(path)}-from-page`, (stem) => this.project.files.has(pathOf(stem))));
      this.project.write(copy, ours);
      this.events.onConflict(path, copy);
    }
    this.project.write(path, bytes, "folder");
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
    this.link.stamps.set(path, stampOf(await handle.getFile()));
    if (this.project.files.get(path) === bytes) this.link.edited.delete(path);
    this.project.change({});
  }
}
