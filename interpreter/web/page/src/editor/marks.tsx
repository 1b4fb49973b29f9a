// Problems, as marks in the text. They come from two places: the language server, as the user types, and the program,
// a little later, once it has drawn the scene. Either may be about text that has been edited since.

import type { Diagnostic } from "@codemirror/lint";
import { ChangeSet, type Text } from "@codemirror/state";
import { render } from "preact";
import type { FixModel, Place, Problem } from "../../program";
import type { Edit } from "../work/edits";
import { hunksBetween } from "../work/merge";
import type { Project } from "../work/project";
import { readText, writeText } from "../work/text_file";
import { textOf } from "./documents";
import { ProblemText } from "./problem_text";

/** Lines and columns count from 1, and columns count code points. */
export function offsetOf(text: Text, lineNumber: number, column: number): number {
  const line = text.line(Math.min(Math.max(lineNumber, 1), text.lines));
  const before = Array.from(line.text).slice(0, Math.max(column - 1, 0));
  return line.from + before.join("").length;
}

/** The project's files at one moment, which the lines and columns of that moment refer to. */
export class Version {
  private readonly files: ReadonlyMap<string, Uint8Array>;
  private readonly texts = new Map<string, { then: Text; since: ChangeSet; now?: Uint8Array }>();

  constructor(private readonly project: Project) {
    this.files = new Map(project.files);
  }

  /** Where a range of this version is in the present text. */
  locate({ file, line, column, endLine, endColumn }: Place): { from: number; to: number; isTouched: boolean } {
    const { then, since } = this.historyOf(file);
    const from = offsetOf(then, line, column);
    const to = Math.max(offsetOf(then, endLine, endColumn), from);
    const start = since.mapPos(from, 1);
    return { from: start, to: Math.max(since.mapPos(to, -1), start), isTouched: !!since.touchesRange(from, to) };
  }

  /** The edits that carry out a fix. There are none if the text that it would replace has been edited. */
  editsOf(fix: FixModel): Edit[] {
    const located = fix.edits.map(({ where, text }) => ({ ...this.locate(where), file: where.file, insert: text }));
    if (located.some(({ isTouched }) => isTouched)) return [];
    return [...new Set(located.map(({ file }) => file))].flatMap((path) => {
      const file = readText(this.project.files.get(path) ?? new Uint8Array());
      if (!file) return [];
      const changes = located.filter((edit) => edit.file === path);
      const text = ChangeSet.of(changes, file.text.length).apply(textOf(file)).toString();
      return this.project.editsFor(path, writeText(text, file));
    });
  }

  private historyOf(path: string): { then: Text; since: ChangeSet } {
    const now = this.project.files.get(path);
    const known = this.texts.get(path);
    if (known && known.now === now) return known;
    const [before, after] = [this.files.get(path), now].map((bytes) => bytes && readText(bytes));
    const then = textOf(before);
    const history = {
      then,
      since: ChangeSet.of(hunksBetween(before?.text ?? "", after?.text ?? ""), then.length),
      now,
    };
    this.texts.set(path, history);
    return history;
  }
}

export interface Report {
  problems: Problem[];
  version: Version;
}

export interface Mark {
  problem: Problem;
  version: Version;
  /** Offsets in the present text. */
  from: number;
  to: number;
}

/** The driver may give an error other words and another code than the language server does, but not another line. */
function isSameProblem(one: Mark, other: Mark, text: Text | undefined): boolean {
  const [{ where, code, severity }, second] = [one.problem, other.problem];
  if (where.file !== second.where.file || text?.lineAt(one.from).number !== text?.lineAt(other.from).number)
    return false;
  return code === second.code || (severity === "error" && second.severity === "error");
}

/** All the problems of both reports, each once. */
export function marksOf(typed: Report, drawn: Report, docOf: (path: string) => Text | undefined): Mark[] {
  const locate = ({ problems, version }: Report) =>
    problems.map((problem): Mark => ({ problem, version, ...version.locate(problem.where) }));
  const first = locate(typed);
  const isNew = (mark: Mark) => !first.some((other) => isSameProblem(mark, other, docOf(mark.problem.where.file)));
  return [...first, ...locate(drawn).filter(isNew)];
}

export interface MarkActions {
  showPlace(path: string, line: number, column: number): void;
  applyFix(fix: FixModel, version: Version): void;
}

export function diagnosticOf({ problem, version, from, to }: Mark, actions: MarkActions): Diagnostic {
  return {
    from,
    to,
    severity: problem.severity === "note" ? "info" : problem.severity,
    message: problem.message,
    actions: problem.fixes.map((fix) => ({ name: fix.title, apply: () => actions.applyFix(fix, version) })),
    renderMessage() {
      const holder = document.createElement("div");
      render(<ProblemText problem={problem} actions={actions} />, holder);
      return holder;
    },
  };
}
