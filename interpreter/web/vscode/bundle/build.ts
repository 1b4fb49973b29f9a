// Packs the extension into FOLDER/glibview.vsix, by way of FOLDER/vscode/.
// usage: npm run build -- FOLDER     (which holds program.js and glibview.html)

import { createVSIX } from "@vscode/vsce";
import { build, type BuildOptions } from "esbuild";
import { cpSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inRepository, pageFolder, repositoryText } from "../../page/bundle/repository";
import manifest from "../package.json";
import { ServerThread } from "../src/language/server_thread";
import { licences } from "./licences";
import { languageContributions, type Lexicon } from "./grammars";
import { previewPage } from "./preview_page";

const [argument] = process.argv.slice(2);
if (!argument) throw new Error("usage: npm run build -- FOLDER");
const folder = resolve(argument);
const staging = join(folder, "vscode");
const write = (name: string, text: string) => writeFileSync(join(staging, name), text);
const program = readFileSync(join(folder, "program.js"), "utf8");
const bundledFiles: string[] = [];

async function bundle(entry: string, options: BuildOptions): Promise<string> {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [inRepository(`interpreter/web/vscode/src/${entry}`)],
    // The preview's components and the page's must share one copy of Preact.
    tsconfig: join(pageFolder, "tsconfig.json"),
    nodePaths: [join(pageFolder, "node_modules")],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    metafile: true,
  });
  bundledFiles.push(...Object.keys(metafile.inputs));
  return outputFiles[0]?.text ?? "";
}

/** Asks the language server that has just been packed, which also shows that it runs. */
async function lexicons(): Promise<Record<string, Lexicon>> {
  const server = new ServerThread(staging);
  const messages = ["initialize", "glibview/lexicon"].map((method, id) => JSON.stringify({ id, method, params: {} }));
  const reply = await server.serve({ isFirst: true, removed: [], written: [], messages });
  server.stop();
  return (JSON.parse(reply.messages.at(-1) ?? "") as { result: Record<string, Lexicon> }).result;
}

rmSync(staging, { recursive: true, force: true });
mkdirSync(staging);
write("extension.cjs", await bundle("extension.ts", { platform: "node", external: ["vscode"] }));
write("server.cjs", `${program}\n;${await bundle("language/worker.ts", { platform: "node", format: "iife" })}`);
const parts = { program, script: await bundle("webview/main.tsx", {}), style: await bundle("webview/preview.css", {}) };
write("preview.html", previewPage(readFileSync(join(folder, "glibview.html"), "utf8"), parts));

const { files, ...languages } = languageContributions(await lexicons());
for (const [name, content] of files) write(name, JSON.stringify(content));
const version = /project\(glibview VERSION (\S+)/.exec(repositoryText("CMakeLists.txt"))?.[1];
const contributes = { ...manifest.contributes, ...languages };
const forDevelopment = { scripts: undefined, dependencies: undefined, devDependencies: undefined };
write("package.json", JSON.stringify({ ...manifest, ...forDevelopment, version, contributes }, null, 2));
write("LICENSE.txt", licences(bundledFiles));
write(".vscodeignore", "");
cpSync(inRepository("interpreter/web/vscode/README.md"), join(staging, "README.md"));
cpSync(inRepository("shaders/starter"), join(staging, "starter"), { recursive: true });

const packagePath = join(folder, "glibview.vsix");
await createVSIX({ cwd: staging, packagePath, dependencies: false, allowMissingRepository: true });
console.log(`${packagePath}: ${(statSync(packagePath).size / 1e6).toFixed(2)} MB`);
