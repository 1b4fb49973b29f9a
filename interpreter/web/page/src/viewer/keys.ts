// Finds the action of a key, from the program's own list of shortcuts.

import type { Action, ActionModel, Focus } from "../../program";

export const hasCommandKey = /Mac|iPhone|iPad/.test(navigator.userAgent);

export const isCommandHeld = (event: KeyboardEvent | MouseEvent): boolean =>
  hasCommandKey ? event.metaKey : event.ctrlKey;

const focuses: Focus[] = ["scene", "widget", "text"];

/** A letter is known by its label, or by its place on a keyboard that has no Latin letters. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (key.length > 1) return key;
  return (/\p{L}/u.test(key) && !/[a-z]/i.test(key) && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

/** The action that a key runs while `focus` has the keyboard, if there is one. */
export function actionOfKey(actions: ActionModel[], event: KeyboardEvent, focus: Focus): Action | undefined {
  // AltGr, which types characters, arrives as Ctrl and Alt.
  if (event.altKey || (hasCommandKey ? event.ctrlKey : event.metaKey) || event.isComposing) return undefined;
  return actions.find(({ shortcuts }) =>
    shortcuts.some(
      ({ key, command, shift, repeats, reach }) =>
        key === keyOf(event) &&
        command === isCommandHeld(event) &&
        (shift ?? event.shiftKey) === event.shiftKey &&
        (repeats || !event.repeat) &&
        focuses.indexOf(focus) <= focuses.indexOf(reach),
    ),
  )?.action;
}
