// Converts between the Language Server Protocol's places and the page's own.

import type { Text } from "@codemirror/state";
import type * as lsp from "vscode-languageserver-protocol";
import type { FixModel, Place, Problem } from "../../../program";
import { nameOf } from "../../work/paths";

export const rootUri = "file:///";

export const uriOf = (path: string): string =>
  // The server escapes these five as well, and the two must spell a file alike.
  `${rootUri}${path.split("/").map(encodeURIComponent).join("/")}`.replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );

export const pathOf = (uri: string): string => decodeURIComponent(uri.slice(rootUri.length));

/** Gives a file's present text, if it has any. */
export type Texts = (path: string) => Text | undefined;

/** The protocol counts UTF-16 units from 0, and a Place counts code points from 1. */
function placeOf(uri: string, { start, end }: lsp.Range, texts: Texts): Place {
  const file = pathOf(uri);
  const text = texts(file);
  const columnOf = ({ line, character }: lsp.Position) =>
    text && line < text.lines ? Array.from(text.line(line + 1).text.slice(0, character)).length + 1 : 1;
  const line = start.line + 1;
  return {
    file,
    label: `${nameOf(file)}:${line}`,
    line,
    column: columnOf(start),
    endLine: end.line + 1,
    endColumn: columnOf(end),
  };
}

/** A file that the edit creates needs no word of its own, since a Fix creates any file that it writes to. */
export function fixOf(title: string, edit: lsp.WorkspaceEdit | null | undefined, texts: Texts): FixModel {
  const edits = (edit?.documentChanges ?? []).flatMap((change) =>
    "edits" in change
      ? (change.edits as lsp.TextEdit[]).map(({ range, newText }) => ({
          where: placeOf(change.textDocument.uri, range, texts),
          text: newText,
        }))
      : [],
  );
  return { title, edits };
}

/** Of `actions`, the problem takes those that name it. */
export function problemOf(uri: string, diagnostic: lsp.Diagnostic, actions: lsp.CodeAction[], texts: Texts): Problem {
  const { range, code, severity, message, relatedInformation = [] } = diagnostic;
  const isThis = (other: lsp.Diagnostic) => JSON.stringify(other) === JSON.stringify(diagnostic);
  return {
    where: placeOf(uri, range, texts),
    code: String(code ?? ""),
    severity: severity === 1 ? "error" : severity === 2 ? "warning" : "note",
    message: typeof message === "string" ? message : "",
    excerpt: null,
    pixels: null,
    related: relatedInformation.map(({ location, message }) => ({
      where: placeOf(location.uri, location.range, texts),
      message,
      excerpt: null,
    })),
    fixes: actions
      .filter(({ diagnostics }) => diagnostics?.some(isThis))
      .map(({ title, edit }) => fixOf(title, edit, texts)),
  };
}
