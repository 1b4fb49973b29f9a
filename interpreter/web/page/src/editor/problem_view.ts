// The parts of a problem that the page shows beside its message: its code, and its related places.

import { h } from "preact";
import type { Place, Problem } from "../../program";
import { findCodeEntry } from "../viewer/tools";
import { CodeEntry } from "../view/code_entry";
import { showDialog } from "../view/dialogs";
import { button, element } from "../view/dom";

async function showCodeEntry(code: string): Promise<void> {
  await showDialog(code, h(CodeEntry, { blocks: (await findCodeEntry(code)).blocks }));
}

/** Returns a button that opens the entry of the problem's code, or false if the problem has no code. */
export function codeButton({ code }: Problem): HTMLElement | false {
  return code !== "" && button(code, () => showCodeEntry(code), { class: "link", title: "Explain this problem" });
}

/** Returns a line for each of the problem's related places. A click on a place calls `goTo`. */
export function relatedLines({ related }: Problem, goTo: (place: Place) => void): HTMLElement[] {
  return related.map(({ where, message }) => {
    const link = where.file !== "" && button(where.label, () => goTo(where), { class: "link" });
    return element("p", { class: "related" }, link, " ", message);
  });
}
