// The page's one toolbar. What has no room in it goes into the menu at its end.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Action } from "../../program";
import { packedIcon } from "../packed";
import { ActionButton, runAction } from "../panels/actions";
import { useViewerState } from "../panels/models";
import { record } from "../panels/recording";
import { Button, IconButton } from "../view/button";
import { showCredits } from "../view/credits";
import { MenuButton, type MenuEntry } from "../view/menu";
import { announce } from "../view/notices";
import { useMedia } from "../view/parts";
import { useChanges } from "../work/observable";
import type { OpenWork } from "../work/open_work";
import { stemOf } from "../work/paths";
import { WorkStatus, WorkTitle } from "../work/toolbar_items";

/** Returns whether a video is being recorded. Action `record` starts and stops that. */
function useRecording({ viewer, project }: OpenWork): boolean {
  const [recording, setRecording] = useState<AbortController>();
  const start = async () => {
    const stop = new AbortController();
    // The sliders are not in the video, so their values are written on it.
    const addsLabels = viewer.state.models?.view.labels === false;
    if (addsLabels) runAction(viewer, "labels");
    setRecording(stop);
    announce("Recording");
    stop.signal.addEventListener("abort", () => setRecording(undefined));
    try {
      await record(viewer, stemOf(project.details.scene), stop.signal);
    } finally {
      stop.abort();
      if (addsLabels && viewer.state.models?.view.labels) runAction(viewer, "labels");
    }
  };
  useLayoutEffect(() => viewer.takeOver("record", () => (recording ? recording.abort() : void start())), [recording]);
  // A video is downloaded, and not lost, if the user leaves the work while it is being recorded.
  useLayoutEffect(() => () => recording?.abort(), [recording]);
  return recording !== undefined;
}

function RecordingTime() {
  const [seconds, setSeconds] = useState(0);
  useLayoutEffect(() => {
    const start = performance.now();
    const timer = setInterval(() => setSeconds(Math.round((performance.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return <span class="recording-time">{`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}</span>;
}

export function Toolbar({ work, hasHome }: { work: OpenWork; hasHome: boolean }) {
  useChanges(work);
  useChanges(work.editor);
  const { viewer, editor } = work;
  const actions = useViewerState(({ models }) => models?.actions) ?? [];
  const saveLabel = useViewerState(({ models }) => models?.scene.saveLabel) || "Save to file";
  const showsPanel = useViewerState(({ models }) => models?.scene.showsPanel);
  const isInspecting = useViewerState(({ models }) => !!models?.inspector);
  const hasRubric = useViewerState(({ models }) => !!models?.workCheck);
  const isRecording = useRecording(work);
  const hasRoomForEditing = useMedia("(min-width: 700px)");
  const hasRoomForAll = useMedia("(min-width: 1200px)");

  const entry = (action: Action, label: string): MenuEntry[] =>
    actions
      .filter((model) => model.action === action)
      .map(({ shortcuts }) => ({
        label,
        shortcut: shortcuts.find(({ reach }) => reach === "text")?.label,
        run: () => runAction(viewer, action),
      }));
  const editing: MenuEntry[] = [
    { label: "Undo", disabled: !work.canUndo, run: () => work.undo() },
    { label: "Redo", disabled: !work.canRedo, run: () => work.redo() },
    ...entry("save", saveLabel),
  ];
  const handingIn: MenuEntry[] = [
    ...entry("hardcopy", "Hardcopy"),
    ...(isRecording ? [] : entry("record", "Record")),
    ...entry("exportPage", "Export"),
    { label: "Download zip", run: () => work.downloadZip() },
  ];
  const groups = [
    hasRoomForEditing ? [] : editing,
    hasRoomForAll ? [] : handingIn,
    [...entry("panel", showsPanel ? "Hide the panel" : "Show the panel"), ...entry("reload", "Reload the scene")],
    [...entry("keys", "Keys"), { label: "Licences", run: showCredits }],
  ];
  const entries = groups.flatMap((group) => group.map((entry, index) => ({ ...entry, startsGroup: index === 0 })));

  const logo = <img class="logo" src={packedIcon()} alt={hasHome ? "" : "glibview"} />;
  return (
    <header class="toolbar">
      {hasHome ? (
        <a
          href="#"
          class="home-link"
          aria-label="glibview: your work and the examples"
          title="Your work and the examples"
        >
          {logo}
        </a>
      ) : (
        logo
      )}
      <div class="toolbar-title">
        <WorkTitle work={work} />
      </div>
      <div class="toolbar-status">
        <WorkStatus work={work} />
      </div>
      <div class="toolbar-buttons">
        {hasRoomForEditing && (
          <div>
            <IconButton icon="undo" label="Undo" disabled={!work.canUndo} onClick={() => work.undo()} />
            <IconButton icon="redo" label="Redo" disabled={!work.canRedo} onClick={() => work.redo()} />
            <ActionButton action="save">{saveLabel}</ActionButton>
          </div>
        )}
        {(hasRoomForAll || isRecording) && (
          <div>
            {hasRoomForAll && <ActionButton action="hardcopy">Hardcopy</ActionButton>}
            <ActionButton
              action="record"
              kind={isRecording ? "danger" : undefined}
              icon={isRecording ? "stop" : undefined}
              aria-label={isRecording ? "Stop recording" : undefined}
            >
              {isRecording ? <RecordingTime /> : "Record"}
            </ActionButton>
            {hasRoomForAll && <ActionButton action="exportPage">Export</ActionButton>}
            {hasRoomForAll && <Button onClick={() => work.downloadZip()}>Download zip</Button>}
          </div>
        )}
        <div>
          {hasRubric && (
            <ActionButton action="checkWork" kind="primary" icon="fix">
              <span class="button-text">Check my work</span>
            </ActionButton>
          )}
          <ActionButton action="inspect" icon="inspect" aria-pressed={isInspecting}>
            <span class="button-text">Inspect</span>
          </ActionButton>
          <Button icon="code" aria-pressed={editor.isShown} onClick={() => editor.setShown(!editor.isShown)}>
            <span class="button-text">Source</span>
          </Button>
          <MenuButton label="More" icon="more" entries={entries} />
        </div>
      </div>
    </header>
  );
}
