// The language features. VS Code's own client does the work, and this file adds the few requests that are glibview's own.

import { Disposable, EventEmitter, languages, Uri, workspace, type Diagnostic, type TextDocument } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { extensionOf } from "../../../page/src/work/paths";
import { languageIds, pathOf } from "../paths";
import { Connection } from "./connection";

const manualScheme = "glibview-manual";
const codePagesUri = `${manualScheme}:/codes`;

/** The manual's page on a kind of problem. */
export const codePageOf = (code: string): Uri => Uri.parse(`${codePagesUri}/${code}.md`);

export class Language implements Disposable {
  private readonly client: LanguageClient;
  private readonly problemsChanged = new EventEmitter<void>();
  readonly onDidChangeProblems = this.problemsChanged.event;
  private readonly subscriptions: Disposable;

  constructor(extensionFolder: string) {
    // Other schemes hold copies of the user's files, such as the old side of a diff.
    const schemes = new Set(["file", "untitled", ...(workspace.workspaceFolders ?? []).map(({ uri }) => uri.scheme)]);
    this.client = new LanguageClient("glibview", () => Promise.resolve(new Connection(extensionFolder).transports), {
      documentSelector: [...schemes].flatMap((scheme) => languageIds.map((language) => ({ scheme, language }))),
      initializationOptions: { codePagesUri },
      middleware: {
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          this.problemsChanged.fire();
        },
      },
    });
    this.subscriptions = Disposable.from(
      workspace.registerTextDocumentContentProvider(manualScheme, {
        provideTextDocumentContent: ({ path }) =>
          this.client.sendRequest<string | null>("glibview/explain", { code: /([^/]*)\.md$/.exec(path)?.[1] }),
      }),
      workspace.onDidOpenTextDocument((document) => void this.claimIfShader(document)),
    );
  }

  async start(): Promise<void> {
    await this.client.start();
    await Promise.all(workspace.textDocuments.map((document) => this.claimIfShader(document)));
  }

  dispose(): void {
    this.subscriptions.dispose();
    void this.client.dispose();
  }

  problemsOf(uri: Uri): readonly Diagnostic[] {
    return this.client.diagnostics?.get(uri) ?? [];
  }

  /** The scene that uses a file. A scene is its own, and a shader may have none. */
  async sceneOf(uri: Uri): Promise<Uri | undefined> {
    const textDocument = { uri: uri.toString() };
    const scene = await this.client.sendRequest<string | null>("glibview/sceneOf", { textDocument });
    return scene === null ? undefined : Uri.parse(scene);
  }

  /** Has a shader that several scenes use read as this one uses it. */
  setActiveScene(scene: Uri | undefined): void {
    const isScene = scene && extensionOf(pathOf(scene)) === ".glib";
    void this.client.sendNotification("glibview/didChangeActiveScene", { uri: isScene ? scene.toString() : null });
  }

  /** A name that ends in ".fs" is F# to VS Code, and is left so unless a scene uses the file. */
  private async claimIfShader(document: TextDocument): Promise<void> {
    if (document.languageId === "fsharp" && (await this.sceneOf(document.uri)))
      await languages.setTextDocumentLanguage(document, "glsl");
  }
}
