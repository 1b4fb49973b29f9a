// The screen of one work: the toolbar, the source, the picture, the panel and the status bar.
//
//     columns   source | picture | panel
//     stacked   source | picture over panel      when there is no room for three columns
//     phone     picture over panel, both of which the source covers

import { useLayoutEffect, useState } from "preact/hooks";
import type { FixModel } from "../../program";
import { SourcePane } from "../editor/source_pane";
import { useReducedMotion, useShortcuts } from "../panels/actions";
import { StepsUnderSource, useStopInEditor } from "../panels/debugger/debugger";
import { Dialogs } from "../panels/dialogs";
import { PinAnnouncer } from "../panels/inspector/facts";
import { listingExtension } from "../panels/inspector/listing";
import { useModel, useViewerState, ViewerContext, WithModels } from "../panels/models";
import { Toast } from "../panels/picture/cards";
import { Stage } from "../panels/picture/stage";
import { ProblemAnnouncer, ProblemsPanel } from "../panels/problems";
import { SidePanel } from "../panels/side_panel";
import { StatusBar } from "../panels/status_bar";
import { openLayer } from "../view/history";
import { classes, useMedia } from "../view/parts";
import { useChanges } from "../work/observable";
import type { OpenWork } from "../work/open_work";
import { Splitter } from "./splitter";
import { Toolbar } from "./toolbar";

/** Keeps the editor on the shader that the inspector lists. */
function useListingInEditor({ viewer, editor }: OpenWork, isPhone: boolean): void {
  const isInspecting = useViewerState(({ models }) => !!models?.inspector);
  const file = useViewerState(({ models }) => models?.listing?.main.file);
  useLayoutEffect(() => editor.addExtension((path) => listingExtension(viewer, path)), []);
  // The source comes out before a pixel is picked, since it changes the picture's size.
  useLayoutEffect(() => {
    if (isInspecting && !isPhone) editor.setShown(true);
  }, [isInspecting]);
  useLayoutEffect(() => {
    const main = viewer.state.models?.listing?.main;
    if (main && editor.isShown && editor.path !== main.file && !viewer.state.models?.debugger)
      editor.showPlace(main.file, main.line, 1, false);
  }, [file]);
}

/** The list of problems takes its room from the editor, and must not push the line that is being typed out of sight. */
function SourceProblems({ work }: { work: OpenWork }) {
  const problems = useModel(({ problems }) => problems);
  useLayoutEffect(() => {
    const { view } = work.editor.documents;
    if (problems && view.hasFocus) view.dispatch({ scrollIntoView: true });
  }, [problems?.summary]);
  return <ProblemsPanel onFix={(fix) => work.applyFix(fix)} />;
}

function Screen({ work, hasHome }: { work: OpenWork; hasHome: boolean }) {
  const { viewer, editor } = work;
  useChanges(editor);
  useShortcuts(viewer);
  useReducedMotion(viewer);
  const showsPanel = useViewerState(({ models }) => models?.scene.showsPanel ?? true);
  const [chosenSplit, setSplitPercent] = useState<number>();
  const isPhone = useMedia("(max-width: 800px)");
  const isUpright = useMedia("(orientation: portrait)");
  const fitsThreeColumns = useMedia("(min-width: 1200px)");
  const isTall = useMedia("(min-height: 600px)");
  useListingInEditor(work, isPhone);
  useStopInEditor(editor);

  const isCovered = isPhone && editor.isShown;
  useLayoutEffect(() => {
    const leaveLayer = isCovered ? openLayer(() => editor.setShown(false)) : undefined;
    return () => void leaveLayer?.();
  }, [isCovered]);

  const isStacked = isUpright || (editor.isShown && !isPhone && isTall && !fitsThreeColumns);
  const splitPercent = chosenSplit ?? (isStacked ? 52 : 38);
  const applyFix = (fix: FixModel) => work.applyFix(fix);
  return (
    <div class="screen">
      <Toolbar work={work} hasHome={hasHome} />
      <main class={classes("workbench", isCovered && "covered")} style={{ "--split": `${splitPercent}%` }}>
        <div class="source-column" hidden={!editor.isShown}>
          <SourcePane work={work} />
          <WithModels>
            {editor.isShown && <StepsUnderSource editor={editor} />}
            {editor.isShown && <SourceProblems work={work} />}
          </WithModels>
        </div>
        {editor.isShown && !isPhone && <Splitter percent={splitPercent} onChange={setSplitPercent} />}
        <div class={classes("scene-column", isStacked && "stacked")}>
          <Stage onFix={applyFix}>{!editor.isShown && <ProblemsPanel onFix={applyFix} />}</Stage>
          {showsPanel && <SidePanel isTall={isTall && !isStacked} isEditorShown={editor.isShown} onFix={applyFix} />}
        </div>
      </main>
      <StatusBar />
      <WithModels>
        <Toast />
        <Dialogs />
        <ProblemAnnouncer />
        <PinAnnouncer />
      </WithModels>
    </div>
  );
}

/** `hasHome` adds the link to the first screen, which an exported page lacks. */
export function Workbench(props: { work: OpenWork; hasHome: boolean }) {
  return (
    <ViewerContext.Provider value={props.work.viewer}>
      <Screen {...props} />
    </ViewerContext.Provider>
  );
}
