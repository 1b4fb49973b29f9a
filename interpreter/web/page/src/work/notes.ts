// Short texts in Web Storage, which unlike IndexedDB is written at once. A browser may refuse even to name it.

type Area = "localStorage" | "sessionStorage";

export function readNote(area: Area, key: string): string {
  try {
    return window[area].getItem(`glibview.${key}`) ?? "";
  } catch {
    return "";
  }
}

/** An empty text removes the note. Returns what was thrown, if it couldn't be done. */
export function writeNote(area: Area, key: string, text: string): unknown {
  try {
    if (text) window[area].setItem(`glibview.${key}`, text);
    else window[area].removeItem(`glibview.${key}`);
    return undefined;
  } catch (error) {
    return error;
  }
}
