// One project of the workspace, open: its bar, its source and its picture.

import { packedIcon } from "../packed";
import { HangGuard } from "../viewer/hang_guard";
import { askName } from "../view/dialogs";
import { button, element, fill } from "../view/dom";
import { notify } from "../view/notices";
import { Recorder } from "../view/recorder";
import type { Autosaver, SaveStatus } from "../work/autosaver";
import { readStorage, writeStorage } from "../work/web_storage";
import { comparePaths, isGlib, stemOf } from "../work/paths";
import { Workbench, downloadZip } from "./workbench";
import { FolderControls } from "./folder_controls";

const statusTexts: Record<SaveStatus, string> = {
  example: "An example",
  saving: "Keeping…",
  kept: "Kept in this browser",
  failed: "Not kept",
};

export class WorkScreen {
  readonly element: HTMLElement;
  readonly workbench: Workbench;
  private readonly title = button("", () => this.rename(), { class: "quiet", title: "Rename" });
  private readonly scenes = element("select", { "aria-label": "Scene" });
  private readonly status = element("span", { class: "status", "data-keeping": "" });
  private readonly recorder: Recorder;
  private readonly folder?: FolderControls;
  private readonly stopListening: () => void;
  private readonly closing = new AbortController();
  private statusTimer = 0;

  constructor(readonly autosaver: Autosaver) {
    const { project } = autosaver;
    const lastPath = autosaver.revision > 0 ? readStorage("sessionStorage", "file") : "";
    this.workbench = new Workbench(
      project,
      {
        chrome: "full",
        guard: new HangGuard(() => autosaver.id, true, this.closing.signal),
        beforeDrawing: () => autosaver.settled(),
        onAction: (action) => action === "open" && (location.hash = ""),
        valuesOf: (scene) => autosaver.restoreValues(scene),
        onValuesChanged: (scene, text) => this.storeValues(scene, text),
      },
      project.files.has(lastPath) ? lastPath : project.details.scene,
      (path) => writeStorage("sessionStorage", "file", path),
    );
    this.recorder = new Recorder(() => ({ canvas: this.workbench.canvas, name: stemOf(project.details.scene) }));
    this.recorder.button.classList.add("wide-only");
    this.folder = project.details.folder && new FolderControls(project, project.details.folder);
    this.scenes.addEventListener("change", () => {
      this.workbench.source.select(this.scenes.value);
      project.change({ scene: this.scenes.value });
    });

    const logo = element("img", { class: "logo", src: packedIcon(), alt: "" });
    const header = element(
      "header",
      { class: "bar" },
      element(
        "a",
        { href: "#", "aria-label": "glibview: your work and the examples" },
        logo,
        element("span", { class: "wide-only" }, "glibview"),
      ),
      element("h1", {}, this.title),
      this.scenes,
      this.status,
      this.folder?.element,
      element(
        "nav",
        {},
        this.recorder.button,
        button("Download zip", () => downloadZip(project)),
        this.workbench.sourceButton,
      ),
    );
    this.element = element("div", { class: "screen" }, header, this.workbench.element);
    this.workbench.source.element.addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      // The habit of saving mustn't bring up the browser's dialog for saving the page.
      event.preventDefault();
      void this.folder?.save();
    });
    this.stopListening = project.listen(() => this.refresh());
    this.refresh();
  }

  close(): void {
    this.stopListening();
    this.recorder.stop();
    this.folder?.close();
    this.workbench.close();
    this.closing.abort();
  }

  refresh(): void {
    const { details, files } = this.autosaver.project;
    this.title.textContent = details.name || "untitled";
    document.title = `${details.name} · glibview`;

    const scenes = [...files.keys()].filter((path) => isGlib(path) || path === details.scene).sort(comparePaths);
    if (scenes.join("\n") !== [...this.scenes.options].map(({ value }) => value).join("\n"))
      fill(this.scenes, ...scenes.map((path) => element("option", { value: path }, path)));
    this.scenes.value = details.scene;
    this.scenes.hidden = scenes.length < 2;
    this.showStatus(this.autosaver.status);
  }

  private showStatus(status: SaveStatus): void {
    this.status.dataset.keeping = status;
    const show = () => (this.status.textContent = statusTexts[status]);
    clearTimeout(this.statusTimer);
    // Most saves are over at once, and the words would flicker with each key.
    if (status === "saving") this.statusTimer = window.setTimeout(show, 500);
    else show();
  }

  private storeValues(key: string, text: string): void {
    const errorText = this.autosaver.storeValues(key, text);
    if (errorText && this.autosaver.status !== "failed")
      notify(
        "values",
        "warning",
        `${errorText}, so the sliders' values will be lost when the page closes. Use Save to file to keep them.`,
      );
  }

  private async rename(): Promise<void> {
    const { project } = this.autosaver;
    const validate = (name: string) => (name ? "" : "Give a name.");
    const name = await askName({ title: "Rename this work", verb: "Rename", initial: project.details.name, validate });
    if (name !== undefined) project.change({ name });
  }
}
