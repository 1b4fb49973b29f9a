// The unsaved values of each project's scenes. They change all through a drag, and an example has them without being
// stored itself. So they are in localStorage, which is written at once, and not in the database.

import { readStorage, writeStorage } from "./web_storage";

const keyOf = (id: string) => `values.${id}`;

/** The first format has a hash of the scene's path as the key, and the path itself only inside the values. */
function sceneOf(key: string, text: string): string {
  if (!/[0-9a-f]{16}\.json$/.test(key)) return key;
  return (JSON.parse(text) as { scene: string }).scene.replace(/^\/scene\//, "");
}

/** Returns the values of each scene, by its path. */
export function loadValues(id: string): Map<string, string> {
  try {
    const stored = JSON.parse(readStorage("localStorage", keyOf(id))) as Record<string, string>;
    return new Map(Object.entries(stored).map(([key, text]) => [sceneOf(key, text), text]));
  } catch {
    return new Map();
  }
}

/** Returns what was thrown, if that failed. */
export function saveValues(id: string, values: ReadonlyMap<string, string>): unknown {
  return writeStorage("localStorage", keyOf(id), values.size > 0 ? JSON.stringify(Object.fromEntries(values)) : "");
}

export const eraseValues = (id: string): unknown => saveValues(id, new Map());
