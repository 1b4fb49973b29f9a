// The source of one project: which file is in front, its problems, and the commands that span files.

import { setDiagnostics } from "@codemirror/lint";
import type { Extension, Text, TransactionSpec } from "@codemirror/state";
import { activateHover, EditorView, keymap } from "@codemirror/view";
import type { FixModel, Problem } from "../../program";
import { announce } from "../view/notices";
import { changesFiles, type Edit } from "../work/edits";
import { hunksBetween } from "../work/merge";
import { Observable } from "../work/observable";
import { comparePaths, isGlib, pathError } from "../work/paths";
import type { Change, Project } from "../work/project";
import { Documents } from "./documents";
import { LanguageClient } from "./language/client";
import { diagnosticOf, marksOf, offsetOf, Version, type Mark, type Report } from "./marks";
import { editorSetup } from "./setup";

export class Editor extends Observable {
  readonly documents: Documents;
  readonly language: LanguageClient;
  isShown = false;
  /** The file in front. It may be one that the scene names but lacks. */
  path: string;
  marks: Mark[] = [];
  /** The scene's own file, and then the others that it reads, or names but lacks. */
  uses: string[] = [];
  private drawn: Report;
  private readonly extensions = new Set<(path: string) => Extension>();
  private readonly stopListening: () => void;
  /** The pane may be hidden when the focus is asked for, so the pane gives it once it is drawn. */
  private wantsFocus = false;

  constructor(
    readonly project: Project,
    firstPath: string,
  ) {
    super();
    this.path = firstPath;
    this.drawn = { problems: [], version: new Version(project) };
    const problemKeys = keymap.of([{ key: "F8", run: () => this.goToProblem(1), shift: () => this.goToProblem(-1) }]);
    this.documents = new Documents(project, (path, text) => [
      editorSetup(path, text),
      problemKeys,
      this.language.extensionFor(path),
      [...this.extensions].map((make) => make(path)),
    ]);
    this.language = new LanguageClient(this);
    this.language.listen(() => this.mark());
    this.stopListening = project.listen((change) => this.follow(change));
    this.showFile();
  }

  close(): void {
    this.stopListening();
    this.documents.view.destroy();
    this.language.close();
  }

  setShown(isShown: boolean): void {
    this.isShown = isShown;
    if (isShown) this.language.start();
    this.emit();
  }

  /** Lists the project's files, and the missing files that the scene names and that could be created. */
  paths(): string[] {
    const { files } = this.project;
    const used = this.uses.filter((path) => files.has(path) || !pathError(path, files.keys()));
    return [...new Set([...used, ...[...files.keys()].sort(comparePaths)])];
  }

  isUsed(path: string): boolean {
    return this.uses.length === 0 || this.uses.includes(path);
  }

  select(path: string | undefined): void {
    if (path === undefined || path === this.path || !this.paths().includes(path)) return;
    this.path = path;
    this.showFile();
  }

  /** Lines and columns count from 1, and columns count code points. Without a line, the cursor stays where it was. */
  showPlace(path: string, line?: number, column = 1, takesFocus = true): void {
    this.select(path);
    const text = this.docOf(path);
    if (text && line !== undefined) this.moveCursor(offsetOf(text, line, column));
    this.wantsFocus ||= takesFocus;
    this.setShown(true);
  }

  /** The pane calls this each time that it has been drawn. */
  takeFocus(): void {
    if (this.wantsFocus && this.docOf(this.path)) this.documents.view.focus();
    this.wantsFocus = false;
  }

  /** Adds an extension to each file's state, now and later. Returns a function that removes it. */
  addExtension(make: (path: string) => Extension): () => void {
    this.extensions.add(make);
    this.documents.reconfigure();
    return () => {
      this.extensions.delete(make);
      this.documents.reconfigure();
    };
  }

  dispatch(path: string, change: TransactionSpec): void {
    this.documents.dispatch(path, change);
  }

  docOf(path: string): Text | undefined {
    return this.documents.stateOf(path)?.doc;
  }

  showUses(uses: string[]): void {
    if (uses.join("\n") === this.uses.join("\n")) return;
    this.uses = uses;
    this.showFile();
  }

  /** Takes the problems that the program has found, in the files as they are now. */
  showProblems(problems: Problem[]): void {
    this.drawn = { problems, version: new Version(this.project) };
    this.mark();
  }

  /** Carries out a fix, in however many files, as one step to undo. */
  applyFix(fix: FixModel, version = this.drawn.version): void {
    const { project } = this;
    const edits = version.editsOf(fix);
    if (edits.length === 0) throw new Error("The text has changed since that was offered, so it was left as it is.");
    const newScene = edits.find((edit) => edit.kind === "create" && isGlib(edit.path));
    project.edit(newScene?.kind === "create" ? [...edits, project.detailsEdit({ scene: newScene.path })] : edits);
    announce(`Done: ${fix.title}`);
  }

  /** Runs an undo or a redo, and puts the cursor where it has changed the text. */
  reveal(travel: () => readonly Edit[]): void {
    const before = new Map(this.documents.texts());
    const paths = travel().flatMap((edit) => (edit.kind === "splice" || edit.kind === "create" ? [edit.path] : []));
    const hadFocus = this.documents.view.hasFocus;
    if (!paths.includes(this.path)) this.select(paths.find((path) => this.docOf(path)));
    const [then, now] = [before.get(this.path), this.docOf(this.path)];
    const last = then && now && paths.includes(this.path) && hunksBetween(then.toString(), now.toString()).at(-1);
    if (last) this.moveCursor(now.length - (then.length - last.to), "nearest");
    if (hadFocus) this.documents.view.focus();
  }

  /** Goes to the next problem or the one before, in whichever file it is. */
  goToProblem(direction: 1 | -1): boolean {
    const paths = this.paths().filter((path) => this.project.files.has(path));
    const cursor = this.documents.view.state.selection.main.from;
    const places = this.marks
      .map((mark) => ({
        mark,
        file: paths.indexOf(mark.problem.where.file),
        from: mark.version.locate(mark.problem.where).from,
      }))
      .filter(({ file }) => file >= 0)
      .sort((one, other) => direction * (one.file - other.file || one.from - other.from));
    const present = paths.indexOf(this.path);
    const next = places.find(({ file, from }) => direction * (file - present || from - cursor) > 0) ?? places[0];
    if (next) this.showMark(next.mark);
    else announce("There are no problems");
    return true;
  }

  private showMark({ problem, version }: Mark): void {
    this.showPlace(problem.where.file);
    announce(`${problem.severity} in ${problem.where.file}, line ${problem.where.line}: ${problem.message}`);
    if (this.path !== problem.where.file || !this.docOf(this.path)) return;
    const { from } = version.locate(problem.where);
    this.moveCursor(from);
    activateHover(this.documents.view, from, 1, { until: ({ docChanged, selection }) => docChanged || !!selection });
  }

  private moveCursor(anchor: number, y: "center" | "nearest" = "center"): void {
    this.documents.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y }) });
  }

  private follow({ edits }: Change): void {
    if (edits.length === 0) return;
    for (const edit of edits) {
      if (edit.kind !== "rename") continue;
      this.documents.move(edit.from, edit.to);
      this.uses = this.uses.map((path) => (path === edit.from ? edit.to : path));
      if (this.path === edit.from) this.path = edit.to;
    }
    if (edits.some(changesFiles)) this.documents.follow();
    this.showFile();
  }

  private showFile(): void {
    const { files, details } = this.project;
    if (!files.has(this.path) && !this.paths().includes(this.path))
      this.path = files.has(details.scene) ? details.scene : (this.paths()[0] ?? "");
    if (this.documents.show(this.path)) this.mark();
    else this.emit();
  }

  private mark(): void {
    this.marks = marksOf(this.language.report, this.drawn, (path) => this.docOf(path));
    const state = this.documents.stateOf(this.path);
    const own = this.marks
      .filter(({ problem }) => problem.where.file === this.path)
      .map((mark) => diagnosticOf(mark, this));
    if (state) this.dispatch(this.path, setDiagnostics(state, own));
    this.emit();
  }
}
