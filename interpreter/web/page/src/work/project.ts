// src/work keeps the user's work. A Project is the one owner of a work's files, its sliders' values and its undo
// history, and it is only ever changed in place, by a list of edits (edits.ts). The editor, the program and the
// screen follow it as listeners. So do the two other places that have a copy of the files: the browser's storage,
// which other tabs share (autosaver.ts), and a folder on the disk (folder_watch.ts). When one of those has changed,
// its changes are merged with the project's own (merge.ts), and arrive as edits like any others.

import { changesFiles, editsBetween, invertedSplice, sameBytes, spliced, type Edit } from "./edits";
import { forgetFile, noteChange, type FolderLink } from "./folder_link";
import { History, type Direction, type Step } from "./history";
import { Observable } from "./observable";

export type FileMap = Map<string, Uint8Array>;

export interface ProjectDetails {
  name: string;
  /** The file that is drawn, or "" until one has been chosen. */
  scene: string;
  /** What shaders without a scene are drawn on, if the user has chosen: a built-in shape or a model. */
  shape?: string;
  folder?: FolderLink;
  /** From an exported page: its glibview.json, with the values, the view and the folders of assets. */
  presentation?: string;
  /** For an assignment: a fingerprint of each file, by its path, as the page that was opened last had it. */
  starter?: Record<string, string>;
}

/** `history` is an undo or a redo, or the return of a deleted file. `tab` is another tab. */
export type Origin = "user" | "history" | "folder" | "tab";

export interface Change {
  origin: Origin;
  /** The list is empty if only `values` or `deletedFiles` have changed. */
  edits: Step;
  /** The scene whose unsaved values have changed. */
  valuesOf?: string;
}

export interface DeletedFile {
  bytes: Uint8Array;
  /** The time of the deletion, in milliseconds since 1970. */
  deleted: number;
}

export class Project extends Observable<Change> {
  readonly history = new History();
  /** The unsaved values of each scene, by its path, in the form that the program stores them. */
  readonly values = new Map<string, string>();
  readonly deletedFiles = new Map<string, DeletedFile>();
  /** The step that more typing may join. */
  private typing?: Step;

  constructor(
    readonly details: Readonly<ProjectDetails>,
    private readonly contents: FileMap,
  ) {
    super();
  }

  /** A file's bytes are never changed, but replaced. So two versions can be compared by identity. */
  get files(): ReadonlyMap<string, Uint8Array> {
    return this.contents;
  }

  /** Makes the edits, as one step to undo. */
  edit(edits: Step, origin: Origin = "user"): void {
    this.history.record(edits);
    this.apply(edits, origin);
  }

  /** The edits that would give a file these bytes, or with none, delete it. */
  editsFor(path: string, bytes: Uint8Array | undefined): Edit[] {
    const edits = editsBetween(path, this.contents.get(path), bytes);
    return !bytes && path === this.details.scene ? [this.detailsEdit({ scene: "" }), ...edits] : edits;
  }

  detailsEdit(after: Partial<ProjectDetails>): Edit {
    const before = Object.fromEntries(Object.keys(after).map((key) => [key, this.details[key as keyof typeof after]]));
    return { kind: "details", before, after };
  }

  write(path: string, bytes: Uint8Array | undefined, origin: Origin = "user"): void {
    this.edit(this.editsFor(path, bytes), origin);
  }

  /** Writes what was typed. If it `continues` the last typing, and nothing came between, the two are one step. */
  type(path: string, bytes: Uint8Array, continues: boolean): void {
    const [present, edits] = [this.contents.get(path), this.editsFor(path, bytes)];
    const last = continues && this.typing === this.history.newest ? this.typing?.[0] : undefined;
    if (present && last?.kind === "splice" && last.path === path) {
      this.typing = editsBetween(path, spliced(present, invertedSplice(last)), bytes);
      this.history.replaceNewest(this.typing);
    } else {
      this.typing = edits;
      this.history.record(edits);
    }
    this.apply(edits, "user");
  }

  /** Changes details that are no step to undo, such as the work's name, or which scene is drawn. */
  change(details: Partial<ProjectDetails>, origin: Origin = "user"): void {
    this.apply([this.detailsEdit(details)], origin);
  }

  /** An empty text removes the scene's values. */
  setValues(scene: string, text: string, origin: Origin = "user"): void {
    if (text === (this.values.get(scene) ?? "")) return;
    if (text) this.values.set(scene, text);
    else this.values.delete(scene);
    this.emit({ origin, edits: [], valuesOf: scene });
  }

  /** Deletes a deleted file for good. */
  discard(path: string): void {
    if (this.deletedFiles.delete(path)) this.emit({ origin: "user", edits: [] });
  }

  /** Returns the edits that it has made. */
  travel(direction: Direction): Step {
    const edits = this.history[direction]();
    this.apply(edits, "history");
    return edits;
  }

  private apply(edits: Step, origin: Origin): void {
    if (edits.length === 0) return;
    for (const edit of edits) this.applyOne(edit, origin);
    if (edits.some(changesFiles) && !this.contents.has(this.details.scene)) this.assign({ scene: "" });
    this.emit({ origin, edits });
  }

  private applyOne(edit: Edit, origin: Origin): void {
    switch (edit.kind) {
      case "splice":
        this.put(edit.path, spliced(this.existing(edit.path), edit), origin);
        if (edit.path === this.details.scene) this.dropPresentedValues();
        break;
      case "create":
        if (sameBytes(this.deletedFiles.get(edit.path)?.bytes, edit.bytes)) this.deletedFiles.delete(edit.path);
        this.put(edit.path, edit.bytes, origin);
        break;
      case "delete":
        if (edit.bytes.length > 0) this.deletedFiles.set(edit.path, { bytes: edit.bytes, deleted: Date.now() });
        this.put(edit.path, undefined, origin);
        break;
      case "rename":
        this.move(edit.from, edit.to, origin);
        break;
      case "details":
        this.assign(edit.after);
        break;
      case "controls":
        if (this.contents.has(edit.scene)) this.assign({ scene: edit.scene });
    }
  }

  private existing(path: string): Uint8Array {
    const bytes = this.contents.get(path);
    if (!bytes) throw new RangeError(`an edit names ${path}, which the project doesn't have`);
    return bytes;
  }

  private assign(details: Partial<ProjectDetails>): void {
    Object.assign(this.details, details);
  }

  private put(path: string, bytes: Uint8Array | undefined, origin: Origin): void {
    const [{ folder }, before] = [this.details, this.contents.get(path)];
    // A new file owes nothing to the one that the folder may have under its name, so that one must be read again.
    if (folder && origin === "user" && !before) forgetFile(folder, path);
    if (folder && (origin === "user" || origin === "history")) noteChange(folder, path, before, bytes);
    if (bytes) this.contents.set(path, bytes);
    else this.contents.delete(path);
  }

  private move(from: string, to: string, origin: Origin): void {
    this.put(to, this.existing(from), origin);
    this.put(from, undefined, origin);
    if (this.details.scene === from) this.assign({ scene: to });
    const values = this.values.get(from);
    if (values !== undefined) this.values.set(to, values);
    this.values.delete(from);
  }

  /** Forgets an exported page's values, which would otherwise override the file each time it is opened. */
  private dropPresentedValues(): void {
    const { presentation } = this.details;
    if (presentation) this.assign({ presentation: JSON.stringify({ ...JSON.parse(presentation), values: [] }) });
  }
}
