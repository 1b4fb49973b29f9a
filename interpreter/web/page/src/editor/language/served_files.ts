// Keeps the language server's copy of a project up to date. The server has every file, as if on a disk, and the one in
// front is also open as a document.

import { LSPPlugin, Workspace, type LSPClient, type WorkspaceFile } from "@codemirror/lsp-client";
import { ChangeSet, type Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { hunksBetween } from "../../work/merge";
import { isModel } from "../../work/paths";
import { readText } from "../../work/text_file";
import { textOf } from "../documents";
import type { Editor } from "../editor";
import { languageOf } from "../setup";
import { pathOf, uriOf } from "./protocol";

/** With no bytes, the file is removed. */
export type WriteFile = (path: string, bytes: Uint8Array | undefined) => void;

/** The server needs only the name of a model or a texture, so a large file is given to it empty. */
const maxServedBytes = 1 << 20;

export class ServedFiles extends Workspace {
  private readonly served = new Map<string, { bytes: Uint8Array; file?: WorkspaceFile }>();
  private open?: WorkspaceFile;

  constructor(
    client: LSPClient,
    private readonly editor: Editor,
    private readonly write: WriteFile,
  ) {
    super(client);
  }

  get files(): WorkspaceFile[] {
    const closed = [...this.served.values()].flatMap(({ file }) => (file && file.uri !== this.open?.uri ? file : []));
    return this.open ? [this.open, ...closed] : closed;
  }

  /** The file's text as the server has it. */
  textOf(path: string): Text | undefined {
    return this.getFile(uriOf(path))?.doc;
  }

  syncFiles(): ReturnType<Workspace["syncFiles"]> {
    if (!this.client.connected) return [];
    this.writeChangedFiles();
    const { open } = this;
    const text = open?.getView()?.state.doc;
    if (!open || !text || text === open.doc) return [];
    const prevDoc = open.doc;
    const changes = ChangeSet.of(hunksBetween(prevDoc.toString(), text.toString()), prevDoc.length);
    this.plugin()?.clear();
    open.doc = text;
    open.version++;
    return [{ file: open, prevDoc, changes }];
  }

  openFile(uri: string, languageId: string, view: EditorView): void {
    if (this.open) this.closeFile(this.open.uri);
    this.open = { uri, languageId, version: 0, doc: view.state.doc, getView: () => view };
    this.client.didOpen(this.open);
  }

  closeFile(uri: string): void {
    if (this.open?.uri !== uri) return;
    this.open = undefined;
    this.client.didClose(uri);
  }

  /** A server that has just been started has nothing yet. */
  override connected(): void {
    this.served.clear();
    this.writeChangedFiles();
    if (this.open) this.client.didOpen(this.open);
  }

  override displayFile(uri: string): Promise<EditorView | null> {
    const path = pathOf(uri);
    this.editor.showPlace(path);
    return Promise.resolve(this.editor.docOf(path) ? this.editor.documents.view : null);
  }

  private plugin(): LSPPlugin | null {
    return LSPPlugin.get(this.editor.documents.view);
  }

  private writeChangedFiles(): void {
    const { files } = this.editor.project;
    for (const path of this.served.keys())
      if (!files.has(path) && this.served.delete(path)) this.write(path, undefined);
    for (const [path, bytes] of files) {
      if (this.served.get(path)?.bytes === bytes) continue;
      const isNeeded = bytes.length <= maxServedBytes && !isModel(path);
      const text = isNeeded ? readText(bytes) : undefined;
      const languageId = languageOf(path) ?? "";
      const file = text && { uri: uriOf(path), languageId, version: 0, doc: textOf(text), getView: () => null };
      this.served.set(path, { bytes, file });
      this.write(path, text ? bytes : new Uint8Array());
    }
  }
}
