// Keeps one project and its stored copy the same. It stores each change as it is made, and merges in what other tabs
// have stored. A save names the revision that it builds on, and is refused if another tab was quicker. It is then made
// again, after a merge.

import * as database from "./database";
import { changesFiles, sameBytes, type Edit } from "./edits";
import { noteChange } from "./folder_link";
import { mergeFromTab, type Conflict } from "./merge";
import { Observable } from "./observable";
import { freeName } from "./paths";
import { Project, type Change, type DeletedFile, type FileMap } from "./project";
import { eraseValues, loadValues, saveValues } from "./stored_values";

/** An example is not stored until it is changed. `deleted` is a project that was deleted in another tab. */
export type SaveStatus = "example" | "saving" | "kept" | "failed" | "deleted";

export type AutosaverEvent =
  { kind: "status" } | { kind: "conflict"; conflict: Conflict } | { kind: "values not stored"; errorText: string };

const newId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join("");

/** Whether an edit makes something of the user's own. Choosing a scene or moving a slider is only looking. */
const isWork = (edit: Edit): boolean =>
  edit.kind === "details" ? "name" in edit.after || "shape" in edit.after : changesFiles(edit);

/** The entries that differ, with undefined for one that has gone. */
function differences<Value>(before: ReadonlyMap<string, Value>, after: ReadonlyMap<string, Value>) {
  const keys = [...new Set([...before.keys(), ...after.keys()])];
  return new Map(keys.filter((key) => before.get(key) !== after.get(key)).map((key) => [key, after.get(key)]));
}

export class Autosaver extends Observable<AutosaverEvent> {
  /** Why the last save failed. */
  errorText = "";
  /** What the database had at this tab's last look, if it had the project. */
  private base?: { stored: database.StoredProject; files: FileMap };
  /** The highest revision so far. It goes on counting if the project is erased, and then kept again. */
  private revision = 0;
  private storedDeletedFiles = new Map<string, DeletedFile>();
  private storedValues: Map<string, string>;
  private isChanged = false;
  /** The user has changed a file since the last save, which is a reason to keep even a deleted project. */
  private isEdited = false;
  private isDeleted = false;
  private mayBeBehind = false;
  private syncing?: Promise<void>;

  private constructor(
    readonly project: Project,
    public id: string,
    public status: SaveStatus,
  ) {
    super();
    this.storedValues = loadValues(id);
    for (const [scene, text] of this.storedValues) project.values.set(scene, text);
    project.listen((change) => this.follow(change));
  }

  static ofExample(project: Project): Autosaver {
    return new Autosaver(project, `example-${project.details.name}`, "example");
  }

  static ofNew(project: Project, id = newId()): Autosaver {
    const autosaver = new Autosaver(project, id, "saving");
    autosaver.keep();
    return autosaver;
  }

  static async ofStored(id: string): Promise<Autosaver | undefined> {
    const [loaded, deletedFiles] = await Promise.all([database.loadProject(id), database.loadDeletedFiles(id)]);
    if (!loaded) return undefined;
    const { name, scene, shape, folder, presentation, starter, revision, deleted } = loaded.stored;
    const project = new Project({ name, scene, shape, folder, presentation, starter }, new Map(loaded.files));
    project.history.adopt(loaded.history);
    for (const [path, file] of deletedFiles)
      if (!database.hasExpired(file.deleted)) project.deletedFiles.set(path, file);
    const autosaver = new Autosaver(project, id, deleted ? "deleted" : "kept");
    autosaver.base = loaded;
    autosaver.revision = revision;
    autosaver.storedDeletedFiles = deletedFiles;
    autosaver.isDeleted = !!deleted;
    return autosaver;
  }

  get hasUnsavedWork(): boolean {
    return this.status === "saving" || this.status === "failed";
  }

  /** Resolves once every change so far is stored, or has failed to be. */
  async settled(): Promise<void> {
    await this.syncing;
  }

  /** Stores the project now, even if it is an example or has been deleted. */
  keep(): void {
    if (this.status === "example") {
      eraseValues(this.id);
      this.id = newId();
      saveValues(this.id, this.project.values);
    }
    this.isChanged = this.isEdited = true;
    if (this.status !== "failed") this.report("saving");
    this.syncing ??= this.sync();
  }

  /** Takes in whatever other tabs have stored. */
  catchUp(): void {
    this.takeValues();
    if (this.status === "example") return;
    this.mayBeBehind = true;
    this.syncing ??= this.sync();
  }

  /** Takes in the values that other tabs have stored. */
  takeValues(): void {
    const stored = loadValues(this.id);
    const changed = differences(this.storedValues, stored);
    this.storedValues = stored;
    for (const [scene, text] of changed) this.project.setValues(scene, text ?? "", "tab");
  }

  private follow({ origin, edits }: Change): void {
    if (origin === "tab") return;
    this.storeValues();
    if (edits.some(isWork) && origin !== "folder") {
      this.keep();
    } else if (this.status !== "example" && (edits.length > 0 || this.changedDeletedFiles().size > 0)) {
      this.isChanged = true;
      this.syncing ??= this.sync();
    }
  }

  private storeValues(): void {
    const { values } = this.project;
    if (differences(this.storedValues, values).size === 0) return;
    const error = saveValues(this.id, values);
    if (!error) this.storedValues = new Map(values);
    else if (values.size > 0) this.emit({ kind: "values not stored", errorText: database.storageErrorText(error) });
  }

  private async sync(): Promise<void> {
    try {
      while (this.mayBeBehind || this.isChanged) await (this.mayBeBehind ? this.load() : this.store());
      this.syncing = undefined;
      this.report(this.isDeleted ? "deleted" : "kept");
    } catch (error) {
      this.syncing = undefined;
      this.errorText = database.storageErrorText(error);
      this.report("failed");
    }
  }

  private async load(): Promise<void> {
    this.mayBeBehind = false;
    const { base, project } = this;
    const loaded = await database.loadProject(this.id, base && { revision: base.stored.revision, files: base.files });
    if (loaded?.stored.revision === base?.stored.revision) return;
    this.base = loaded;
    this.isDeleted = !loaded || !!loaded.stored.deleted;
    if (!loaded) {
      this.storedDeletedFiles.clear();
      return;
    }
    this.revision = Math.max(this.revision, loaded.stored.revision);
    const conflicts = mergeFromTab(project, base?.files ?? new Map(), loaded.files);
    // Files that came out the same share their bytes, so that they don't count as changed.
    for (const [path, bytes] of project.files)
      if (sameBytes(bytes, loaded.files.get(path))) loaded.files.set(path, bytes);
    const ownChanges = differences<Uint8Array>(loaded.files, project.files);
    this.takeDetails(base?.stored, loaded, ownChanges);
    if (ownChanges.size > 0) this.isChanged = true;
    else if (!this.isChanged) project.history.adopt(loaded.history);
    for (const conflict of conflicts) this.emit({ kind: "conflict", conflict });
  }

  /** Each tab keeps its own choice of scene, so that two scenes of one project can be seen side by side. */
  private takeDetails(
    base: database.StoredProject | undefined,
    { stored, files }: database.LoadedProject,
    ownChanges: Map<string, Uint8Array | undefined>,
  ): void {
    const { details } = this.project;
    const untouched = (["name", "shape", "presentation"] as const).filter((key) => details[key] === base?.[key]);
    const folder = stored.folder && { ...stored.folder, handle: (details.folder ?? stored.folder).handle };
    if (folder) for (const [path, bytes] of ownChanges) noteChange(folder, path, files.get(path), bytes);
    this.project.change(
      { ...Object.fromEntries(untouched.map((key) => [key, stored[key]])), folder, starter: stored.starter },
      "tab",
    );
  }

  private async store(): Promise<void> {
    if (this.isDeleted && !this.isEdited) {
      this.isChanged = false;
      return;
    }
    const { project, base } = this;
    if (!base) await this.takeFreeName();
    await this.storeDeletedFiles();
    const [files, isEdited] = [new Map(project.files), this.isEdited];
    const written = differences<Uint8Array>(base?.files ?? new Map(), files);
    const changed = base && written.size === 0 ? base.stored.changed : Date.now();
    const stored = { ...project.details, id: this.id, revision: this.revision + 1, changed };
    this.isChanged = this.isEdited = false;
    let isSaved = false;
    try {
      isSaved = await database.saveProject(stored, written, project.history.toStored(), base?.stored.revision);
    } finally {
      this.isChanged ||= !isSaved;
      this.isEdited ||= !isSaved && isEdited;
    }
    this.mayBeBehind ||= !isSaved;
    if (!isSaved) return;
    if (this.isDeleted) saveValues(this.id, project.values);
    [this.base, this.revision, this.isDeleted] = [{ stored, files }, stored.revision, false];
  }

  private async takeFreeName(): Promise<void> {
    const others = (await database.listProjects()).filter(({ id, deleted }) => id !== this.id && !deleted);
    const { name: wanted } = this.project.details;
    const name = freeName(wanted, (name) => others.some((other) => other.name === name));
    if (name !== wanted) this.project.change({ name }, "tab");
  }

  private changedDeletedFiles(): Map<string, DeletedFile | undefined> {
    return differences(this.storedDeletedFiles, this.project.deletedFiles);
  }

  /** A deleted file that doesn't fit lasts as long as the tab. It must not keep the project from being stored. */
  private async storeDeletedFiles(): Promise<void> {
    const changed = this.changedDeletedFiles();
    this.storedDeletedFiles = new Map(this.project.deletedFiles);
    await Promise.allSettled([...changed].map(([path, file]) => database.saveDeletedFile(this.id, path, file)));
  }

  private report(status: SaveStatus): void {
    this.status = status;
    this.emit({ kind: "status" });
  }
}
