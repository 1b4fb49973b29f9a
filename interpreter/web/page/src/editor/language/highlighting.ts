// Colours each word by what the language server says that it is. editor.css has a colour for each class.

import type { Extension, Range } from "@codemirror/state";
import { Decoration } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { annotator } from "./annotator";
import type { LanguageClient } from "./client";

export function highlighting(language: LanguageClient): Extension {
  const marks = new Map<string, Decoration>();
  const markOf = (type: number, modifiers: number): Decoration => {
    const { tokenTypes = [], tokenModifiers = [] } = language.legend ?? {};
    const names = [tokenTypes[type], ...tokenModifiers.filter((_, bit) => modifiers & (1 << bit))];
    const classes = names.map((name = "") => `token-${name}`).join(" ");
    // What is typed at a token's end takes its colour, until the server has seen it.
    const mark = marks.get(classes) ?? Decoration.mark({ class: classes, inclusiveEnd: true });
    marks.set(classes, mark);
    return mark;
  };

  return annotator(async ({ uri, view }) => {
    const { doc } = view.state;
    const { data } = await language.request<lsp.SemanticTokens>("textDocument/semanticTokens/full", {
      textDocument: { uri },
    });
    const ranges: Range<Decoration>[] = [];
    // Each token is five numbers, and its place is counted from the token before it.
    for (let at = 0, line = 1, column = 0; at < data.length; at += 5) {
      const [lines = 0, columns = 0, length = 0, type = 0, modifiers = 0] = data.slice(at, at + 5);
      line += lines;
      column = (lines > 0 ? 0 : column) + columns;
      const from = doc.line(line).from + column;
      ranges.push(markOf(type, modifiers).range(from, from + length));
    }
    return ranges;
  });
}
