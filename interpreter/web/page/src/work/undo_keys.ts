// Undo and redo are the same keys, and the same history, wherever the focus is.

import type { Direction } from "./history";

function directionOf(event: KeyboardEvent): Direction | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  // On a keyboard with another alphabet, the keys are those in the places of Z and Y.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" && event.ctrlKey ? "redo" : undefined;
}

export function bindUndoKeys(travel: (direction: Direction) => void, signal: AbortSignal): void {
  const take = (event: Event, direction: Direction | undefined) => {
    // The fields of a dialog, and of the editor's search, have the browser's own undo.
    const isInField = event.target instanceof Element && event.target.closest("dialog, .cm-panel");
    if (!direction || isInField || event.defaultPrevented) return;
    event.preventDefault();
    travel(direction);
  };
  document.addEventListener("keydown", (event) => take(event, directionOf(event)), { signal });
  // The browser's Edit menu and a phone's gestures come as these events.
  const inputTypes: Record<string, Direction> = { historyUndo: "undo", historyRedo: "redo" };
  window.addEventListener(
    "beforeinput",
    (event) => take(event, event.target instanceof HTMLInputElement ? undefined : inputTypes[event.inputType]),
    { signal },
  );
}
