// glibview in VS Code. The extension holds no rule about scenes or shaders. It carries the WebAssembly program of
// glibview.html, and runs it twice:
//
//     language/   in a thread of the extension, as a language server, with no WebGL
//     preview/    in a panel's page (webview/), where it draws the scene and debugs a pixel (debugging.ts)
//
// Both get the user's files from a Mirror (mirror.ts). The extension has no settings, starts no other program, and
// makes no network request.

import { commands, Uri, type ExtensionContext } from "vscode";
import type { Action } from "../../page/program";
import { debugPixel, registerDebugger } from "./debugging";
import { Language } from "./language/language";
import { newScene } from "./new_scene";
import { Previews } from "./preview/previews";

export async function activate(context: ExtensionContext): Promise<void> {
  const language = new Language(context.extensionPath);
  const previews = new Previews(context, language);
  const runInPreview = (action: Action) => async () => (await previews.show())?.post({ type: "run", action });
  context.subscriptions.push(
    language,
    previews.registerSerializer(),
    registerDebugger(previews),
    commands.registerCommand("glibview.preview", (file?: Uri) => previews.show(file).then(() => undefined)),
    commands.registerCommand("glibview.debug", debugPixel),
    commands.registerCommand("glibview.hardcopy", runInPreview("hardcopy")),
    commands.registerCommand("glibview.export", runInPreview("exportPage")),
    commands.registerCommand("glibview.checkWork", runInPreview("checkWork")),
    commands.registerCommand("glibview.newScene", async () => {
      const scene = await newScene(Uri.joinPath(context.extensionUri, "starter"));
      if (scene) await previews.show(scene);
    }),
  );
  await language.start();
}
