// Tells the user when work is not kept, or not safely.

import { notify, withdraw } from "../view/notices";
import type { Autosaver } from "./autosaver";
import { pathKey } from "./paths";
import type { Project } from "./project";
import { downloadZip } from "./sources";
import { askToPersist, storageRisks } from "./storage_risks";
import { readStorage, writeStorage } from "./web_storage";

const offerZip = (project: Project) => ({ label: "Download zip", run: () => downloadZip(project) });

export class StorageNotices {
  private readonly warned = new WeakSet<Autosaver>();

  /** Call this whenever a project's status changes. */
  follow(autosaver: Autosaver): void {
    const { status, errorText, project } = autosaver;
    if (status === "failed" && !this.warned.has(autosaver)) {
      this.warned.add(autosaver);
      const text = `${errorText}, so your changes to "${project.details.name}" last only as long as this tab.`;
      notify("storage", "error", text, offerZip(project));
    }
    if (status !== "kept") return;
    if (this.warned.delete(autosaver)) withdraw("storage");
    void this.secure(project);
  }

  tellUnreadable(errorText: string): void {
    if (errorText)
      notify("storage", "warning", `${errorText}, so work lasts only as long as this tab. Download it as a zip.`);
  }

  /** A zip or a folder from Linux may have two files that other systems take for one. Both are kept. */
  tellClashes({ files }: Project): void {
    const seen = new Map<string, string>();
    for (const path of files.keys()) {
      const other = seen.get(pathKey(path));
      if (other !== undefined)
        notify("clash", "warning", `Windows and macOS take ${other} and ${path} for one file. Rename one of them.`);
      seen.set(pathKey(path), path);
    }
  }

  /** Once in each tab, asks the browser to keep the storage, and says so if work may well be lost all the same. */
  private async secure(project: Project): Promise<void> {
    if (readStorage("sessionStorage", "asked") || writeStorage("sessionStorage", "asked", "yes")) return;
    const tell = async () => {
      const likely = (await storageRisks()).filter(({ isLikely }) => isLikely).map(({ text }) => text);
      if (likely.length > 0) notify("risk", "warning", `${likely.join(" ")} Keep a zip of it.`, offerZip(project));
      else withdraw("risk");
    };
    // The user may never answer the browser's question, so the risks are told first, and withdrawn if they are over.
    const [, isPersisted] = await Promise.all([tell(), askToPersist()]);
    if (isPersisted) await tell();
  }
}
