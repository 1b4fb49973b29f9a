// One CodeMirror for all of a project's text files, each with its own cursor. The project owns the text and its undo
// history. A document hands it what is typed, and follows every other change in place.

import { Annotation, Compartment, EditorState, Text } from "@codemirror/state";
import type { Extension, StateEffect, Transaction, TransactionSpec } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { hunksBetween } from "../work/merge";
import type { Project } from "../work/project";
import { readText, writeText, type TextFile } from "../work/text_file";

interface Document {
  path: string;
  state: EditorState;
  /** The file as it last came from outside the editor. */
  original: TextFile & { bytes: Uint8Array };
  /** The bytes that `state` stands for. */
  bytes: Uint8Array;
  scroll?: StateEffect<unknown>;
}

const fromProject = Annotation.define<true>();
const configuration = new Compartment();

export const textOf = (file: TextFile | undefined): Text => Text.of((file?.text ?? "").split("\n"));

/** Says whether a transaction types or erases as part of a run, which is one step to undo. */
function runOf(transaction: Transaction): "typing" | "erasing" | undefined {
  if (transaction.isUserEvent("input.type")) return "typing";
  return transaction.isUserEvent("delete.backward") || transaction.isUserEvent("delete.forward")
    ? "erasing"
    : undefined;
}

export class Documents {
  readonly view = new EditorView();
  private readonly documents = new Map<string, Document>();
  private shown?: Document;
  /** What the last keys did, unless the cursor has been moved since. */
  private run?: "typing" | "erasing";

  constructor(
    private readonly project: Project,
    private readonly extensionsFor: (path: string, text: string) => Extension,
  ) {}

  /** Returns how the file is written, or nothing if it isn't text. */
  fileOf(path: string): TextFile | undefined {
    const document = this.documentOf(path);
    if (!document) return undefined;
    const { original, bytes } = document;
    return bytes === original.bytes ? original : { ...original, encoding: "UTF-8" };
  }

  stateOf(path: string): EditorState | undefined {
    return this.documentOf(path)?.state;
  }

  /** The text of each file that has been looked at. */
  texts(): [string, Text][] {
    return [...this.documents].map(([path, { state }]) => [path, state.doc]);
  }

  /** Returns whether another file was in front before. */
  show(path: string): boolean {
    const document = this.documentOf(path);
    if (document === this.shown) return false;
    if (this.shown) this.shown.scroll = this.view.scrollSnapshot();
    this.shown = document;
    this.run = undefined;
    this.view.setState(document?.state ?? EditorState.create());
    if (document) this.view.dispatch({ effects: document.scroll ?? EditorView.scrollIntoView(0, { y: "end" }) });
    return true;
  }

  dispatch(path: string, change: TransactionSpec): void {
    const document = this.documentOf(path);
    if (document) this.apply(document, change);
  }

  /** Gives a renamed file's document its new path, so that it keeps its cursor. */
  move(from: string, to: string): void {
    const document = this.documents.get(from);
    if (!document) return;
    this.documents.delete(from);
    this.documents.set(to, Object.assign(document, { path: to }));
    this.configure(document);
  }

  /** Makes each document's extensions again. */
  reconfigure(): void {
    for (const document of this.documents.values()) this.configure(document);
  }

  /** Brings each document up to the project's text. */
  follow(): void {
    for (const path of [...this.documents.keys()]) this.documentOf(path);
  }

  private configure(document: Document): void {
    const extensions = this.extensionsFor(document.path, document.original.text);
    this.apply(document, { effects: configuration.reconfigure(extensions) });
  }

  private apply(document: Document, change: TransactionSpec): void {
    if (document === this.shown) this.view.dispatch(change);
    else document.state = document.state.update(change).state;
  }

  private documentOf(path: string): Document | undefined {
    const bytes = this.project.files.get(path);
    const known = this.documents.get(path);
    if (known && known.bytes === bytes) return known;
    const file = bytes && readText(bytes);
    if (!file) {
      this.documents.delete(path);
      return undefined;
    }
    if (!known) return this.create(path, { ...file, bytes });
    known.original = { ...file, bytes };
    known.bytes = bytes;
    // Only what differs is replaced, so the cursor and the scroll position stay where they are.
    const changes = hunksBetween(known.state.doc.toString(), file.text);
    if (changes.length > 0) this.apply(known, { changes, annotations: fromProject.of(true) });
    return known;
  }

  private create(path: string, original: Document["original"]): Document {
    const follow = EditorView.updateListener.of((update) => this.update(document, update));
    const extensions = [follow, configuration.of(this.extensionsFor(path, original.text))];
    const state = EditorState.create({ doc: original.text, extensions });
    const document: Document = { path, state, original, bytes: original.bytes };
    this.documents.set(path, document);
    return document;
  }

  private update(document: Document, { state, transactions }: ViewUpdate): void {
    document.state = state;
    const own = transactions.filter((transaction) => !transaction.annotation(fromProject));
    const edit = own.find(({ docChanged }) => docChanged);
    if (!edit) {
      if (own.some(({ selection }) => selection)) this.run = undefined;
      return;
    }
    const text = state.doc.toString();
    // Text that is typed back to what it was gives back the very bytes.
    const bytes = text === document.original.text ? document.original.bytes : writeText(text, document.original);
    const run = runOf(edit);
    const continues = run !== undefined && run === this.run && edit.startState.selection.main.empty;
    this.run = run;
    document.bytes = bytes;
    this.project.type(document.path, bytes, continues);
  }
}
