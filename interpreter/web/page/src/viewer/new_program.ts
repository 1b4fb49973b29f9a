import type { Program } from "../../program";
import { packedWasm } from "../packed";

let wasm: Promise<ArrayBuffer> | undefined;

/**
 * Makes an instance of the program. Each has its own memory and files, so nothing of one scene, or of a crash, reaches
 * the next.
 */
export async function newProgram(onAbort?: (reason: unknown) => void): Promise<Program> {
  if (!("WebAssembly" in window && "DecompressionStream" in window))
    throw new Error("This browser is too old for glibview, or has WebAssembly off. Use a recent Chrome or Firefox.");
  wasm ??= packedWasm();
  return createGlibview({ wasmBinary: await wasm, ...(onAbort && { onAbort }) });
}

/** Whether this was thrown out of the middle of a program, which is then of no more use. */
export function isTrap(error: unknown): boolean {
  if (error instanceof Error) return error.stack?.includes("wasm-function") ?? false;
  return Object.prototype.toString.call(error) === "[object WebAssembly.Exception]";
}
