// The script of the language server's thread. program.js comes before it.

import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import type { Packet } from "../../../page/program";
import { blockText } from "../../../page/src/template";

const page = readFileSync(workerData as string, "latin1");
const packed = new RegExp(blockText("wasm", "([^<]+)")).exec(page)?.[1] ?? "";
const module = new WebAssembly.Module(gunzipSync(Buffer.from(packed, "base64")));

void createGlibview({ instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)) }).then(
  (program) => parentPort?.on("message", (packet: Packet) => parentPort?.postMessage(program.answer(packet))),
);
