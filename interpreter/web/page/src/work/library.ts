// All of the user's projects: those in storage, and those that storage wouldn't take, for as long as the tab lives.

import { deleteProject, listProjects, loadProject, storageErrorText } from "./database";
import { forgetValues, Autosaver, newId, type AutosaverEvents, type SaveStatus } from "./autosaver";
import { freeName } from "./paths";
import { Project, type ProjectDetails } from "./project";

export interface ProjectSummary extends ProjectDetails {
  id: string;
  /** This is missing for work that isn't stored. */
  changed?: number;
}

export class Library {
  private readonly unsaved = new Set<Autosaver>();

  constructor(private readonly events: Omit<AutosaverEvents, "freeName">) {}

  get hasUnsavedWork(): boolean {
    return this.unsaved.size > 0;
  }

  /** Lists the projects, the most recent first. */
  async list(): Promise<{ projects: ProjectSummary[]; errorText: string }> {
    await Promise.all([...this.unsaved].map((autosaver) => autosaver.settled()));
    const unsaved = [...this.unsaved].map(({ id, project }) => ({ ...project.details, id }));
    try {
      const stored = (await listProjects()).filter(({ id }) => !this.unsavedWithId(id));
      return { projects: [...unsaved, ...stored.sort((one, other) => other.changed - one.changed)], errorText: "" };
    } catch (error) {
      return { projects: unsaved, errorText: storageErrorText(error) };
    }
  }

  add(project: Project): Autosaver {
    const autosaver = this.keep(project, newId(), 0, "saving");
    autosaver.save();
    return autosaver;
  }

  tryExample(project: Project): Autosaver {
    return this.keep(project, `example-${project.details.name}`, 0, "example");
  }

  async open(id: string): Promise<Autosaver | undefined> {
    const unsaved = this.unsavedWithId(id);
    if (unsaved) return unsaved;
    const loaded = await loadProject(id).catch(() => undefined);
    if (!loaded) return undefined;
    const { name, scene, folder, presentation, revision } = loaded.stored;
    return this.keep(new Project({ name, scene, folder, presentation }, loaded.files), id, revision, "kept");
  }

  /** The project that follows this folder already, if there is one. */
  async openFolder(handle: FileSystemDirectoryHandle): Promise<Autosaver | undefined> {
    for (const { id, folder } of (await this.list()).projects) {
      if (!(await folder?.handle.isSameEntry(handle).catch(() => false))) continue;
      const autosaver = await this.open(id);
      // The new handle comes with permission.
      if (autosaver?.project.details.folder) autosaver.project.details.folder.handle = handle;
      return autosaver;
    }
    return undefined;
  }

  async delete(id: string): Promise<void> {
    const unsaved = this.unsavedWithId(id);
    if (unsaved) this.unsaved.delete(unsaved);
    if (unsaved?.revision !== 0) await deleteProject(id);
    forgetValues(id);
    // There may now be room for the projects that could not be stored.
    for (const autosaver of this.unsaved) autosaver.save();
  }

  private unsavedWithId(id: string): Autosaver | undefined {
    return [...this.unsaved].find((autosaver) => autosaver.id === id);
  }

  private keep(project: Project, id: string, revision: number, status: SaveStatus): Autosaver {
    return new Autosaver(project, id, revision, status, {
      onStatus: (autosaver) => {
        if (autosaver.hasUnsavedWork) this.unsaved.add(autosaver);
        else this.unsaved.delete(autosaver);
        this.events.onStatus(autosaver);
      },
      onCopied: (autosaver) => this.events.onCopied(autosaver),
      async freeName(wanted) {
        const names = new Set((await listProjects()).map(({ name }) => name));
        return freeName(wanted, (name) => names.has(name));
      },
    });
  }
}
