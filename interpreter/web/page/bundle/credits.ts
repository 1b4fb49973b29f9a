// The licences of all that the page carries.

import { readdirSync } from "node:fs";
import type { Credit } from "../src/packed";
import { inRepository, repositoryText } from "./repository";

/** These are only in the desktop's program. */
const notInPage = ["cli11", "dejavu", "glfw", "imgui", "libuv"];

/** Fails if the bundle took in a package that no file of third_party/licences names. */
export function credits(bundledFiles: string[]): Credit[] {
  const list = readdirSync(inRepository("third_party/licences"))
    .sort()
    .map((file) => ({ name: file.replace(/\.txt$/, ""), licence: repositoryText(`third_party/licences/${file}`) }))
    .filter(({ name }) => !notInPage.includes(name));

  const named = new Set(list.flatMap(({ licence }) => licence.split(/[\s,:]+/)));
  for (const file of bundledFiles) {
    const name = /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1];
    if (name && !named.has(name)) throw new Error(`add the licence of ${name}, and its name, to third_party/licences`);
  }
  return [{ name: "glibview", licence: repositoryText("LICENSE") }, ...list];
}
