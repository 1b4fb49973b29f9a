// How CodeMirror looks and behaves.

import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { extensionOf } from "../work/paths";
import { glibLanguage } from "./glib_language";
import { glslLanguage } from "./glsl_language";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.typeName, color: "#62d0c4" },
  { tag: tags.standard(tags.variableName), color: "#c9a7ff" },
  { tag: tags.number, color: "#f5b97f" },
  { tag: tags.string, color: "#9bd88f" },
  { tag: tags.meta, color: "#ee9fc6" },
  { tag: tags.comment, color: "#8a919d" },
  { tag: tags.punctuation, color: "#b4bac4" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--bar)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "var(--code)" },
    ".cm-content": { padding: "8px 0" },
    // The pane is narrow, so long lines wrap, and their rest hangs two tab stops in.
    ".cm-line": { textIndent: "-8ch", paddingLeft: "calc(8ch + 6px)" },
    ".cm-gutters": { color: "#7d8490", backgroundColor: "var(--bar)", border: "none" },
    ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "#ffffff09" },
    ".cm-activeLineGutter": { color: "var(--text)" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    ".cm-selectionBackground": { background: "var(--field)" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#2c63a680" },
    ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { backgroundColor: "#5aa9ff26" },
    ".cm-gutter-lint": { width: "16px" },
    ".cm-lint-marker": { width: "10px", height: "10px", marginTop: "2px" },
    ".cm-lintRange-error": { backgroundColor: "#ff7a7026" },
    ".cm-tooltip, .cm-panels": { color: "var(--text)", backgroundColor: "var(--raised)", font: "var(--plain)" },
    ".cm-tooltip": { border: "1px solid var(--hovered)", borderRadius: "6px", overflow: "hidden", maxWidth: "36em" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "var(--code)" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--chosen)" },
    ".cm-completionDetail": { fontStyle: "normal", opacity: "0.7" },
    ".cm-diagnostic": { padding: "6px 10px" },
    ".cm-button, .cm-textfield": { background: "var(--field)", border: "none", borderRadius: "4px", fontSize: "13px" },
  },
  { dark: true },
);

/** Shaders go by many extensions, so all is GLSL but what is known not to be. */
function languageOf(path: string): Extension {
  const extension = extensionOf(path);
  if (extension === ".glib") return glibLanguage;

  return [".txt", ".md", ".obj", ".mtl", ".json", ".html", ""].includes(extension) ? [] : glslLanguage;
}

export function editorSetup(path: string, text: string): Extension {
  return [
    lintGutter(),
    lineNumbers(),
    EditorView.lineWrapping,
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    drawSelection(),
    history(),
    indentOnInput(),
    bracketMatching(),
    search({ top: true }),
    autocompletion({ defaultKeymap: false, icons: false, filterStrict: true }),
    indentUnit.of(/^\t/m.test(text) ? "\t" : "    "),
    EditorState.allowMultipleSelections.of(true),
    keymap.of([
      // Enter always makes a line, so that an offer never changes what was typed.
      ...completionKeymap.filter(({ key }) => key !== "Enter"),
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...lintKeymap,
    ]),
    EditorView.contentAttributes.of({ "aria-label": `${path}. Escape and then Tab leaves the editor` }),
    // A dropped file joins the work; CodeMirror would paste its text.
    EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") }),
    languageOf(path),
    syntaxHighlighting(colours),
    theme,
  ];
}
