// Colours, indentation and completions for a shader.

import { ifNotIn, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { words } from "./words";

const keywords = new Set(
  `attribute break buffer case centroid const continue default discard do else flat for highp if in inout invariant
   layout lowp mediump noperspective out patch precise precision return sample smooth struct subroutine switch uniform
   varying while`.split(/\s+/),
);
const types =
  /^(void|bool|u?int|float|double|[biud]?vec[2-4]|d?mat[2-4](x[2-4])?|[iu]?(sampler|image)([123]D|Cube|Buffer)\w*)$/;
const functions = new Set(words.functions);

function kindOf(word: string): string {
  if (keywords.has(word)) return "keyword";
  if (types.test(word)) return "typeName";
  if (word === "true" || word === "false") return "number";
  return functions.has(word) || word.startsWith("gl_") ? "variableName.standard" : "variableName";
}

/** Offers the built-ins, and the names that are elsewhere in the file. */
function completeName(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/[\w.]*/);
  if (!word || !/^[a-z_]\w*$/i.test(word.text) || (word.text.length < 3 && !context.explicit)) return null;
  const elsewhere = `${context.state.sliceDoc(0, word.from)} ${context.state.sliceDoc(word.to)}`;
  const own = elsewhere.replace(/\/\/.*/g, "").match(/\b[a-z_]\w{2,}/gi) ?? [];
  const names = new Set([...own, ...keywords, ...words.functions, ...words.variables]);
  names.delete(word.text);
  return { from: word.from, options: [...names].map((label) => ({ label })), validFor: /^\w*$/ };
}

export const glslLanguage = StreamLanguage.define({
  name: "glsl",
  startState: () => ({ inComment: false, depth: 0 }),
  token(stream, state) {
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^#\s*\w*/)) return "meta";
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (stream.match(/^(0x[\da-f]+|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)(lf|[fu])?/i)) return "number";
    if (stream.match(/^\.?[a-z_]\w*/i)) return kindOf(stream.current());
    const mark = stream.next();
    if (mark === "{") state.depth++;
    if (mark === "}") state.depth = Math.max(0, state.depth - 1);
    return "punctuation";
  },
  indent: (state, textAfter, context) =>
    state.inComment ? null : Math.max(0, state.depth - (textAfter.startsWith("}") ? 1 : 0)) * context.unit,
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*\}$/,
    autocomplete: ifNotIn(["comment"], completeName),
  },
});
