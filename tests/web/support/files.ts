// Scenes on the disk, and the desktop's program.

import { test } from "@playwright/test";
import { unzipSync, zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export const inRepository = (path: string): string => join(__dirname, "../../..", path);
export const urlOf = (path: string): string => pathToFileURL(path).href;

export const pagePath = process.env.GLIBVIEW_PAGE ?? inRepository("build-web/glibview.html");
export const pageUrl = urlOf(pagePath);

export type Files = Record<string, string | Buffer>;

export const plainShader = (colour: string): string => `uniform float uRed;
void main() {
    float doubled = 2. * uRed;
    gl_FragColor = vec4(${colour}, 1.);
}
`;

/** One colour all over, whose red is the slider's value. It starts as pure blue. */
export const swatch = {
  "swatch.glib": "Vertex swatch.vert\nFragment swatch.frag\nProgram Swatch uRed <0 0 1>\nQuadXY 0 1\n",
  "swatch.vert": "void main() { gl_Position = vec4(gl_Vertex.xy, 0., 1.); }\n",
  "swatch.frag": plainShader("uRed, 0., 1."),
};

export const scratchPath = (name: string): string => test.info().outputPath(name);

export function writeFile(name: string, content: string | Uint8Array): string {
  const path = scratchPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function writeFolder(name: string, files: Files): string {
  mkdirSync(scratchPath(name), { recursive: true });
  for (const [path, content] of Object.entries(files)) writeFile(`${name}/${path}`, content);
  return scratchPath(name);
}

export const asBuffers = (files: Record<string, string | Uint8Array>): Record<string, Buffer> =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));

export const writeZip = (name: string, files: Files): string => writeFile(name, zipSync(asBuffers(files)));
export const readZip = (zip: Buffer): Record<string, Buffer> => asBuffers(unzipSync(zip));

export function glibview(...words: string[]): string {
  const env = { ...process.env, GLIBVIEW_TEMPLATE: pagePath };
  return String(execFileSync(process.env.GLIBVIEW ?? inRepository("build/glibview"), words, { stdio: "pipe", env }));
}

/** Returns the address of the page that `glibview export` makes. */
export function exported(scene: string, ...options: string[]): string {
  glibview("export", scene, "-o", scratchPath("exported.html"), ...options);
  return urlOf(scratchPath("exported.html"));
}
