// The row of tabs: one for each file, with the scene's own first.

import type { Problem } from "../../program";
import { button, counted, element, fill } from "../view/dom";

export interface Tab {
  path: string;
  isUsed: boolean;
  isMissing: boolean;
  problems: Problem[];
}

export class Tabs {
  readonly element = element("div", { class: "tabs", role: "tablist", "aria-label": "Files" });
  private paths: string[] = [];
  private selected = "";
  private drawn = "";

  constructor(private readonly select: (path: string) => void) {
    this.element.addEventListener("keydown", (event) => {
      const at = this.paths.indexOf(this.selected);
      const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % this.paths.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      select(this.paths.at(to) ?? "");
    });
  }

  show(tabs: Tab[], selected: string): void {
    const wanted = JSON.stringify([tabs, selected]);
    if (wanted === this.drawn) return;
    const hadFocus = this.element.contains(document.activeElement);
    [this.drawn, this.selected, this.paths] = [wanted, selected, tabs.map(({ path }) => path)];
    const buttons = tabs.map((tab) => this.tabButton(tab));
    fill(this.element, ...buttons);
    const current = buttons[this.paths.indexOf(selected)];
    current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) current?.focus();
  }

  private tabButton({ path, isUsed, isMissing, problems }: Tab): HTMLElement {
    const isSelected = path === this.selected;
    const tab = button(path, () => this.select(path), {
      role: "tab",
      "aria-selected": String(isSelected),
      tabindex: isSelected ? "0" : "-1",
    });
    tab.classList.toggle("unused", !isUsed);
    tab.classList.toggle("missing", isMissing);
    for (const severity of ["warning", "error"]) {
      const count = problems.filter((problem) => problem.severity === severity).length;
      if (count === 0) continue;
      tab.dataset.severity = severity;
      tab.title = counted(count, severity);
    }
    return tab;
  }
}
