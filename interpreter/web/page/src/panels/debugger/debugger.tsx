// The debugger has two parts. The steps and the loop's table need width, so they stand under the source while that is
// in sight. The variables are always in the inspector.

import { EditorView } from "@codemirror/view";
import { useLayoutEffect } from "preact/hooks";
import type { DebuggerModel } from "../../../program";
import type { Editor } from "../../editor/editor";
import { Button } from "../../view/button";
import { announce } from "../../view/notices";
import { useModel, useSend, useViewerState } from "../models";
import { PlaceLink, Setting } from "../widgets/parts";
import { Loop } from "./loop";
import { InvocationMenu, StepBar } from "./step_bar";
import { Variables } from "./variables";

/** Shows and says each place that the user steps to. A place that an edit has moved leaves the editor alone. */
export function useStopInEditor(editor: Editor): void {
  const stop = useViewerState(({ models }) => models?.debugger?.stop);
  useLayoutEffect(() => {
    if (stop && !stop.origin) announce(`${stop.where.label}: ${stop.code}`);
  }, [stop?.moveCount]);
  useLayoutEffect(() => {
    if (!stop || !editor.isShown) return;
    const { file, line } = stop.where;
    editor.select(file);
    const text = editor.docOf(file);
    if (text && line <= text.lines)
      editor.dispatch(file, { effects: EditorView.scrollIntoView(text.line(line).from, { yMargin: 48 }) });
  }, [stop?.moveCount, editor.isShown]);
}

export function StepsUnderSource({ editor }: { editor: Editor }) {
  const stop = useModel((models) => models.debugger?.stop);
  const send = useSend();
  if (!stop) return null;
  const runToCursor = () => {
    const { doc, selection } = editor.documents.view.state;
    send({ type: "runToLine", file: editor.path, line: doc.lineAt(selection.main.head).number });
  };
  return (
    <section class="steps" aria-label="Steps">
      <StepBar model={stop}>
        <Button title="Run to the cursor's line (Ctrl+F10). You can also click a line's number" onClick={runToCursor}>
          To cursor
        </Button>
      </StepBar>
      <Loop {...stop} />
    </section>
  );
}

export function DebuggerInInspector({ model, isEditorShown }: { model: DebuggerModel; isEditorShown: boolean }) {
  const { stop, remark } = model;
  return (
    <>
      {stop && !isEditorShown && (
        <section class="steps" aria-label="Steps">
          <StepBar model={stop} />
          <p class="statement">
            <PlaceLink place={stop.where} /> <code title={stop.code}>{stop.code}</code>
          </p>
        </section>
      )}
      <div role="status">{remark && <p class="remark">{remark}</p>}</div>
      {stop && <Variables {...stop} />}
      {stop && !isEditorShown && <Loop {...stop} />}
      {stop && stop.invocations.items.length > 0 && (
        <Setting name="Run">
          <InvocationMenu {...stop} />
        </Setting>
      )}
    </>
  );
}
