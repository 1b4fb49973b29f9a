// From the program's lines and columns, which count code points, to CodeMirror's offsets.

import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Place, Problem } from "../../program";
import { element } from "../view/dom";
import { codeButton, relatedLines } from "./problem_view";

export function offsetOf(text: Text, lineNumber: number, column: number): number {
  const line = text.line(Math.min(Math.max(lineNumber, 1), text.lines));
  const before = Array.from(line.text).slice(0, Math.max(column - 1, 0));
  return line.from + before.join("").length;
}

export function diagnosticOf(text: Text, problem: Problem, goTo: (place: Place) => void): Diagnostic {
  const { where, severity, message } = problem;
  const { line, column, endLine, endColumn } = where;
  return {
    from: offsetOf(text, line, column),
    to: offsetOf(text, endLine, endColumn),
    severity: severity === "note" ? "info" : severity,
    message,
    renderMessage: () => element("div", {}, message, " ", codeButton(problem), ...relatedLines(problem, goTo)),
  };
}
