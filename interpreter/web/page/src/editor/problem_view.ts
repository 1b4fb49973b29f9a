// The parts of a problem that the page shows beside its message: its code, and its related places.

import { h } from "preact";
import type { Problem, SourceRange } from "../../program";
import { newProgram } from "../viewer/new_program";
import { CodeEntry } from "../view/code_entry";
import { showDialog } from "../view/dialogs";
import { button, element } from "../view/dom";
import { nameOf } from "../work/paths";

/** Returns "oval.frag:14", or only the name for a whole file. */
export const shortPlace = ({ file, line }: SourceRange): string => nameOf(file) + (line > 0 ? `:${line}` : "");

async function showCodeEntry(code: string): Promise<void> {
  // The index is built into the program, so no network is needed. A new instance is used, since the one that draws
  // the scene may have crashed.
  const entry = (await newProgram()).findCodeEntry(code);
  if (entry.error !== undefined) throw new Error(entry.error);
  await showDialog(code, h(CodeEntry, { blocks: entry.value }));
}

/** Returns a button that opens the entry of the problem's code, or false if the problem has no code. */
export function codeButton({ code }: Problem): HTMLElement | false {
  return code !== "" && button(code, () => showCodeEntry(code), { class: "link", title: "Explain this problem" });
}

/** Returns a line for each of the problem's related places. A click on a place calls `goTo`. */
export function relatedLines({ related }: Problem, goTo: (place: SourceRange) => void): HTMLElement[] {
  return related.map((place) => {
    const link = place.file !== "" && button(shortPlace(place), () => goTo(place), { class: "link" });
    return element("p", { class: "related" }, link, " ", place.message);
  });
}
