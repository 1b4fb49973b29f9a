// The program reads its files at once, from memory, but VS Code's files come later, and perhaps from another machine. So
// the program first finds a file missing, and reports that it has looked for it. A Mirror then fetches that file, and
// keeps it up to date from then on, with the editor's unsaved text. Nothing else is read, however large the workspace.

import { Disposable, FileType, RelativePattern, workspace, type Uri } from "vscode";
import type { FileLookups, PackedFile } from "../../page/program";
import { sameBytes } from "../../page/src/work/edits";
import { nameOf } from "../../page/src/work/paths";
import { childOf, documentAt, isInWorkspace, isWithin, languageIds, parentOf, pathOf, uriOf } from "./paths";

export interface FileChanges {
  removed: string[];
  written: PackedFile[];
}

/** Stands for a file whose name has been listed, until the program looks at it. */
const placeholder = new Uint8Array();
/** In the program, a folder exists only while a file is in it. */
const folderMark = ".folder";

/** Outside the workspace, the program gets what a scene names, but may search only the folder of an open scene or shader. */
const mayList = (folder: string): boolean =>
  isInWorkspace(folder) ||
  workspace.textDocuments.some(
    ({ uri, languageId }) => languageIds.includes(languageId) && parentOf(pathOf(uri)) === folder,
  );

/** A file that can't be read is missing, and the program reports that at the line which names it. */
const orMissing = <Value>(reading: Thenable<Value>) => Promise.resolve(reading).catch(() => undefined);

export class Mirror implements Disposable {
  private readonly files = new Map<string, Uint8Array>();
  private readonly changed = new Set<string>();
  private readonly lookedAt = new Set<string>();
  /** The names in each folder that has been listed. */
  private readonly listings = new Map<string, Set<string>>();
  private readonly watchedFolders = new Set<string>();
  private readonly subscriptions: Disposable[] = [];
  private lastTask = Promise.resolve();

  /** A file of more than `maxBytes` is given empty. `onChange` is called when a file has changed by itself. */
  constructor(
    private readonly maxBytes: number,
    private readonly onChange: () => void,
  ) {
    this.watch("**/*");
    this.subscriptions.push(
      workspace.onDidChangeTextDocument(({ document }) => this.follow(document.uri)),
      workspace.onDidCloseTextDocument(({ uri }) => this.follow(uri)),
    );
  }

  dispose(): void {
    Disposable.from(...this.subscriptions).dispose();
  }

  get hasChanges(): boolean {
    return this.changed.size > 0;
  }

  fetch({ paths, folders }: FileLookups): Promise<void> {
    return this.enqueue(async () => {
      const unlisted = new Set([...folders, ...paths.map(parentOf)].filter((folder) => !this.listings.has(folder)));
      await Promise.all([...unlisted].filter(mayList).map((folder) => this.list(folder)));
      await Promise.all(paths.filter((path) => !this.lookedAt.has(path)).map((path) => this.read(path)));
    });
  }

  /** Makes the next changes say what is at this path, even if that is what they said before. */
  repeat(path: string): Promise<void> {
    return this.enqueue(async () => {
      await this.read(path);
      this.changed.add(path);
    });
  }

  /** Returns what has changed since the last call. */
  takeChanges(): FileChanges {
    const changes: FileChanges = { removed: [], written: [] };
    for (const path of this.changed) {
      const bytes = this.files.get(path);
      if (bytes) changes.written.push({ path, bytes });
      else changes.removed.push(path);
    }
    this.changed.clear();
    return changes;
  }

  /** Tasks run in order, so that an old reading of a file never replaces a newer one. */
  private enqueue(task: () => Promise<void>): Promise<void> {
    return (this.lastTask = this.lastTask.then(task));
  }

  private watch(pattern: string | RelativePattern): void {
    const watcher = workspace.createFileSystemWatcher(pattern);
    watcher.onDidChange((uri) => this.follow(uri));
    watcher.onDidCreate((uri) => this.followName(uri));
    watcher.onDidDelete((uri) => this.followName(uri));
    this.subscriptions.push(watcher);
  }

  private follow(uri: Uri): void {
    const path = pathOf(uri);
    if (this.lookedAt.has(path)) void this.enqueue(() => this.read(path)).then(() => this.announce());
  }

  /** When a folder is made, moved or deleted, VS Code may report none of the files in it. */
  private followName(uri: Uri): void {
    const path = pathOf(uri);
    void this.enqueue(async () => {
      const folders = [...this.listings.keys()].filter((folder) => folder === parentOf(path) || isWithin(folder, path));
      await Promise.all(folders.map((folder) => this.list(folder)));
      await Promise.all([...this.lookedAt].filter((other) => isWithin(other, path)).map((other) => this.read(other)));
    }).then(() => this.announce());
  }

  private announce(): void {
    if (this.hasChanges) this.onChange();
  }

  private async list(folder: string): Promise<void> {
    const entries = (await orMissing(workspace.fs.readDirectory(uriOf(folder)))) ?? [];
    const names = new Set(entries.map(([name]) => name));
    for (const name of this.listings.get(folder) ?? []) if (!names.has(name)) this.remove(childOf(folder, name));
    this.listings.set(folder, names);
    for (const [name, type] of entries) {
      const path = childOf(folder, name);
      if (!this.lookedAt.has(path))
        this.write(type & FileType.Directory ? childOf(path, folderMark) : path, placeholder);
    }
  }

  private async read(path: string): Promise<void> {
    this.lookedAt.add(path);
    const content = await this.contentOf(path);
    if (content === "folder") this.write(childOf(path, folderMark), placeholder);
    else if (content) this.write(path, content);
    else this.remove(path);
  }

  private async contentOf(path: string): Promise<Uint8Array | "folder" | undefined> {
    const document = documentAt(path);
    if (document) return new TextEncoder().encode(document.getText());
    // Windows and macOS would also find the file in another letter case, under which its unsaved text isn't known.
    if (this.listings.get(parentOf(path))?.has(nameOf(path)) === false) return undefined;
    const { type = FileType.Unknown, size = 0 } = (await orMissing(workspace.fs.stat(uriOf(path)))) ?? {};
    if (type & FileType.Directory) return "folder";
    if (!(type & FileType.File)) return undefined;
    if (size > this.maxBytes) return placeholder;
    const bytes = await orMissing(workspace.fs.readFile(uriOf(path)));
    // A Buffer may be a part of a larger array, all of which would be sent with it.
    return bytes && new Uint8Array(bytes);
  }

  private write(path: string, bytes: Uint8Array): void {
    if (sameBytes(this.files.get(path), bytes)) return;
    this.files.set(path, bytes);
    this.changed.add(path);
    const folder = parentOf(path);
    if (bytes === placeholder || isInWorkspace(path) || this.watchedFolders.has(folder)) return;
    this.watchedFolders.add(folder);
    this.watch(new RelativePattern(uriOf(folder), "*"));
  }

  private remove(path: string): void {
    for (const other of this.files.keys())
      if (isWithin(other, path) && this.files.delete(other)) this.changed.add(other);
  }
}
