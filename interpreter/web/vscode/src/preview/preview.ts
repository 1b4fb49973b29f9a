// The extension's side of the preview. The program runs in the panel's page (src/webview), since only a page has WebGL.
// This side gives it files, and does what a page can't: it edits documents, lists problems, and saves pictures.

import { commands, Disposable, EventEmitter, Uri, window, workspace } from "vscode";
import type { ExtensionContext, WebviewPanel } from "vscode";
import { extensionOf, nameOf } from "../../../page/src/work/paths";
import type { Language } from "../language/language";
import type { FromPreview, ToPreview } from "../messages";
import { Mirror } from "../mirror";
import { documentAt, pathOf, uriOf } from "../paths";
import { createFiles, editOf, exists, replaceText, showDocument, showPlace } from "./documents";
import { DrawingProblems } from "./drawing_problems";

export const previewType = "glibview.preview";

/** The program has its own limits on a model and a texture, and its own message for each. */
const maxPreviewBytes = 1 << 30;

const valuesKey = (scene: string) => `values:${scene}`;

export class Preview {
  private readonly received = new EventEmitter<FromPreview>();
  readonly onDidReceive = this.received.event;
  private readonly problems: DrawingProblems;
  /** There is none until the page is ready. */
  private mirror?: Mirror;
  /** The messages that wait until the page has its first scene. It is unset after that. */
  private waiting?: ToPreview[] = [];
  private revision = 0;

  constructor(
    readonly panel: WebviewPanel,
    private scene: string,
    private readonly context: ExtensionContext,
    private readonly language: Language,
  ) {
    this.problems = new DrawingProblems(language);
    const subscriptions = Disposable.from(
      this.problems,
      panel.webview.onDidReceiveMessage((message: FromPreview) => {
        this.received.fire(message);
        this.receive(message).catch((error: unknown) =>
          window.showErrorMessage(`glibview: ${(error as Error).message}`),
        );
      }),
      workspace.onDidRenameFiles(({ files }) => {
        const moved = files.find(({ oldUri }) => pathOf(oldUri) === this.scene);
        if (moved) void this.open(moved.newUri);
      }),
    );
    panel.onDidDispose(() => {
      subscriptions.dispose();
      this.mirror?.dispose();
      this.mirror = undefined;
      language.setActiveScene(undefined);
    });
    this.setScene(scene);
    panel.webview.options = { enableScripts: true, localResourceRoots: [] };
    void workspace.fs
      .readFile(Uri.joinPath(context.extensionUri, "preview.html"))
      .then((page) => (panel.webview.html = new TextDecoder().decode(page)));
  }

  async open(scene: Uri): Promise<void> {
    if (pathOf(scene) === this.scene) return;
    this.setScene(pathOf(scene));
    await this.sendScene();
  }

  post(message: ToPreview): void {
    if (this.waiting) this.waiting.push(message);
    else this.postNow(message);
  }

  private postNow(message: ToPreview): void {
    if (this.mirror) void this.panel.webview.postMessage(message);
  }

  private setScene(scene: string): void {
    this.scene = scene;
    this.panel.title = `Preview ${nameOf(scene)}`;
    this.language.setActiveScene(uriOf(scene));
  }

  private async sendScene(): Promise<void> {
    const { mirror, scene } = this;
    if (!mirror) return;
    await mirror.fetch({ paths: [scene], folders: [] });
    this.sendFiles(false);
    this.postNow({ type: "open", scene, values: this.context.workspaceState.get(valuesKey(scene), "") });
  }

  private sendFiles(isAnswer: boolean): void {
    if (!this.mirror) return;
    // The places and the fixes are those of the old text.
    if (this.mirror.hasChanges) this.problems.show([]);
    this.postNow({ type: "files", revision: ++this.revision, isAnswer, ...this.mirror.takeChanges() });
  }

  private async receive(message: FromPreview): Promise<void> {
    switch (message.type) {
      case "ready": // The page also starts again when its panel is moved to another window.
        this.mirror?.dispose();
        this.mirror = new Mirror(maxPreviewBytes, () => this.sendFiles(false));
        await this.sendScene();
        for (const waiting of this.waiting ?? []) this.postNow(waiting);
        this.waiting = undefined;
        break;
      case "lookups":
        await this.mirror?.fetch(message.lookups);
        this.sendFiles(true);
        break;
      case "problems":
        if (message.revision === this.revision) this.problems.show(message.problems);
        break;
      case "values":
        await this.context.workspaceState.update(valuesKey(message.scene), message.values || undefined);
        break;
      case "write":
        await this.write(message);
        break;
      case "sceneChanged":
        this.setScene(message.scene);
        break;
      case "download":
        await this.download(message.name, message.bytes);
        break;
      case "edit":
        await showPlace(message.path, message.line, message.column);
        break;
      case "fix":
        await workspace.applyEdit(editOf(message.fix));
        break;
      case "command":
        await commands.executeCommand(message.command);
    }
  }

  private async write({ revision, path, bytes }: FromPreview & { type: "write" }): Promise<void> {
    const uri = uriOf(path);
    try {
      if (path !== this.scene || !(documentAt(path) ?? (await exists(uri)))) {
        await createFiles([[uri, bytes]]);
        await showDocument(uri, undefined, true);
      } else if (revision === this.revision) {
        await replaceText(uri, bytes);
      } else {
        throw new Error("a file changed at the same moment");
      }
    } catch (error) {
      throw new Error(`${nameOf(path)} was not saved, since ${(error as Error).message}.`, { cause: error });
    } finally {
      // The page has taken its own bytes already, and must hear what has become of them.
      await this.mirror?.repeat(path);
      this.sendFiles(false);
    }
  }

  private async download(name: string, bytes: Uint8Array): Promise<void> {
    const scene = uriOf(this.scene);
    const target = await window.showSaveDialog({
      defaultUri: scene.scheme === "untitled" ? undefined : Uri.joinPath(scene, "..", name),
      filters: { [extensionOf(name).slice(1).toUpperCase()]: [extensionOf(name).slice(1)] },
    });
    if (!target) return;
    await workspace.fs.writeFile(target, bytes);
    void window.showInformationMessage(`Saved ${workspace.asRelativePath(target)}.`);
  }
}
