// The page that holds no scene: it goes between the home screen and the user's projects, as the address says.

import { packedCatalog } from "../packed";
import { newProgram } from "../stage/new_program";
import { setPageState } from "../stage/page_state";
import { askName, confirmLoss } from "../view/dialogs";
import { button } from "../view/dom";
import { takeDrops } from "../view/drops";
import { notify, withdraw } from "../view/notices";
import { pickFiles, pickFolder } from "../view/pickers";
import { storedRevision } from "../work/database";
import { readListing, type Listing } from "../work/disk";
import { projectOfFolder } from "../work/folder_watch";
import type { Keeper } from "../work/keeper";
import { Library, type Listed } from "../work/library";
import { folderOf, isGlib, isModel } from "../work/paths";
import { exampleProject, isPackage, objectionToSceneName, openFiles, starterProject } from "../work/sources";
import { addressOf, readAddress } from "./address";
import { downloadZip } from "./bench";
import { homeScreen } from "./home";
import { WorkScreen } from "./work_screen";

export class Workspace {
  private readonly catalog = packedCatalog();
  private readonly library = new Library({
    onStatus: (keeper) => this.showStatus(keeper),
    onCopied({ project }) {
      notify("copy", "warning", `Another tab has changed this work, so yours goes on as "${project.details.name}".`);
    },
  });
  private work?: WorkScreen;
  /** Of the open project. */
  private address = "";
  private shown?: HTMLElement;
  /** Counts changes of screen, so that a slow one doesn't overtake a later one. */
  private visit = 0;
  private readonly warned = new WeakSet<Keeper>();

  async start(): Promise<void> {
    window.addEventListener("hashchange", () => void this.followAddress());
    window.addEventListener("focus", () => void this.catchUp());
    window.addEventListener("beforeunload", (event) => {
      if (this.library.hasUnkeptWork) event.preventDefault();
    });
    takeDrops((dropped) => this.take(dropped));
    await this.followAddress();
  }

  private async followAddress(): Promise<void> {
    const visit = ++this.visit;
    const address = readAddress();
    setPageState("loading");
    const example = this.catalog.examples.find(({ name }) => name === address.example);
    let keeper: Keeper | undefined;
    if (example) keeper = this.library.tryExample(exampleProject(await newProgram(), example));
    else if (address.work !== undefined) keeper = await this.library.open(address.work);
    if (visit !== this.visit) return;
    if (keeper) {
      this.showWork(keeper);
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
    const { projects, trouble } = await this.library.list();
    if (visit !== this.visit) return;
    if (trouble)
      notify("storage", "warning", `${trouble}, so work lasts only as long as this tab. Download it as a zip.`);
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

  private showWork(keeper: Keeper): void {
    for (const topic of ["address", "failure"]) withdraw(topic);
    this.address = location.hash;
    this.replaceScreen(() => (this.work = new WorkScreen(keeper)).element);
  }

  private goTo(keeper: Keeper): void {
    history.pushState(null, "", addressOf("work", keeper.id));
    this.showWork(keeper);
  }

  private async newScene(): Promise<void> {
    const name = await askName({
      title: "New scene",
      hint: "A lit ball with stripes, to make your own: a .glib, a vertex shader and a fragment shader.",
      verb: "Create",
      initial: "ball",
      objection: objectionToSceneName,
    });
    if (name !== undefined) this.goTo(this.library.add(starterProject(this.catalog, name.replace(/\.glib$/i, ""))));
  }

  private take(given: FileSystemDirectoryHandle | Listing): Promise<void> {
    return given instanceof Map ? this.takeFiles(given) : this.takeFolder(given);
  }

  /** Those with no scene among them join the open project. */
  private async takeFiles(listing: Listing): Promise<void> {
    if (listing.size === 0) return;
    const files = await readListing(listing);
    if (this.work && ![...files.keys()].some((path) => isGlib(path) || isPackage(path))) {
      const { bench, keeper } = this.work;
      await bench.source.add(files);
      const model = [...files.keys()].find(isModel);
      const { scene } = keeper.project.details;
      if (model !== undefined && !isGlib(scene)) bench.stage.dropModel(folderOf(scene) + model);
      return;
    }
    const project = openFiles(await newProgram(), files);
    if (!project.details.scene)
      throw new Error("There is no .glib, shader or model in that, so there is nothing to draw.");
    this.goTo(this.library.add(project));
  }

  /** An empty one is watched for the files to come. */
  private async takeFolder(handle: FileSystemDirectoryHandle): Promise<void> {
    const known = await this.library.openFolder(handle);
    if (known) {
      this.goTo(known);
      return;
    }
    const project = await projectOfFolder(handle);
    const files = [...project.files];
    if (this.work && !files.some(([path]) => isGlib(path)))
      await this.work.bench.source.add(new Map(files.map(([path, bytes]) => [`${handle.name}/${path}`, bytes])));
    else this.goTo(this.library.add(project));
  }

  private async download({ id }: Listed): Promise<void> {
    const keeper = await this.library.open(id);
    if (!keeper) throw new Error("That work is no longer kept in this browser.");
    await downloadZip(keeper.project);
  }

  private async delete({ id, name }: Listed): Promise<void> {
    const text = "This work is deleted from this browser, and cannot be brought back. Nothing on your disk is touched.";
    if (!(await confirmLoss(`Delete ${name}?`, text, "Delete"))) return;
    await this.library.delete(id);
    await this.showHome();
  }

  private showStatus(keeper: Keeper): void {
    if (keeper.status === "failed" && !this.warned.has(keeper)) {
      this.warned.add(keeper);
      const text = `${keeper.trouble}, so your changes to "${keeper.project.details.name}" last only as long as this tab.`;
      notify(
        "storage",
        "error",
        text,
        button("Download zip", () => downloadZip(keeper.project)),
      );
    }
    if (keeper.status === "kept" && this.warned.delete(keeper)) withdraw("storage");
    if (keeper !== this.work?.keeper) return;
    this.work.refresh();
    const address = addressOf("work", keeper.id);
    // An example that was changed, or a copy, has a new id. The user may be on the way elsewhere, though.
    if (location.hash === this.address && address !== this.address) history.replaceState(null, "", address);
    this.address = address;
  }

  /** Takes up what another tab has stored meanwhile. */
  private async catchUp(): Promise<void> {
    const keeper = this.work?.keeper;
    if (!keeper) return;
    const revision = await storedRevision(keeper.id).catch(() => undefined);
    if (keeper === this.work?.keeper && keeper.status === "kept" && revision && revision > keeper.revision)
      await this.followAddress();
  }
}
