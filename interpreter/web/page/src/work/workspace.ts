// The page that holds no scene: it goes between the home screen and the user's projects, as the address says.

import { packedCatalog } from "../packed";
import { addressOf, readAddress } from "../shell/address";
import { askName, confirmDestructive } from "../view/dialogs";
import { onNavigate, pushAddress, replaceAddress } from "../view/history";
import { notify, withdraw } from "../view/notices";
import { setPageState } from "../viewer/page_state";
import type { Autosaver } from "./autosaver";
import { listenToOtherTabs } from "./database";
import { readListing, type FileListing } from "./disk";
import { takeDrops } from "./drops";
import { projectOfFolder } from "./folder_watch";
import { Library, type ProjectList, type ProjectSummary } from "./library";
import { Observable } from "./observable";
import { OpenWork } from "./open_work";
import { isGlib, isProgram, nameOf, pathKey, sceneNameError } from "./paths";
import type { FileMap, Project } from "./project";
import * as sources from "./sources";
import { StorageNotices } from "./storage_notices";
import { storageRisks, type StorageRisk } from "./storage_risks";
import { renameWork } from "./toolbar_items";

const isScene = (path: string) => isGlib(path) || isProgram(path);

export class Workspace extends Observable {
  readonly catalog = packedCatalog();
  /** False until the page knows which screen it starts on. */
  isReady = false;
  /** While no work is open, the home screen is shown. */
  work?: OpenWork;
  list: ProjectList = { projects: [], deleted: [], errorText: "" };
  risks: StorageRisk[] = [];
  private readonly notices = new StorageNotices();
  private readonly library = new Library((autosaver) => this.followStatus(autosaver));
  /** The address of the open project. */
  private address = "";
  /** Counts changes of screen, so that a slow one doesn't overtake a later one. */
  private visit = 0;

  async start(): Promise<void> {
    onNavigate(() => void this.route());
    listenToOtherTabs((id) => {
      if (!this.work || id === this.work.autosaver?.id) this.catchUp();
    });
    // A tab that the browser had frozen has missed the other tabs' messages.
    window.addEventListener("focus", () => this.catchUp());
    window.addEventListener("storage", () => this.work?.autosaver?.takeValues());
    window.addEventListener("beforeunload", (event) => {
      if (this.library.hasUnsavedWork) event.preventDefault();
    });
    takeDrops((dropped) => this.take(dropped));
    await this.route();
  }

  async newScene(): Promise<void> {
    const name = await askName({
      title: "New scene",
      hint: "A lit ball with stripes, to make your own: a .glib, a vertex shader and a fragment shader.",
      verb: "Create",
      initial: "ball",
      validate: sceneNameError,
    });
    if (name !== undefined) this.add(sources.starterProject(this.catalog, name.replace(/\.glib$/i, "")));
  }

  /** Opens what was picked or dropped. */
  take(given: FileSystemDirectoryHandle | FileListing): Promise<void> {
    return given instanceof Map ? this.takeFiles(given) : this.takeFolder(given);
  }

  async download(listed: ProjectSummary): Promise<void> {
    await sources.downloadZip((await this.load(listed)).project);
  }

  async rename(listed: ProjectSummary): Promise<void> {
    const autosaver = await this.load(listed);
    await renameWork(autosaver.project);
    await autosaver.settled();
    await this.refreshList();
  }

  async delete(listed: ProjectSummary): Promise<void> {
    // Work that storage has refused can't be kept among the deleted either.
    if (listed.changed === undefined) return this.erase(listed);
    await this.library.delete(listed.id);
    const text = `"${listed.name}" was deleted from this browser. Nothing on your disk was touched.`;
    notify("deleted work", "note", text, { label: "Bring it back", run: () => this.restore(listed) });
    return this.refreshList();
  }

  async restore({ id }: ProjectSummary): Promise<void> {
    withdraw("deleted work");
    await this.library.restore(id);
    await this.refreshList();
  }

  async erase({ id, name }: ProjectSummary): Promise<void> {
    const text = "It is erased from this browser, and can't be brought back. Nothing on your disk is touched.";
    if (!(await confirmDestructive(`Erase ${name}?`, text, "Erase"))) return;
    withdraw("deleted work");
    await this.library.erase(id);
    await this.refreshList();
  }

  private async load({ id }: ProjectSummary): Promise<Autosaver> {
    const autosaver = await this.library.open(id);
    if (!autosaver) throw new Error("That work is no longer kept in this browser.");
    return autosaver;
  }

  private async route(): Promise<void> {
    const visit = ++this.visit;
    const address = readAddress();
    setPageState("loading");
    await this.work?.autosaver?.settled();
    const example = this.catalog.examples.find(({ name }) => name === address.example);
    let autosaver: Autosaver | undefined;
    if (example) autosaver = this.library.tryExample(await sources.exampleProject(example));
    else if (address.work !== undefined) autosaver = await this.library.open(address.work);
    if (!autosaver) await this.readList();
    if (visit !== this.visit) return;
    this.show(autosaver);
    if (autosaver) return;
    if (address.work !== undefined) notify("address", "warning", "That work isn't kept in this browser.");
    this.notices.tellUnreadable(this.list.errorText);
  }

  private async readList(): Promise<void> {
    [this.list, this.risks] = await Promise.all([this.library.list(), storageRisks()]);
  }

  private async refreshList(): Promise<void> {
    await this.readList();
    this.emit();
  }

  private catchUp(): void {
    if (this.work) this.work.autosaver?.catchUp();
    else void this.refreshList();
  }

  private show(autosaver: Autosaver | undefined): void {
    this.visit++;
    this.work?.close();
    this.work = autosaver && OpenWork.stored(autosaver);
    this.address = location.hash;
    this.isReady = true;
    if (autosaver) {
      for (const topic of ["address", "failure", "deleted work"]) withdraw(topic);
      // Another tab may have saved since the project was read.
      autosaver.catchUp();
    } else {
      document.title = "glibview";
      setPageState("drawn");
    }
    this.emit();
  }

  private goTo(autosaver: Autosaver): void {
    pushAddress(addressOf("work", autosaver.id));
    this.show(autosaver);
  }

  private add(project: Project): void {
    this.goTo(this.library.add(project));
    this.notices.tellClashes(project);
  }

  /** Files join the open project if there is no scene among them, or if they are only a new copy of its scene. */
  private joinsWork(files: FileMap): boolean {
    const paths = [...files.keys()];
    const scene = pathKey(nameOf(this.work?.project.details.scene ?? ""));
    return paths.map(pathKey).join("/") === scene || !paths.some((path) => isScene(path) || sources.isPackage(path));
  }

  private async takeFiles(listing: FileListing): Promise<void> {
    if (listing.size === 0) return;
    const files = await readListing(listing);
    if (this.work && this.joinsWork(files)) {
      await this.work.take(files);
      return;
    }
    const project = await sources.openFiles(files);
    if (!project.details.scene)
      throw new Error("There is no .glib, shader or model in that, so there is nothing to draw.");
    this.add(project);
  }

  /** Opens a folder. An empty folder is watched until files appear in it. */
  private async takeFolder(handle: FileSystemDirectoryHandle): Promise<void> {
    await this.work?.autosaver?.settled();
    const known = await this.library.openFolder(handle);
    if (known) {
      this.goTo(known);
      return;
    }
    const project = await projectOfFolder(handle);
    const files = [...project.files];
    if (this.work && !files.some(([path]) => isScene(path))) {
      await this.work.take(new Map(files.map(([path, bytes]) => [`${handle.name}/${path}`, bytes])));
      return;
    }
    project.change({ scene: await sources.firstScene(project.files) });
    this.add(project);
  }

  private followStatus(autosaver: Autosaver): void {
    this.notices.follow(autosaver);
    if (autosaver !== this.work?.autosaver) return;
    const address = addressOf("work", autosaver.id);
    // An example that was changed has a new id. The user may be on the way elsewhere, though.
    if (location.hash === this.address && address !== this.address) replaceAddress(address);
    this.address = address;
  }
}
