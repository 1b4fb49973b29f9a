// All of the user's projects: those in storage, and those that storage wouldn't take, for as long as the tab lives.

import { Autosaver } from "./autosaver";
import * as database from "./database";
import { forgetFile } from "./folder_link";
import type { Project, ProjectDetails } from "./project";
import { eraseValues } from "./stored_values";

export interface ProjectSummary extends ProjectDetails, Partial<Pick<database.StoredProject, "changed" | "deleted">> {
  id: string;
  /** A data: URL. */
  picture?: string;
}

export interface ProjectList {
  /** The most recent comes first. One that isn't stored has no time of change. */
  projects: ProjectSummary[];
  deleted: ProjectSummary[];
  /** Why storage can't be read, or "". */
  errorText: string;
}

export class Library {
  private readonly unsaved = new Set<Autosaver>();

  /** `onStatus` is called when the status or the id of any project changes, even of one that is no longer open. */
  constructor(private readonly onStatus: (autosaver: Autosaver) => void) {}

  get hasUnsavedWork(): boolean {
    return this.unsaved.size > 0;
  }

  async list(): Promise<ProjectList> {
    await Promise.all([...this.unsaved].map((autosaver) => autosaver.settled()));
    const unsaved = [...this.unsaved].map(({ id, project }) => ({ ...project.details, id }));
    try {
      const [all, pictures] = await Promise.all([database.listProjects(), database.listPictures()]);
      const expired = all.filter(({ deleted }) => deleted && database.hasExpired(deleted));
      for (const { id } of expired) await this.erase(id);
      const stored = all
        .filter((project) => !expired.includes(project) && !this.unsavedWithId(project.id))
        .sort((one, other) => (other.deleted ?? other.changed) - (one.deleted ?? one.changed))
        .map((project) => ({ ...project, picture: pictures.get(project.id) }));
      return {
        projects: [...unsaved, ...stored.filter(({ deleted }) => !deleted)],
        deleted: stored.filter(({ deleted }) => deleted),
        errorText: "",
      };
    } catch (error) {
      return { projects: unsaved, deleted: [], errorText: database.storageErrorText(error) };
    }
  }

  /** Without an `id`, the project gets a random one. */
  add(project: Project, id?: string): Autosaver {
    return this.track(Autosaver.ofNew(project, id));
  }

  tryExample(project: Project): Autosaver {
    return this.track(Autosaver.ofExample(project));
  }

  async open(id: string): Promise<Autosaver | undefined> {
    const autosaver = this.unsavedWithId(id) ?? (await Autosaver.ofStored(id).catch(() => undefined));
    return autosaver && (this.unsaved.has(autosaver) ? autosaver : this.track(autosaver));
  }

  /** The project that follows this folder already, if there is one. */
  async openFolder(handle: FileSystemDirectoryHandle): Promise<Autosaver | undefined> {
    for (const { id, folder } of (await this.list()).projects) {
      if (!(await folder?.handle.isSameEntry(handle).catch(() => false))) continue;
      const autosaver = await this.open(id);
      const link = autosaver?.project.details.folder;
      if (!autosaver || !link) continue;
      // The new handle comes with permission.
      link.handle = handle;
      // Whoever opens a folder expects all of its files, even those that were once deleted in the page.
      for (const path of link.stamps.keys()) if (!autosaver.project.files.has(path)) forgetFile(link, path);
      return autosaver;
    }
    return undefined;
  }

  /** Moves a stored project to the deleted ones. */
  delete(id: string): Promise<void> {
    return database.markDeleted(id, true);
  }

  restore(id: string): Promise<void> {
    return database.markDeleted(id, false);
  }

  /** Deletes a project for good. */
  async erase(id: string): Promise<void> {
    const unsaved = this.unsavedWithId(id);
    if (unsaved) this.unsaved.delete(unsaved);
    // A project that storage has refused may have nothing there to erase.
    await database.eraseProject(id).catch((error: unknown) => {
      if (!unsaved) throw error;
    });
    eraseValues(id);
    // There may now be room for the projects that could not be stored.
    for (const autosaver of this.unsaved) autosaver.keep();
  }

  private unsavedWithId(id: string): Autosaver | undefined {
    return [...this.unsaved].find((autosaver) => autosaver.id === id);
  }

  private track(autosaver: Autosaver): Autosaver {
    const file = () => (autosaver.hasUnsavedWork ? this.unsaved.add(autosaver) : this.unsaved.delete(autosaver));
    file();
    autosaver.listen(({ kind }) => {
      if (kind !== "status") return;
      file();
      this.onStatus(autosaver);
    });
    return autosaver;
  }
}
