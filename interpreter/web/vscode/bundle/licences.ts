// The licences of all that the extension carries: those of the page, and those of the extension's own packages.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { credits } from "../../page/bundle/credits";

/** The paths of `bundledFiles` start from the extension's folder. */
export function licences(bundledFiles: string[]): string {
  const packages = new Set(bundledFiles.flatMap((file) => /^(?:node_modules\/[^/]+\/)+/.exec(file)?.[0] ?? []));
  const own = [...packages].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence`);
    return { name: basename(folder), licence: readFileSync(join(folder, file), "utf8") };
  });
  return [...credits([]), ...own].map(({ name, licence }) => `== ${name} ==\n\n${licence}`).join("\n");
}
