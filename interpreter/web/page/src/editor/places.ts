// From the program's lines and columns, which count code points, to CodeMirror's offsets.

import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Problem } from "../../program";

export function offsetOf(text: Text, lineNumber: number, column: number): number {
  const line = text.line(Math.min(Math.max(lineNumber, 1), text.lines));
  const before = Array.from(line.text).slice(0, Math.max(column - 1, 0));
  return line.from + before.join("").length;
}

export function diagnosticOf(text: Text, { line, column, length, severity, message }: Problem): Diagnostic {
  return {
    from: offsetOf(text, line, column),
    to: offsetOf(text, line, column + length),
    severity: severity === "note" ? "info" : severity,
    message,
  };
}
