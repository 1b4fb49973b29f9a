// The examples of scenes/: their files, and a catalog with a picture of each.

import { zipSync } from "fflate";
import jpeg from "jpeg-js";
import { readdirSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import { PNG } from "pngjs";
import type { Catalog } from "../src/packed";
import { inRepository, repositoryText } from "./repository";

const files = readdirSync(inRepository("scenes"), { withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ name }) => name)
  .sort();
const scenes = files.filter((name) => name.endsWith(".glib"));

/** The scene, and each file that it or one of its shaders mentions outside a comment. */
function filesOf(scene: string): string[] {
  const found = new Set([scene]);
  for (const name of found) {
    if (/\.(jpg|png|bmp|obj)$/.test(name)) continue;
    const text = repositoryText(`scenes/${name}`).replace(/(# |\/\/).*/g, "");
    for (const word of text.split(/[\s"<>]+/)) if (files.includes(word)) found.add(word);
  }
  return [...found];
}

function descriptionOf(name: string): string {
  const comment =
    /^# (.*)/m.exec(repositoryText(`scenes/${name}.glib`)) ?? /^\/\/ (.*)/m.exec(repositoryText(`scenes/${name}.frag`));
  return comment?.[1] ?? "";
}

/** Cut from the sheet that scripts/gallery draws, so that the build needs no OpenGL. */
function pictures(): string[] {
  const [columns, side, left, top] = [7, 300, 6, 8];
  const sheet = PNG.sync.read(readFileSync(inRepository("docs/images/gallery.png")));
  const rowHeight = sheet.height / Math.ceil(scenes.length / columns);
  if (sheet.width !== columns * (side + 2 * left) || rowHeight < side || rowHeight > 1.25 * side)
    throw new Error("docs/images/gallery.png doesn't show today's examples; run ./dev gallery");
  return scenes.map((_, index) => {
    const tile = new PNG({ width: side, height: side });
    const x = (index % columns) * (side + 2 * left) + left;
    PNG.bitblt(sheet, tile, x, Math.floor(index / columns) * rowHeight + top, side, side, 0, 0);
    return `data:image/jpeg;base64,${jpeg.encode(tile, 82).data.toString("base64")}`;
  });
}

export function catalog(): Catalog {
  const tiles = pictures();
  return {
    examples: scenes.map((scene, index) => {
      const name = scene.replace(/\.glib$/, "");
      return { name, description: descriptionOf(name), picture: tiles[index] ?? "", files: filesOf(scene) };
    }),
    starter: Object.fromEntries(
      readdirSync(inRepository("shaders/starter")).map((name) => [
        extname(name),
        repositoryText(`shaders/starter/${name}`),
      ]),
    ),
  };
}

export function examplesZip(): Uint8Array {
  const contents = Object.fromEntries(files.map((name) => [name, readFileSync(inRepository(`scenes/${name}`))]));
  // A fixed date makes the same page from the same sources.
  return zipSync(contents, { level: 9, mtime: new Date(2000, 0, 1) });
}
