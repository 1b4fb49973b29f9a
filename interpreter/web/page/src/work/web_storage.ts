// Short texts in Web Storage, which unlike IndexedDB is written at once. A browser may refuse even to name it.

type Area = "localStorage" | "sessionStorage";

export function readStorage(area: Area, key: string): string {
  try {
    return window[area].getItem(`glibview.${key}`) ?? "";
  } catch {
    return "";
  }
}

/** Stores a text, or removes the key if the text is empty. Returns what was thrown, if that failed. */
export function writeStorage(area: Area, key: string, text: string): unknown {
  try {
    if (text) window[area].setItem(`glibview.${key}`, text);
    else window[area].removeItem(`glibview.${key}`);
    return undefined;
  } catch (error) {
    return error;
  }
}
