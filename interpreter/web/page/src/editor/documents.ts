// One CodeMirror for all of a project's text files, each with its own undo, cursor and problems.

import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type StateEffect, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Place, Problem } from "../../program";
import type { Project } from "../work/project";
import { diagnosticOf, offsetOf } from "./places";
import { editorSetup } from "./setup";
import { readText, writeText, type TextFile } from "./text_file";

interface Document {
  path: string;
  state: EditorState;
  /** The file as it last came from outside the editor. */
  original: TextFile & { bytes: Uint8Array };
  /** The bytes that `state` stands for. */
  bytes: Uint8Array;
  scroll?: StateEffect<unknown>;
}

/** Finds the smallest range that differs, so that the cursor and the scroll position stay where they are. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

export class Documents {
  readonly view = new EditorView();
  private readonly documents = new Map<string, Document>();
  private shown?: Document;
  private problems: Problem[] = [];

  constructor(
    private readonly project: Project,
    private readonly openPlace: (place: Place) => void,
  ) {}

  /** Returns how the file is written, or nothing if it isn't text. */
  show(path: string): TextFile | undefined {
    const document = this.documentOf(path);
    if (document !== this.shown) {
      if (this.shown) this.shown.scroll = this.view.scrollSnapshot();
      this.shown = document;
      if (!document) return undefined;
      this.view.setState(document.state);
      this.view.dispatch({ effects: document.scroll ?? EditorView.scrollIntoView(0, { y: "end" }) });
    }
    if (!document) return undefined;
    const { original, bytes } = document;
    return bytes === original.bytes ? original : { ...original, encoding: "UTF-8" };
  }

  goTo(line: number, column: number): void {
    if (!this.shown) return;
    const anchor = offsetOf(this.view.state.doc, line, column);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  mark(problems: Problem[]): void {
    this.problems = problems;
    for (const document of this.documents.values()) this.markProblems(document);
  }

  private markProblems(document: Document): void {
    const own = this.problems.filter(({ where }) => where.file === document.path);
    const diagnostics = own.map((problem) => diagnosticOf(document.state.doc, problem, this.openPlace));
    this.apply(document, setDiagnostics(document.state, diagnostics));
  }

  private apply(document: Document, change: TransactionSpec): void {
    if (document === this.shown) this.view.dispatch(change);
    else document.state = document.state.update(change).state;
  }

  /** Returns a file's document, updated to the project's text. Undo can take that update back. */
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
    const changes = difference(known.state.doc.toString(), file.text);
    this.apply(known, { changes, annotations: isolateHistory.of("full") });
    return known;
  }

  private create(path: string, original: Document["original"]): Document {
    const follow = EditorView.updateListener.of(({ state, docChanged }) => {
      document.state = state;
      if (docChanged) this.store(document);
    });
    const state = EditorState.create({ doc: original.text, extensions: [editorSetup(path, original.text), follow] });
    const document: Document = { path, state, original, bytes: original.bytes };
    this.documents.set(path, document);
    this.markProblems(document);
    return document;
  }

  private store(document: Document): void {
    const text = document.state.doc.toString();
    // Edits that are all undone give back the very bytes.
    document.bytes = text === document.original.text ? document.original.bytes : writeText(text, document.original);
    this.project.write(document.path, document.bytes);
  }
}
