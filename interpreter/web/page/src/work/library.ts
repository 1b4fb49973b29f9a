// All of the user's projects: those in storage, and those that storage wouldn't take, for as long as the tab lives.

import { deleteProject, listProjects, loadProject, storageTrouble } from "./database";
import { forgetValues, Keeper, newId, type KeeperEvents, type Keeping } from "./keeper";
import { freeName } from "./paths";
import { Project, type Details } from "./project";

export interface Listed extends Details {
  id: string;
  /** Missing for work that isn't stored. */
  changed?: number;
}

export class Library {
  private readonly unkept = new Set<Keeper>();

  constructor(private readonly events: Omit<KeeperEvents, "freeName">) {}

  get hasUnkeptWork(): boolean {
    return this.unkept.size > 0;
  }

  /** The latest first. */
  async list(): Promise<{ projects: Listed[]; trouble: string }> {
    await Promise.all([...this.unkept].map((keeper) => keeper.settled()));
    const unkept = [...this.unkept].map(({ id, project }) => ({ ...project.details, id }));
    try {
      const stored = (await listProjects()).filter(({ id }) => !this.unkeptWithId(id));
      return { projects: [...unkept, ...stored.sort((one, other) => other.changed - one.changed)], trouble: "" };
    } catch (error) {
      return { projects: unkept, trouble: storageTrouble(error) };
    }
  }

  add(project: Project): Keeper {
    const keeper = this.keep(project, newId(), 0, "saving");
    keeper.save();
    return keeper;
  }

  tryExample(project: Project): Keeper {
    return this.keep(project, `example-${project.details.name}`, 0, "example");
  }

  async open(id: string): Promise<Keeper | undefined> {
    const unkept = this.unkeptWithId(id);
    if (unkept) return unkept;
    const loaded = await loadProject(id).catch(() => undefined);
    if (!loaded) return undefined;
    const { name, scene, folder, presentation, revision } = loaded.stored;
    return this.keep(new Project({ name, scene, folder, presentation }, loaded.files), id, revision, "kept");
  }

  /** The project that follows this folder already, if there is one. */
  async openFolder(handle: FileSystemDirectoryHandle): Promise<Keeper | undefined> {
    for (const { id, folder } of (await this.list()).projects) {
      if (!(await folder?.handle.isSameEntry(handle).catch(() => false))) continue;
      const keeper = await this.open(id);
      // The new handle comes with permission.
      if (keeper?.project.details.folder) keeper.project.details.folder.handle = handle;
      return keeper;
    }
    return undefined;
  }

  async delete(id: string): Promise<void> {
    const unkept = this.unkeptWithId(id);
    if (unkept) this.unkept.delete(unkept);
    if (unkept?.revision !== 0) await deleteProject(id);
    forgetValues(id);
    // There may be room for them now.
    for (const keeper of this.unkept) keeper.save();
  }

  private unkeptWithId(id: string): Keeper | undefined {
    return [...this.unkept].find((keeper) => keeper.id === id);
  }

  private keep(project: Project, id: string, revision: number, status: Keeping): Keeper {
    return new Keeper(project, id, revision, status, {
      onStatus: (keeper) => {
        if (keeper.hasUnkeptWork) this.unkept.add(keeper);
        else this.unkept.delete(keeper);
        this.events.onStatus(keeper);
      },
      onCopied: (keeper) => this.events.onCopied(keeper),
      async freeName(wanted) {
        const names = new Set((await listProjects()).map(({ name }) => name));
        return freeName(wanted, (name) => names.has(name));
      },
    });
  }
}
