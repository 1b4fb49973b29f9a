// What the user can ask of the language server at the cursor, by a key or from the Code menu.

import { closeReferencePanel, findReferences, jumpToDefinition, LSPPlugin } from "@codemirror/lsp-client";
import type { Extension } from "@codemirror/state";
import { activateHover, EditorView, keymap, ViewPlugin, type Command, type ViewUpdate } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { askName } from "../../view/dialogs";
import type { MenuEntry } from "../../view/menu";
import { Observable } from "../../work/observable";
import type { Editor } from "../editor";

/** The server is asked what it offers once the cursor has rested for this long. */
const restMs = 250;

/** The fixes and other actions at the cursor, such as "Add a slider for this". */
export class Offers extends Observable {
  list: MenuEntry[] = [];
  readonly extension: Extension;
  private timer = 0;

  constructor(private readonly editor: Editor) {
    super();
    this.extension = ViewPlugin.define((view) => {
      this.schedule(view);
      return {
        update: ({ docChanged, selectionSet }: ViewUpdate) => {
          if (docChanged || selectionSet) this.schedule(view);
        },
        destroy: () => this.cancel(),
      };
    });
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    if (this.list.length > 0) this.show([]);
  }

  private schedule(view: EditorView): void {
    this.cancel();
    const timer = window.setTimeout(() => {
      void this.find(view).then((list) => {
        if (timer === this.timer) this.show(list);
      });
    }, restMs);
    this.timer = timer;
  }

  private async find(view: EditorView): Promise<MenuEntry[]> {
    const { editor } = this;
    const start = LSPPlugin.get(view)?.toPosition(view.state.selection.main.head);
    const actions = start ? await editor.language.actionsAt(editor.path, { start, end: start }).catch(() => []) : [];
    return actions.map(({ fix, version }) => ({
      label: fix.title,
      run: () => {
        editor.applyFix(fix, version);
        view.focus();
      },
    }));
  }

  private show(list: MenuEntry[]): void {
    this.list = list;
    this.emit();
  }
}

/** Renames the name at the cursor in every file, as one step to undo. */
async function renameSymbol(editor: Editor, view: EditorView): Promise<void> {
  const plugin = LSPPlugin.get(view);
  if (!plugin) return;
  const { language } = editor;
  const place = () => ({
    textDocument: { uri: plugin.uri },
    position: plugin.toPosition(view.state.selection.main.head),
  });
  const range = await language.request<lsp.Range>("textDocument/prepareRename", place());
  const initial = view.state.sliceDoc(plugin.fromPosition(range.start), plugin.fromPosition(range.end));
  const newName = await askName({
    title: `Rename ${initial}`,
    hint: "It changes in every shader and scene that shares it.",
    verb: "Rename",
    initial,
    validate: (name) => (name ? "" : "Give a name."),
  });
  if (newName === undefined || newName === initial) return;
  const title = `Rename ${initial} to ${newName}`;
  const { fix, version } = await language.requestFix(title, "textDocument/rename", { ...place(), newName });
  editor.applyFix(fix, version);
}

const renameCommand =
  (editor: Editor): Command =>
  (view) => {
    void renameSymbol(editor, view);
    return true;
  };

const describe: Command = (view) => {
  const until = ({ docChanged, selection }: { docChanged: boolean; selection?: unknown }) => docChanged || !!selection;
  activateHover(view, view.state.selection.main.head, 1, { until });
  return true;
};

const commandsOf = (editor: Editor): { label: string; key: string; run: Command }[] => [
  { label: "Describe this", key: "F4", run: describe },
  { label: "Go to definition", key: "F12", run: jumpToDefinition },
  { label: "Find references", key: "Shift-F12", run: findReferences },
  { label: "Rename everywhere", key: "F2", run: renameCommand(editor) },
];

export function languageKeys(editor: Editor): Extension {
  return keymap.of([
    ...commandsOf(editor).map(({ key, run }) => ({ key, run, preventDefault: true })),
    { key: "Escape", run: closeReferencePanel },
  ]);
}

export function codeMenuEntries(editor: Editor): MenuEntry[] {
  const { view } = editor.documents;
  const commands = [...commandsOf(editor), { label: "Next problem", key: "F8", run: () => editor.goToProblem(1) }];
  return [
    ...editor.language.offers.list,
    ...commands.map(({ label, key, run }, index) => ({
      label,
      shortcut: key.replace("-", "+"),
      startsGroup: index === 0,
      run: () => {
        view.focus();
        run(view);
      },
    })),
  ];
}
