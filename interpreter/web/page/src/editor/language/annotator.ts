// Decorations that come from the language server.

import { StateEffect, StateField, type Extension, type Range } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, type DecorationSet, type ViewUpdate } from "@codemirror/view";
import { LSPPlugin } from "@codemirror/lsp-client";

/** Asks the server about the document that `plugin` has. The decorations are for its text at the time of the call. */
type Annotate = (plugin: LSPPlugin) => Promise<Range<Decoration>[]>;

/**
 * Keeps a document's decorations up to date. One request is under way at a time. Until its answer comes, the old
 * decorations move with the text.
 */
export function annotator(annotate: Annotate): Extension {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { changes, effects }) => effects.find((effect) => effect.is(replace))?.value ?? old.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  const requester = ViewPlugin.define((view) => {
    let [isDue, isBusy, isDestroyed] = [true, false, false];
    const run = async () => {
      isBusy = true;
      // The view is in the middle of an update until then.
      await Promise.resolve();
      for (let plugin; isDue && !isDestroyed && (plugin = LSPPlugin.get(view));) {
        isDue = false;
        const { doc } = view.state;
        const ranges = await annotate(plugin).catch(() => undefined);
        if (ranges && doc === view.state.doc && view.state.field(field, false))
          view.dispatch({ effects: replace.of(Decoration.set(ranges, true)) });
      }
      isBusy = false;
    };
    void run();
    return {
      update({ docChanged }: ViewUpdate) {
        isDue ||= docChanged;
        if (isDue && !isBusy) void run();
      },
      destroy() {
        isDestroyed = true;
      },
    };
  });
  return [field, requester];
}
