// A CodeMirror extension that shows one run of a shader in its source: each line's values stand at its end, and the
// lines that didn't run are dimmed. decorationsOf() is the one place that turns the model into marks on the text.

import { Prec, type Extension, type Range, type Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, ViewPlugin, WidgetType, type ViewUpdate } from "@codemirror/view";
import { render } from "preact";
import type { ListedFile, ListedLine } from "../../../program";
import { announce } from "../../view/notices";
import type { Viewer } from "../../viewer/viewer";
import { ValueButton } from "./value_button";

const skippedLine = Decoration.line({ class: "skipped-line" });
const currentLine = Decoration.line({ class: "current-line", attributes: { "aria-current": "step" } });
const costlyLine = (share: number) =>
  Decoration.line({ class: "costly-line", attributes: { style: `--share: ${100 * share}%` } });
const skippedText = "didn't run";

class LineEnd extends WidgetType {
  constructor(
    private readonly line: ListedLine,
    private readonly viewer: Viewer,
  ) {
    super();
  }

  override eq(other: LineEnd): boolean {
    return JSON.stringify(other.line) === JSON.stringify(this.line);
  }

  override toDOM(): HTMLElement {
    const element = Object.assign(document.createElement("span"), { className: "line-end" });
    this.updateDOM(element);
    return element;
  }

  /** The buttons are changed in place, so that a click still lands while an animation changes the values. */
  override updateDOM(element: HTMLElement): boolean {
    const { values, runs, cost, isSkipped } = this.line;
    render(
      <>
        {values.map((value, index) => (
          <ValueButton key={index} value={value} send={(command) => this.viewer.send(command)} tabIndex={-1} />
        ))}
        <span class="runs">{isSkipped ? skippedText : runs}</span>
        {cost && <span class="cost">{cost}</span>}
      </>,
      element,
    );
    return true;
  }
}

/** The listing's line of that number, unless the text has been edited there since it ran. */
function listedLine(file: ListedFile | undefined, text: Text, number: number): ListedLine | undefined {
  const line = file?.lines[number - 1];
  // The listing has its own blanks, and stand-ins for characters that can't be printed.
  const essence = (code: string) => code.replace(/\W/g, "");
  return line && number <= text.lines && essence(text.line(number).text) === essence(line.code) ? line : undefined;
}

function decorationsOf(file: ListedFile | undefined, text: Text, viewer: Viewer) {
  const ranges: Range<Decoration>[] = [];
  let wasSkipped = false;
  for (let number = 1; number <= (file?.lines.length ?? 0); number++) {
    const line = listedLine(file, text, number);
    if (!line) continue;
    const { from, to } = text.line(number);
    if (line.isSkipped) ranges.push(skippedLine.range(from));
    if (number === file?.currentLine) ranges.push(currentLine.range(from));
    if (line.cost) ranges.push(costlyLine(line.costShare).range(from));
    // Only the first line of a block that didn't run says so.
    if (line.isSkipped ? !wasSkipped : line.values.length > 0 || line.runs !== "" || line.cost !== "")
      ranges.push(Decoration.widget({ widget: new LineEnd(line, viewer), side: 1 }).range(to));
    wasSkipped = line.isSkipped;
  }
  return Decoration.set(ranges, true);
}

const spokenText = ({ isSkipped, values }: ListedLine): string =>
  isSkipped ? skippedText : values.map(({ prefix, rows }) => prefix + rows.join("; ")).join(", ");

/** Returns the extension for the file at `path`. */
export function listingExtension(viewer: Viewer, path: string): Extension {
  const listedFile = () => viewer.state.models?.listing?.files.find(({ file }) => file === path);
  const lineAtCursor = ({ state: { doc, selection } }: EditorView) =>
    listedLine(listedFile(), doc, doc.lineAt(selection.main.head).number);

  const plugin = ViewPlugin.define(
    (view) => {
      let shown = listedFile();
      let spoken = lineAtCursor(view);
      const value = {
        decorations: decorationsOf(shown, view.state.doc, viewer),
        update({ changes, state, docChanged, selectionSet }: ViewUpdate) {
          if (shown !== listedFile()) value.decorations = decorationsOf((shown = listedFile()), state.doc, viewer);
          else value.decorations = value.decorations.map(changes);
          if (!selectionSet || docChanged || spoken === lineAtCursor(view)) return;
          spoken = lineAtCursor(view);
          if (spoken) announce(spokenText(spoken));
        },
        destroy: viewer.listen(() => {
          // The editor may be in the middle of an update of its own.
          if (shown !== listedFile()) queueMicrotask(() => view.dispatch({}));
        }),
      };
      return value;
    },
    { decorations: ({ decorations }) => decorations },
  );

  /** Paints with the line's next value. After its last, the scene has its own colours again. */
  const paintWithNextValue = (view: EditorView) => {
    const values = lineAtCursor(view)?.values ?? [];
    const next = values[values.findIndex(({ isWatched }) => isWatched) + 1] ?? values.at(-1);
    if (!next) return false;
    viewer.send(next.command);
    announce(next.isWatched ? "The scene has its own colours" : `Painted with ${next.exact}`);
    return true;
  };
  const runTo = ({ state }: EditorView, offset: number) => {
    if (!viewer.state.models?.listing) return false;
    viewer.send({ type: "runToLine", file: path, line: state.doc.lineAt(offset).number });
    return true;
  };
  return [
    plugin,
    lineNumbers({ domEventHandlers: { click: (view, { from }) => runTo(view, from) } }),
    EditorView.editorAttributes.of(() => (listedFile() ? { class: "runs-to-line" } : null)),
    Prec.high(
      keymap.of([
        { key: "Alt-Enter", run: paintWithNextValue },
        { key: "Mod-F10", run: (view) => runTo(view, view.state.selection.main.head) },
      ]),
    ),
  ];
}
