// Stores a flag while a scene is being drawn. A tab that hangs or is killed leaves the flag behind, and the next visit
// finds it.

import { readStorage, writeStorage } from "../work/web_storage";
import type { Activity } from "./options";

export class HangGuard {
  private activity: Activity = "stopped";
  private flagKey?: string;

  /**
   * The tab's own flag lasts for each load and for each change, since a slider can hang a shader too. With `tellsOtherTabs`, one
   * that all tabs see lasts for each load.
   */
  constructor(
    private readonly sceneKey: () => string,
    private readonly tellsOtherTabs: boolean,
    signal?: AbortSignal,
  ) {
    // A phone ends hidden tabs without a word, and they draw nothing.
    document.addEventListener("visibilitychange", () => this.update(!document.hidden), { signal });
    window.addEventListener("pagehide", () => this.update(false), { signal });
    window.addEventListener("pageshow", () => this.update(!document.hidden), { signal });
  }

  get hungBefore(): boolean {
    const key = `drawing.${this.sceneKey()}`;
    return !!readStorage("sessionStorage", key) || (this.tellsOtherTabs && !!readStorage("localStorage", key));
  }

  report(activity: Activity): void {
    if (activity === this.activity && (!this.flagKey || this.flagKey === `drawing.${this.sceneKey()}`)) return;
    this.activity = activity;
    this.update(!document.hidden);
  }

  private update(isOnScreen: boolean): void {
    this.write(this.activity === "failed" || (this.activity !== "stopped" && isOnScreen));
  }

  private write(isSuspect: boolean): void {
    const key = isSuspect ? `drawing.${this.sceneKey()}` : undefined;
    const setFlags = (name: string, inTab: boolean, inAll: boolean) => {
      writeStorage("sessionStorage", name, inTab ? "yes" : "");
      if (this.tellsOtherTabs) writeStorage("localStorage", name, inAll ? "yes" : "");
    };
    if (this.flagKey && this.flagKey !== key) setFlags(this.flagKey, false, false);
    if (key) setFlags(key, true, this.activity !== "drawing");
    this.flagKey = key;
  }
}

/** Tells a page from the others in its tab, even from a copy of it in the next frame. */
export function frameKey(): string {
  let place = location.pathname;
  for (let frame: Window = window; frame !== frame.parent; frame = frame.parent) {
    let index = 0;
    while (index < frame.parent.length && frame.parent[index] !== frame) index++;
    place += ` ${index}`;
  }
  return place;
}
