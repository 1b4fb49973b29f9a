// Colours and completions for a .glib. What it means, and what is wrong with it, is for the program to say.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { words } from "./words";

const commands = new Set(
  words.commands.flatMap(({ name, aliases }) => [name, ...aliases]).map((name) => name.toLowerCase()),
);

function completeCommand(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word || (word.text.length < 2 && !context.explicit)) return null;
  const line = context.state.doc.lineAt(word.from);
  const continues = line.number > 1 && /\\\s*$/.test(context.state.doc.line(line.number - 1).text);
  if (continues || !/^\s*(#\+\s*)?$/.test(line.text.slice(0, word.from - line.from))) return null;
  return {
    from: word.from,
    options: words.commands.map(({ name, usage }) => ({ label: name, detail: usage })),
    validFor: /^\w*$/,
  };
}

export const glibLanguage = StreamLanguage.define({
  name: "glib",
  startState: () => ({ inCommand: false, continued: false }),
  blankLine(state) {
    state.continued = false;
  },
  token(stream, state) {
    if (stream.sol()) {
      // A line that is commented out doesn't end a command.
      if (stream.match(/^\s*(#(?!\+)|\/\/).*/)) return "comment";
      state.inCommand = state.continued;
      state.continued = false;
      if (stream.match(/^\s*#\+/)) return "meta";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^(#|\/\/).*/)) return "comment";
    if (stream.match(/^\\(?=\s*($|#|\/\/))/)) {
      state.continued = true;
      return "punctuation";
    }
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (stream.match(/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?f?(?![\w.])/i)) return "number";
    if (stream.match(/^[<>{}[\](),;]/)) return "punctuation";
    if (!stream.match(/^(?:[^\s<>{}[\](),;#"\\]|\\(?=\S))+/)) stream.next();
    if (state.inCommand) return /\.[a-z]\w*$/i.test(stream.current()) ? "string" : "variableName";
    state.inCommand = true;
    return commands.has(stream.current().toLowerCase()) ? "keyword" : null;
  },
  languageData: { commentTokens: { line: "#" }, autocomplete: completeCommand },
});
