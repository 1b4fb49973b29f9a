// Stores each change of one project as it is made.

import { saveProject, storageErrorText } from "./database";
import { readStorage, writeStorage } from "./web_storage";
import type { Project } from "./project";

export type SaveStatus = "example" | "saving" | "kept" | "failed";

export interface AutosaverEvents {
  /** The status or the id has changed. */
  onStatus(autosaver: Autosaver): void;
  /** Another tab had changed the project, so this one has gone on in a copy. */
  onCopied(autosaver: Autosaver): void;
  freeName(wanted: string): Promise<string>;
}

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join("");

const valuesKey = (id: string) => `values.${id}`;
export const forgetValues = (id: string): unknown => writeStorage("localStorage", valuesKey(id), "");

/** The first release kept a scene's values under a hash, and named the scene only inside them, below "/scene/". */
function withSceneAsKey([key, text]: [string, string]): [string, string] {
  if (!/^state\/unsaved\/[\da-f]{16}\.json$/.test(key)) return [key, text];
  return [(JSON.parse(text) as { scene: string }).scene.replace("/scene/", ""), text];
}

/** The values of each scene, by its path. */
function storedValues(id: string): Map<string, string> {
  try {
    const stored = JSON.parse(readStorage("localStorage", valuesKey(id))) as Record<string, string>;
    return new Map(Object.entries(stored).map(withSceneAsKey));
  } catch {
    return new Map();
  }
}

export class Autosaver {
  /** Why the last save failed. */
  errorText = "";
  private values: Map<string, string>;
  private areValuesStored = true;
  private readonly changedPaths = new Set<string>();
  private isChanged = false;
  private saving?: Promise<void>;

  /** An example is stored only once it is changed, and then under an id of its own. */
  constructor(
    readonly project: Project,
    public id: string,
    public revision: number,
    public status: SaveStatus,
    private readonly events: AutosaverEvents,
  ) {
    this.values = storedValues(id);
    project.listen((path) => this.save(path));
  }

  get hasUnsavedWork(): boolean {
    return this.status === "saving" || this.status === "failed";
  }

  /** Resolves once every change so far is stored, or has failed to be. */
  async settled(): Promise<void> {
    await this.saving;
  }

  /** Reads the stored values again, since another tab may have changed them. The program merges its own with these. */
  restoreValues(key: string): string {
    if (this.areValuesStored) this.values = storedValues(this.id);
    return this.values.get(key) ?? "";
  }

  /** Stores the values of the sliders. Returns why they can't be stored, or "". */
  storeValues(key: string, text: string): string {
    if (text) this.values.set(key, text);
    else this.values.delete(key);
    const error = this.writeValues();
    return error && text ? storageErrorText(error) : "";
  }

  save(path?: string): void {
    if (path !== undefined) this.changedPaths.add(path);
    this.isChanged = true;
    if (this.status === "example") {
      forgetValues(this.id);
      this.moveToNewId();
    }
    if (this.status !== "failed") this.report("saving");
    this.saving ??= this.saveChanges();
  }

  private async saveChanges(): Promise<void> {
    let paths: string[] = [];
    try {
      while (this.isChanged) {
        if (this.revision === 0) this.project.details.name = await this.events.freeName(this.project.details.name);
        paths = [...this.changedPaths];
        this.changedPaths.clear();
        this.isChanged = false;
        if (await saveProject(this.id, this.revision, this.project, paths)) this.revision++;
        else await this.becomeCopy();
      }
      this.report("kept");
    } catch (error) {
      for (const path of paths) this.changedPaths.add(path);
      this.errorText = storageErrorText(error);
      this.report("failed");
    }
    this.saving = undefined;
  }

  private async becomeCopy(): Promise<void> {
    this.project.details.name = await this.events.freeName(this.project.details.name);
    this.moveToNewId();
    this.isChanged = true;
    this.events.onCopied(this);
  }

  private moveToNewId(): void {
    this.id = newId();
    this.revision = 0;
    this.writeValues();
  }

  private writeValues(): unknown {
    const text = this.values.size > 0 ? JSON.stringify(Object.fromEntries(this.values)) : "";
    const error = writeStorage("localStorage", valuesKey(this.id), text);
    this.areValuesStored = !error;
    return error;
  }

  private report(status: SaveStatus): void {
    this.status = status;
    this.events.onStatus(this);
  }
}
