// Packs the program, the page and the examples into FOLDER/glibview.html.
// usage: npm run build -- FOLDER     (which holds program.js and program.wasm)

import { build } from "esbuild";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { blockText, pageText } from "../src/template";
import { credits } from "./credits";
import { catalog, examplesZip } from "./examples";
import { pageFolder, repositoryText } from "./repository";
import { inlineScript, policyFor, withoutCommentOpeners } from "./scripts";

const mostBytes = 6_000_000;

const base64 = (bytes: Uint8Array | string): string => Buffer.from(bytes).toString("base64");
const json = (value: unknown): string => JSON.stringify(value).replaceAll("<", "\\u003c");

async function writePage(folder: string): Promise<void> {
  const bundle = await build({
    absWorkingDir: pageFolder,
    entryPoints: ["src/main.tsx", "src/viewer/worker.ts", "src/page.css"],
    outdir: folder,
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    target: ["es2022", "safari16.4"],
  });
  const output = (ending: string) => bundle.outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  const page = inlineScript(withoutCommentOpeners(output("main.js")));
  const program = inlineScript(readFileSync(join(folder, "program.js"), "utf8"));

  const text = pageText({
    policy: policyFor([program, page]),
    icon: `data:image/svg+xml;base64,${base64(repositoryText("packaging/glibview.svg"))}`,
    style: output(".css"),
    blocks: {
      scene: "",
      wasm: base64(gzipSync(readFileSync(join(folder, "program.wasm")), { level: 9 })),
      examples: base64(examplesZip()),
      catalog: json(catalog()),
      credits: json(credits(Object.keys(bundle.metafile.inputs))),
      worker: inlineScript(output("worker.js")),
      program,
      page,
    },
  });
  if (text.split(blockText("scene", "")).length !== 2) throw new Error("export needs exactly one place for a scene");
  const size = Buffer.byteLength(text);
  if (size > mostBytes) throw new Error(`the page has ${size} bytes, and may have ${mostBytes}`);

  const path = join(folder, "glibview.html");
  writeFileSync(`${path}.part`, text);
  renameSync(`${path}.part`, path);
  console.log(`${path}: ${(size / 1e6).toFixed(2)} MB`);
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("usage: npm run build -- FOLDER");
await writePage(resolve(folder));
