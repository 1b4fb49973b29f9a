// A small square before each colour that is written as numbers. Pressing it opens the browser's colour picker.

import { LSPPlugin } from "@codemirror/lsp-client";
import type { Extension } from "@codemirror/state";
import { Decoration, WidgetType, type EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { annotator } from "./annotator";
import type { LanguageClient } from "./client";

function hexOf({ red, green, blue }: lsp.Color): string {
  const byteOf = (channel: number) => Math.round(255 * Math.min(Math.max(channel, 0), 1));
  return `#${[red, green, blue].map((channel) => byteOf(channel).toString(16).padStart(2, "0")).join("")}`;
}

class Swatch extends WidgetType {
  constructor(
    private readonly language: LanguageClient,
    private readonly color: lsp.Color,
  ) {
    super();
  }

  override eq({ color }: Swatch): boolean {
    return hexOf(color) === hexOf(this.color) && color.alpha === this.color.alpha;
  }

  toDOM(view: EditorView): HTMLElement {
    // The numbers beside it are the keyboard's way to change the colour, so it is no stop for Tab.
    const properties = {
      type: "color",
      className: "swatch",
      value: hexOf(this.color),
      tabIndex: -1,
      title: "Colour",
      ariaLabel: "Colour",
    };
    const input = Object.assign(document.createElement("input"), properties);
    input.addEventListener("change", () => void this.recolor(view, view.posAtDOM(input), input.value));
    return input;
  }

  private async recolor(view: EditorView, offset: number, hex: string): Promise<void> {
    const plugin = LSPPlugin.get(view);
    if (!plugin) return;
    const { doc } = view.state;
    const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
    const start = plugin.toPosition(offset);
    const [chosen] = await this.language.request<lsp.ColorPresentation[]>("textDocument/colorPresentation", {
      textDocument: { uri: plugin.uri },
      color: { red, green, blue, alpha: this.color.alpha },
      range: { start, end: start },
    });
    if (!chosen?.textEdit || doc !== view.state.doc) return;
    const { range, newText } = chosen.textEdit;
    view.dispatch({ changes: { from: offset, to: plugin.fromPosition(range.end), insert: newText } });
  }
}

export function swatches(language: LanguageClient): Extension {
  return annotator(async (plugin) => {
    const { doc } = plugin.view.state;
    const textDocument = { uri: plugin.uri };
    const colors = await language.request<lsp.ColorInformation[]>("textDocument/documentColor", { textDocument });
    return colors.map(({ range, color }) =>
      Decoration.widget({ widget: new Swatch(language, color), side: -1 }).range(plugin.fromPosition(range.start, doc)),
    );
  });
}
