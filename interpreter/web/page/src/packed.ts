// What the build packed into this page.

import { blockNames, blockText, pageText, type BlockName, type Parts } from "./template";

export interface Example {
  name: string;
  description: string;
  /** A data: URL. */
  picture: string;
  files: string[];
}

export interface Catalog {
  examples: Example[];
  /** By extension, with `@NAME@` for the scene's name. */
  starter: Record<string, string>;
}

export interface Credit {
  name: string;
  licence: string;
}

function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error("this file is incomplete; download it again");
  return element;
}

const block = (name: BlockName): string => part(name).textContent;

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

function toBase64(bytes: Uint8Array): string {
  const step = 3 * 4096; // Few enough to be arguments, and whole groups of three.
  let text = "";
  for (let at = 0; at < bytes.length; at += step) text += btoa(String.fromCharCode(...bytes.subarray(at, at + step)));
  return text;
}

export const packedIcon = (): string => part("icon").getAttribute("href") ?? "";
export const packedCatalog = (): Catalog => JSON.parse(block("catalog")) as Catalog;
export const packedCredits = (): Credit[] => JSON.parse(block("credits")) as Credit[];
export const packedExamples = (): Uint8Array => fromBase64(block("examples"));

/** The zip of an exported page. */
export function packedScene(): Uint8Array | undefined {
  const text = block("scene").trim();
  return text ? fromBase64(text) : undefined;
}

export function packedWasm(): Response {
  const unpacked = new Blob([fromBase64(block("wasm"))]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/** The pieces of a Worker's script. */
export const packedWorkerScript = (): string[] => [block("program"), "\n;", block("worker")];

/** This page as it was built, with `scene` in it. It takes nothing that an extension or a host has added. */
export function exportedPage(scene: Uint8Array): string {
  const blocks = Object.fromEntries(blockNames.map((name) => [name, block(name)])) as Parts["blocks"];
  return pageText({
    policy: part("policy").getAttribute("content") ?? "",
    icon: packedIcon(),
    style: part("style").textContent,
    blocks: { ...blocks, scene: toBase64(scene) },
  });
}

/** The zip in the text of another exported page, which is never parsed or run. */
export function sceneOfPage(page: string): Uint8Array | undefined {
  const found = new RegExp(blockText("scene", "([A-Za-z0-9+/=\\s]+)")).exec(page)?.[1];
  return found === undefined ? undefined : fromBase64(found);
}
