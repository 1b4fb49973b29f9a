// Notes that a scene is being drawn. A tab that hangs or is killed leaves the note, and the next visit finds it.

import { readNote, writeNote } from "../work/notes";

/** A load that the user walks away from after this long counts as a hang. */
const patience = 5000;

export class HangGuard {
  private isDrawing = false;
  private loadingSince?: number;
  private noted?: string;

  /**
   * The tab's own note lasts as long as the drawing, since a slider can hang a shader too. With `tellsOtherTabs`, one
   * that all tabs see lasts for each load.
   */
  constructor(
    private readonly sceneKey: () => string,
    private readonly tellsOtherTabs: boolean,
    signal: AbortSignal,
  ) {
    // A phone ends hidden tabs without a word, and they draw nothing.
    document.addEventListener("visibilitychange", () => this.update(), { signal });
    window.addEventListener("pagehide", () => this.write(this.isStuck), { signal });
    window.addEventListener("pageshow", () => this.update(), { signal });
  }

  get hungBefore(): boolean {
    const key = `drawing.${this.sceneKey()}`;
    return !!readNote("sessionStorage", key) || (this.tellsOtherTabs && !!readNote("localStorage", key));
  }

  report(activity: "loading" | "drawing" | "failed" | "stopped"): void {
    this.isDrawing = activity !== "stopped";
    if (activity === "loading") this.loadingSince ??= performance.now();
    else this.loadingSince = activity === "failed" ? -Infinity : undefined;
    this.update();
  }

  private get isStuck(): boolean {
    return this.loadingSince !== undefined && performance.now() - this.loadingSince > patience;
  }

  private update(): void {
    this.write(this.isStuck || (this.isDrawing && !document.hidden));
  }

  private write(isSuspect: boolean): void {
    const key = isSuspect ? `drawing.${this.sceneKey()}` : undefined;
    const note = (name: string, inTab: boolean, inAll: boolean) => {
      writeNote("sessionStorage", name, inTab ? "yes" : "");
      if (this.tellsOtherTabs) writeNote("localStorage", name, inAll ? "yes" : "");
    };
    if (this.noted && this.noted !== key) note(this.noted, false, false);
    if (key) note(key, true, this.loadingSince !== undefined);
    this.noted = key;
  }
}

/** Tells a page from the others in its tab, even from a copy of it in the next frame. */
export function placeOfPage(): string {
  let place = location.pathname;
  for (let frame: Window = window; frame !== frame.parent; frame = frame.parent) {
    let index = 0;
    while (index < frame.parent.length && frame.parent[index] !== frame) index++;
    place += ` ${index}`;
  }
  return place;
}
