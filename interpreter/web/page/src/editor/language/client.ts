// The editor knows neither of its two languages. It asks interpreter/language, which is the server of `glibview lsp`
// compiled to WebAssembly, and runs in a worker of its own so that typing never waits for it. @codemirror/lsp-client
// speaks the protocol, and gives hover, completion, signatures, definitions and references. This folder adds the rest.

import { hoverTooltips, LSPClient, serverCompletion, signatureHelp } from "@codemirror/lsp-client";
import type { Extension } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import type { FixModel } from "../../../program";
import { LanguageServer } from "../../viewer/language_server";
import { changesFiles } from "../../work/edits";
import { Observable } from "../../work/observable";
import type { Editor } from "../editor";
import { Version, type Report } from "../marks";
import { languageOf } from "../setup";
import { languageKeys, Offers } from "./commands";
import { highlighting } from "./highlighting";
import { fixOf, pathOf, problemOf, rootUri, uriOf, type Texts } from "./protocol";
import { ServedFiles } from "./served_files";
import { swatches } from "./swatches";

/** Problems are looked for once typing has paused for this long, so that half a word isn't marked. */
const debounceMs = 200;

const clientCapabilities: lsp.ClientCapabilities = {
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } },
  textDocument: {
    publishDiagnostics: { relatedInformation: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor"] } } },
  },
};

/** Its listeners are called when `report` changes. */
export class LanguageClient extends Observable {
  report: Report;
  readonly offers: Offers;
  private readonly client: LSPClient;
  /** The client makes this, from within its constructor. */
  private files!: ServedFiles;
  private readonly published = new Map<string, lsp.Diagnostic[]>();
  private readonly stopListening: () => void;
  private readonly texts: Texts = (path) => this.files.textOf(path);
  private server?: LanguageServer;
  private readonly waitingForStart: (() => void)[] = [];
  private timer = 0;
  /** Counts the changes, so that an answer about older text can be dropped. */
  private serial = 0;

  constructor(private readonly editor: Editor) {
    super();
    this.report = { problems: [], version: new Version(editor.project) };
    this.offers = new Offers(editor);
    this.client = new LSPClient({
      rootUri,
      // The server may have to be compiled first, on a slow phone.
      timeout: 120_000,
      workspace: (client) =>
        (this.files = new ServedFiles(client, editor, (path, bytes) => this.server?.writeFile(path, bytes))),
      notificationHandlers: {
        "textDocument/publishDiagnostics": (_client, { uri, diagnostics }: lsp.PublishDiagnosticsParams) => {
          this.published.set(uri, diagnostics);
          return true;
        },
      },
      extensions: [
        { clientCapabilities },
        serverCompletion({ override: true }),
        hoverTooltips(),
        signatureHelp(),
        highlighting(this),
        swatches(this),
        languageKeys(editor),
        this.offers.extension,
        // Fixes are asked for only in the file in front, so a change of file needs a new check.
        ViewPlugin.define(() => {
          this.scheduleCheck();
          return {};
        }),
      ],
    });
    this.stopListening = editor.project.listen(({ edits }) => {
      if (edits.some((edit) => changesFiles(edit) || (edit.kind === "details" && "scene" in edit.after)))
        this.scheduleCheck();
    });
  }

  get legend(): lsp.SemanticTokensLegend | undefined {
    return this.client.serverCapabilities?.semanticTokensProvider?.legend;
  }

  /** Starts the server, unless it is running. A reader who never opens the source never pays for it. */
  start(): void {
    if (this.server) return;
    this.server = new LanguageServer(() => {
      // The server has crashed. The next change starts another, since it may take away the cause.
      this.server = undefined;
      clearTimeout(this.timer);
      this.published.clear();
      this.client.disconnect();
    });
    this.client.connect(this.server);
    for (const resume of this.waitingForStart.splice(0)) resume();
    this.scheduleCheck();
  }

  close(): void {
    this.stopListening();
    clearTimeout(this.timer);
    this.server?.close();
  }

  extensionFor(path: string): Extension {
    const language = languageOf(path);
    return language ? this.client.plugin(uriOf(path), language) : [];
  }

  /** Asks about the files as they are now. If the server refuses, the error has its reason. */
  async request<Result>(method: string, parameters: object): Promise<Result> {
    if (!this.server) await new Promise<void>((resolve) => this.waitingForStart.push(resolve));
    this.client.sync();
    try {
      return await this.client.request<object, Result>(method, parameters);
    } catch (error) {
      const { message } = error as { message: string };
      throw new Error(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`, { cause: error });
    }
  }

  /** Makes a request whose answer is a WorkspaceEdit. `version` is what the fix is to be applied to. */
  async requestFix(title: string, method: string, parameters: object): Promise<{ fix: FixModel; version: Version }> {
    this.start();
    const [version, texts] = [new Version(this.editor.project), this.frozenTexts()];
    return { fix: fixOf(title, await this.request<lsp.WorkspaceEdit | null>(method, parameters), texts), version };
  }

  /** The files that these texts name, whether they exist or not. */
  async namedFiles(paths: string[]): Promise<string[]> {
    this.start();
    const linksOf = (path: string) =>
      this.request<lsp.DocumentLink[]>("textDocument/documentLink", { textDocument: { uri: uriOf(path) } });
    const links = await Promise.all(paths.filter((path) => this.files.textOf(path) && languageOf(path)).map(linksOf));
    return links.flat().flatMap(({ target }) => (target ? pathOf(target) : []));
  }

  /** The fixes and other actions for a range of a file. */
  async actionsAt(path: string, range: lsp.Range): Promise<{ fix: FixModel; version: Version }[]> {
    const [version, texts] = [new Version(this.editor.project), this.frozenTexts()];
    const actions = await this.codeActions(path, range);
    return actions.map(({ title, edit }) => ({ fix: fixOf(title, edit, texts), version }));
  }

  /** The texts as they are now, however they may change before an answer comes. */
  private frozenTexts(): Texts {
    this.client.sync();
    const texts = new Map(this.files.files.map(({ uri, doc }) => [uri, doc]));
    return (path) => texts.get(uriOf(path));
  }

  private codeActions(path: string, range: lsp.Range, only?: string[]): Promise<lsp.CodeAction[]> {
    const parameters = { textDocument: { uri: uriOf(path) }, range, context: { diagnostics: [], only } };
    return this.request("textDocument/codeAction", parameters);
  }

  private scheduleCheck(): void {
    this.serial++;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.check(), debounceMs);
  }

  private async check(): Promise<void> {
    const { path, project, isShown } = this.editor;
    if (!this.server) {
      if (isShown) this.start();
      return;
    }
    const serial = this.serial;
    this.client.sync();
    const { scene } = project.details;
    this.client.notification("glibview/didChangeActiveScene", { uri: scene ? uriOf(scene) : null });
    // The server publishes the problems of the newest text before it answers this request, even if it refuses it.
    const whole = { start: { line: 0, character: 0 }, end: { line: 1e9, character: 0 } };
    const actions = await this.codeActions(path, whole, ["quickfix"]).catch(() => []);
    if (serial !== this.serial) return;
    const problems = [...this.published].flatMap(([uri, diagnostics]) =>
      diagnostics.map((diagnostic) => problemOf(uri, diagnostic, uri === uriOf(path) ? actions : [], this.texts)),
    );
    this.report = { problems, version: new Version(project) };
    this.emit();
  }
}
