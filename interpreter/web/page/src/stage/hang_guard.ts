// Notes that a scene is being drawn. A tab that hangs or is killed leaves the note, and the next visit finds it.

import { readNote, writeNote } from "../work/notes";

type Activity = "loading" | "drawing" | "failed" | "stopped";

export class HangGuard {
  private activity: Activity = "stopped";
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
    document.addEventListener("visibilitychange", () => this.update(!document.hidden), { signal });
    window.addEventListener("pagehide", () => this.update(false), { signal });
    window.addEventListener("pageshow", () => this.update(!document.hidden), { signal });
  }

  get hungBefore(): boolean {
    const key = `drawing.${this.sceneKey()}`;
    return !!readNote("sessionStorage", key) || (this.tellsOtherTabs && !!readNote("localStorage", key));
  }

  report(activity: Activity): void {
    this.activity = activity;
    this.update(!document.hidden);
  }

  private update(isOnScreen: boolean): void {
    this.write(this.activity === "failed" || (this.activity !== "stopped" && isOnScreen));
  }

  private write(isSuspect: boolean): void {
    const key = isSuspect ? `drawing.${this.sceneKey()}` : undefined;
    const note = (name: string, inTab: boolean, inAll: boolean) => {
      writeNote("sessionStorage", name, inTab ? "yes" : "");
      if (this.tellsOtherTabs) writeNote("localStorage", name, inAll ? "yes" : "");
    };
    if (this.noted && this.noted !== key) note(this.noted, false, false);
    if (key) note(key, true, this.activity !== "drawing");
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
