// What the bar says about a watched folder, and its buttons.

import { button, counted, element, primary } from "../view/dom";
import { notify } from "../view/notices";
import { FolderWatch, type WatchState } from "../work/folder_watch";
import type { FolderLink, Project } from "../work/project";

export class FolderControls {
  readonly element: HTMLElement;
  private readonly watch: FolderWatch;
  private readonly status = element("span", { class: "status", role: "status" });
  private readonly allow = button("Watch the folder again", () => this.watch.askPermission(), primary);
  private readonly saveButton = button("", () => this.save());
  private readonly stopListening: () => void;
  private state: WatchState = "watching";

  constructor(
    project: Project,
    private readonly link: FolderLink,
  ) {
    this.element = element("span", { class: "folder" }, this.status, this.allow, this.saveButton);
    this.watch = new FolderWatch(project, link, {
      onWatchState: (state) => {
        this.state = state;
        this.refresh();
      },
      onConflict(path, copy) {
        const text = `${path} was changed both here and in your folder. It now has the folder's text, and your changes from this page are in ${copy}.`;
        notify(`conflict ${path}`, "warning", text);
      },
    });
    this.stopListening = project.listen(() => this.refresh());
    this.refresh();
  }

  close(): void {
    this.watch.stop();
    this.stopListening();
  }

  async save(): Promise<void> {
    if (this.link.edited.size > 0) await this.watch.save();
  }

  private refresh(): void {
    const text = { watching: "Watching its folder", "needs permission": "", unreadable: "Can't read its folder" };
    if (this.status.textContent !== text[this.state]) this.status.textContent = text[this.state];
    this.status.classList.toggle("warning", this.state === "unreadable");
    this.allow.hidden = this.state !== "needs permission";
    this.saveButton.hidden = this.link.edited.size === 0;
    this.saveButton.textContent = `Save ${counted(this.link.edited.size, "file")} to the folder`;
  }
}
