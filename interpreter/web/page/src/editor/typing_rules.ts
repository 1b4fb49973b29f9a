// What the editor does by itself as the user types: indentation, and turning lines into comments.

import { indentService } from "@codemirror/language";
import { EditorState, Prec, type Extension, type Line, type StateCommand } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** A line is indented like the one above it: one level more after an opening brace, and one less for a closing one. */
const indentByBraces = indentService.of((context, position) => {
  let above = context.lineAt(position, -1);
  const isNewLine = context.simulatedBreak === position;
  if (!isNewLine) above = { from: above.from, text: "" };
  while (!above.text.trim() && above.from > 0) above = context.lineAt(above.from - 1, -1);
  const opens = /\{\s*(\/\/.*)?$/.test(above.text);
  const closes = /^\s*\}/.test(context.textAfterPos(position));
  return Math.max(
    0,
    context.countColumn(above.text, Math.max(above.text.search(/\S/), 0)) + (+opens - +closes) * context.unit,
  );
});

export const glslRules: Extension = [
  indentByBraces,
  EditorState.languageData.of(() => [
    { commentTokens: { line: "//", block: { open: "/*", close: "*/" } }, indentOnInput: /^\s*\}$/ },
  ]),
];

/** A line that starts with "#+" is a command, which only glman takes for a comment. CodeMirror's own rule would too. */
const toggleGlibComment: StateCommand = ({ state, dispatch }) => {
  const lines = new Map<number, Line>();
  for (const { from, to } of state.selection.ranges) {
    const last = state.doc.lineAt(to > from ? to - 1 : to).number;
    for (let number = state.doc.lineAt(from).number; number <= last; number++)
      lines.set(number, state.doc.line(number));
  }
  const filled = [...lines.values()].filter(({ text }) => text.trim() || lines.size === 1);
  const indentOf = ({ text }: Line) => text.length - text.trimStart().length;
  const markerOf = ({ text }: Line) => /^\s*(#(?!\+) ?|\/\/ ?)/.exec(text)?.[1];
  const indent = Math.min(...filled.map(indentOf));
  const changes = state.changes(
    filled.every(markerOf)
      ? filled.map((line) => {
          const from = line.from + indentOf(line);
          return { from, to: from + (markerOf(line) ?? "").length };
        })
      : filled.map(({ from }) => ({ from: from + indent, insert: "# " })),
  );
  dispatch(state.update({ changes, selection: state.selection.map(changes, 1) }));
  return true;
};

export const glibRules: Extension = Prec.high(keymap.of([{ key: "Mod-/", run: toggleGlibComment }]));
