import type { Program } from "../../program";
import { packedWasm } from "../packed";

let wasm: Promise<ArrayBuffer> | undefined;

/** Each has its own memory and files, so nothing of one scene, or of a crash, reaches the next. */
export async function newProgram(onAbort?: (reason: unknown) => void): Promise<Program> {
  if (!("WebAssembly" in window && "DecompressionStream" in window))
    throw new Error("This browser is too old for glibview, or has WebAssembly off. Use a recent Chrome or Firefox.");
  wasm ??= packedWasm();
  return createGlibview({ wasmBinary: await wasm, ...(onAbort && { onAbort }) });
}
