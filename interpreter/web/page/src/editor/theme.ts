// How CodeMirror looks. Every colour is a token of view/tokens.css, so that it follows the system's light or dark.

import { EditorView } from "@codemirror/view";

const rule = "1px solid var(--line)";

export const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--bar)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--code)" },
  ".cm-content": { padding: "var(--space-2) 0" },
  // The pane is narrow, so long lines wrap, and their rest hangs two tab stops in.
  ".cm-line": { textIndent: "-8ch", paddingLeft: "calc(8ch + 6px)" },
  ".cm-gutters": { color: "var(--dim)", backgroundColor: "var(--bar)", border: "none" },
  ".cm-activeLine, .cm-activeLineGutter": { backgroundColor: "var(--active-line)" },
  ".cm-activeLineGutter": { color: "var(--text)" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-selectionBackground": { background: "var(--field)" },
  "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "var(--selection)" },
  ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { backgroundColor: "var(--accent-tint)" },
  ".cm-gutter-lint": { width: "16px" },
  ".cm-lint-marker": { width: "10px", height: "10px", marginTop: "2px" },
  ".cm-lintRange-error": { backgroundColor: "var(--error-tint)" },

  ".cm-tooltip, .cm-panels": { color: "var(--text)", backgroundColor: "var(--raised)", font: "var(--plain)" },
  ".cm-panels-top": { borderBottom: rule },
  ".cm-panels-bottom": { borderTop: rule },
  ".cm-tooltip": {
    maxWidth: "min(38em, 96vw)",
    border: rule,
    borderRadius: "var(--radius)",
    boxShadow: "var(--shadow)",
  },
  ".cm-tooltip-hover": { maxHeight: "50vh", overflowY: "auto" },
  ".cm-tooltip-section:not(:first-child)": { borderTop: rule },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "var(--code)", borderRadius: "var(--radius)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--chosen)", color: "var(--on-fill)" },
  ".cm-completionDetail": { fontStyle: "normal", marginLeft: "2ch" },
  "li:not([aria-selected]) .cm-completionDetail": { color: "var(--dim)" },
  ".cm-diagnostic": { padding: "6px var(--space-3)" },
  ".cm-diagnosticAction": {
    margin: "var(--space-1) var(--space-2) 0 0",
    padding: "0 var(--space-3)",
    borderRadius: "var(--radius)",
    backgroundColor: "var(--chosen)",
    color: "var(--on-fill)",
    whiteSpace: "normal",
  },
  ".cm-button, .cm-textfield": { borderRadius: "var(--radius)", fontSize: "var(--size-small)" },
  ".cm-button, .cm-button:active": { background: "var(--field)", border: "1px solid transparent" },
  ".cm-textfield": { background: "var(--bar)", border: "1px solid var(--outline)" },
  ".cm-panel.cm-search [name=close], .cm-dialog-close": { width: "var(--target)", color: "var(--dim)" },

  ".cm-lsp-hover-tooltip, .cm-lsp-signature-tooltip, .cm-completionInfo": { padding: "6px var(--space-3)" },
  ".cm-lsp-documentation pre": { whiteSpace: "pre-wrap" },
  ".cm-lsp-completion-documentation": { padding: "0" },
  // It lies over the lines above the cursor, which a finger must still reach.
  ".cm-lsp-signature-tooltip": { overflowY: "auto", pointerEvents: "none" },
  ".cm-lsp-signature-multiple": { paddingLeft: "3em" },
  ".cm-lsp-signature-tooltip .cm-lsp-signature-num": { top: "9px", left: "6px", color: "var(--dim)" },
  ".cm-lsp-signature-tooltip .cm-lsp-signature, .cm-lsp-reference-panel": { font: "var(--code)" },
  ".cm-lsp-signature-tooltip .cm-lsp-documentation": { fontSize: "var(--size-small)" },
  ".cm-lsp-active-parameter": { color: "var(--accent)" },
  ".cm-lsp-reference-panel": { maxHeight: "30vh" },
  ".cm-lsp-reference-panel .cm-lsp-reference[aria-selected]": { backgroundColor: "var(--selection)" },
  ".cm-lsp-reference-panel .cm-lsp-reference-line": { opacity: "1", color: "var(--dim)" },
});
