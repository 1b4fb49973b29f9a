// How CodeMirror behaves in every file. It has no history of its own, since the project has one for all.

import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, openLintPanel } from "@codemirror/lint";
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
import { extensionOf, isGlib, isModel, isProgram } from "../work/paths";
import { theme } from "./theme";
import { glibRules, glslRules } from "./typing_rules";

/** Shaders go by many extensions, so all is GLSL but what is known not to be. */
export function languageOf(path: string): "glib" | "glsl" | undefined {
  if (isGlib(path)) return "glib";
  const isOther = [".txt", ".md", ".mtl", ".json", ".html", ".hpp", ".csv", ""].includes(extensionOf(path));
  return isOther || isModel(path) || isProgram(path) ? undefined : "glsl";
}

const common: Extension = [
  lintGutter(),
  lineNumbers(),
  EditorView.lineWrapping,
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  drawSelection(),
  indentOnInput(),
  bracketMatching(),
  search({ top: true }),
  autocompletion({ defaultKeymap: false, icons: false, filterStrict: true }),
  EditorState.allowMultipleSelections.of(true),
  keymap.of([
    // Enter always makes a line, so that an offer never changes what was typed.
    ...completionKeymap.filter(({ key }) => key !== "Enter"),
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
    ...defaultKeymap,
    ...searchKeymap,
    { key: "Mod-Shift-m", run: openLintPanel, preventDefault: true },
  ]),
  // CodeMirror's own way out lasts only two seconds, and is missed if Escape has closed a list of suggestions.
  EditorView.domEventObservers({
    keydown({ key }, view) {
      if (key !== "Shift") view.setTabFocusMode(key === "Escape");
    },
    blur: (_event, view) => view.setTabFocusMode(false),
  }),
  // A dropped file joins the work; CodeMirror would paste its text.
  EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") }),
  theme,
];

export function editorSetup(path: string, text: string): Extension {
  return [
    common,
    indentUnit.of(/^\t/m.test(text) ? "\t" : "    "),
    EditorView.contentAttributes.of({
      "aria-label": path,
      "aria-description": "Escape and then Tab leaves the editor",
      tabindex: "0",
    }),
    isGlib(path) ? glibRules : glslRules,
  ];
}
