// The page that holds no scene: it goes between the home screen and the user's projects, as the address says.

import { packedCatalog } from "../packed";
import { setPageState } from "../viewer/page_state";
import { askName, confirmDestructive } from "../view/dialogs";
import { takeDrops } from "../view/drops";
import { onNavigate, pushAddress, replaceAddress } from "../view/history";
import { notify, withdraw } from "../view/notices";
import { pickFiles, pickFolder } from "../view/pickers";
import { storedRevision } from "../work/database";
import { readListing, type FileListing } from "../work/disk";
import { projectOfFolder } from "../work/folder_watch";
import type { Autosaver } from "../work/autosaver";
import { Library, type ProjectSummary } from "../work/library";
import { folderOf, isGlib, isModel } from "../work/paths";
import { exampleProject, isPackage, sceneNameError, openFiles, starterProject } from "../work/sources";
import { addressOf, readAddress } from "./address";
import { downloadZip } from "./workbench";
import { homeScreen } from "./home";
import { WorkScreen } from "./work_screen";

export class Workspace {
  private readonly catalog = packedCatalog();
  private readonly library = new Library({
    onStatus: (autosaver) => this.showStatus(autosaver),
    onCopied({ project }) {
      notify("copy", "warning", `Another tab has changed this work, so yours goes on as "${project.details.name}".`);
    },
  });
  private work?: WorkScreen;
  /** The address of the open project. */
  private address = "";
  private shown?: HTMLElement;
  /** Counts changes of screen, so that a slow one doesn't overtake a later one. */
  private visit = 0;
  private readonly warned = new WeakSet<Autosaver>();

  async start(): Promise<void> {
    onNavigate(() => void this.route());
    window.addEventListener("focus", () => void this.catchUp());
    window.addEventListener("beforeunload", (event) => {
      if (this.library.hasUnsavedWork) event.preventDefault();
    });
    takeDrops((dropped) => this.take(dropped));
    await this.route();
  }

  private async route(): Promise<void> {
    const visit = ++this.visit;
    const address = readAddress();
    setPageState("loading");
    const example = this.catalog.examples.find(({ name }) => name === address.example);
    let autosaver: Autosaver | undefined;
    if (example) autosaver = this.library.tryExample(await exampleProject(example));
    else if (address.work !== undefined) autosaver = await this.library.open(address.work);
    if (visit !== this.visit) return;
    if (autosaver) {
      this.showWork(autosaver);
      return;
    }
    if (address.work !== undefined) notify("address", "warning", "That work isn't kept in this browser.");
    await this.showHome();
  }

  private replaceScreen(make: () => HTMLElement): void {
    this.visit++;
    this.work?.close();
    this.work = undefined;
    this.shown?.remove();
    this.shown = make();
    document.body.append(this.shown);
  }

  private async showHome(): Promise<void> {
    const visit = this.visit;
    const { projects, errorText } = await this.library.list();
    if (visit !== this.visit) return;
    if (errorText)
      notify("storage", "warning", `${errorText}, so work lasts only as long as this tab. Download it as a zip.`);
    this.replaceScreen(() =>
      homeScreen(this.catalog.examples, projects, {
        newScene: () => this.newScene(),
        openFolder: async () => this.take(await pickFolder()),
        openFiles: async () => this.take(await pickFiles()),
        download: (listed) => this.download(listed),
        delete: (listed) => this.delete(listed),
      }),
    );
    document.title = "glibview";
    setPageState("drawn");
  }

  private showWork(autosaver: Autosaver): void {
    for (const topic of ["address", "failure"]) withdraw(topic);
    this.address = location.hash;
    this.replaceScreen(() => (this.work = new WorkScreen(autosaver)).element);
  }

  private goTo(autosaver: Autosaver): void {
    pushAddress(addressOf("work", autosaver.id));
    this.showWork(autosaver);
  }

  private async newScene(): Promise<void> {
    const name = await askName({
      title: "New scene",
      hint: "A lit ball with stripes, to make your own: a .glib, a vertex shader and a fragment shader.",
      verb: "Create",
      initial: "ball",
      validate: sceneNameError,
    });
    if (name !== undefined) this.goTo(this.library.add(starterProject(this.catalog, name.replace(/\.glib$/i, ""))));
  }

  private take(given: FileSystemDirectoryHandle | FileListing): Promise<void> {
    return given instanceof Map ? this.takeFiles(given) : this.takeFolder(given);
  }

  /** Opens files as a new project. If there is no scene among them, they join the open project. */
  private async takeFiles(listing: FileListing): Promise<void> {
    if (listing.size === 0) return;
    const files = await readListing(listing);
    if (this.work && ![...files.keys()].some((path) => isGlib(path) || isPackage(path))) {
      const { workbench, autosaver } = this.work;
      await workbench.source.add(files);
      const model = [...files.keys()].find(isModel);
      const { scene } = autosaver.project.details;
      if (model !== undefined && !isGlib(scene)) workbench.viewer.dropModel(folderOf(scene) + model);
      return;
    }
    const project = await openFiles(files);
    if (!project.details.scene)
      throw new Error("There is no .glib, shader or model in that, so there is nothing to draw.");
    this.goTo(this.library.add(project));
  }

  /** Opens a folder. An empty folder is watched until files appear in it. */
  private async takeFolder(handle: FileSystemDirectoryHandle): Promise<void> {
    const known = await this.library.openFolder(handle);
    if (known) {
      this.goTo(known);
      return;
    }
    const project = await projectOfFolder(handle);
    const files = [...project.files];
    if (this.work && !files.some(([path]) => isGlib(path)))
      await this.work.workbench.source.add(new Map(files.map(([path, bytes]) => [`${handle.name}/${path}`, bytes])));
    else this.goTo(this.library.add(project));
  }

  private async download({ id }: ProjectSummary): Promise<void> {
    const autosaver = await this.library.open(id);
    if (!autosaver) throw new Error("That work is no longer kept in this browser.");
    await downloadZip(autosaver.project);
  }

  private async delete({ id, name }: ProjectSummary): Promise<void> {
    const text = "This work is deleted from this browser, and cannot be brought back. Nothing on your disk is touched.";
    if (!(await confirmDestructive(`Delete ${name}?`, text, "Delete"))) return;
    await this.library.delete(id);
    await this.showHome();
  }

  private showStatus(autosaver: Autosaver): void {
    if (autosaver.status === "failed" && !this.warned.has(autosaver)) {
      this.warned.add(autosaver);
      const text = `${autosaver.errorText}, so your changes to "${autosaver.project.details.name}" last only as long as this tab.`;
      notify("storage", "error", text, { label: "Download zip", run: () => downloadZip(autosaver.project) });
    }
    if (autosaver.status === "kept" && this.warned.delete(autosaver)) withdraw("storage");
    if (autosaver !== this.work?.autosaver) return;
    this.work.refresh();
    const address = addressOf("work", autosaver.id);
    // An example that was changed, or a copy, has a new id. The user may be on the way elsewhere, though.
    if (location.hash === this.address && address !== this.address) replaceAddress(address);
    this.address = address;
  }

  /** Loads what another tab has stored meanwhile. */
  private async catchUp(): Promise<void> {
    const autosaver = this.work?.autosaver;
    if (!autosaver) return;
    const revision = await storedRevision(autosaver.id).catch(() => undefined);
    if (autosaver === this.work?.autosaver && autosaver.status === "kept" && revision && revision > autosaver.revision)
      await this.route();
  }
}
