// The preview's page. It shows the same picture, panels and dialogs as glibview.html, with VS Code as its editor.

import { render } from "preact";
import type { Action } from "../../../page/program";
import { ActionButton, runAction } from "../../../page/src/panels/actions";
import { Dialogs } from "../../../page/src/panels/dialogs";
import { useViewer, useViewerState, ViewerContext, WithModels } from "../../../page/src/panels/models";
import { Toast } from "../../../page/src/panels/picture/cards";
import { Stage } from "../../../page/src/panels/picture/stage";
import { SidePanel } from "../../../page/src/panels/side_panel";
import { StatusBar } from "../../../page/src/panels/status_bar";
import { Button } from "../../../page/src/view/button";
import { MenuButton } from "../../../page/src/view/menu";
import { messageOf, notify } from "../../../page/src/view/notices";
import { classes, useMedia } from "../../../page/src/view/parts";
import { prepareToDraw } from "../../../page/src/viewer/launcher";
import { useChanges } from "../../../page/src/work/observable";
import type { ToPreview } from "../messages";
import { PreviewedScene, tell } from "./previewed_scene";

function Toolbar() {
  const viewer = useViewer();
  const saveLabel = useViewerState(({ models }) => models?.scene.saveLabel) || "Save to file";
  const showsPanel = useViewerState(({ models }) => models?.scene.showsPanel);
  const isInspecting = useViewerState(({ models }) => !!models?.inspector);
  const entry = (action: Action, label: string) => ({ label, run: () => runAction(viewer, action) });
  const entries = [
    entry("hardcopy", "Hardcopy"),
    entry("exportPage", "Export"),
    { ...entry("undo", "Undo"), startsGroup: true },
    entry("redo", "Redo"),
    { ...entry("panel", showsPanel ? "Hide the panel" : "Show the panel"), startsGroup: true },
    entry("reload", "Reload the scene"),
  ];
  return (
    <header class="toolbar">
      <ActionButton action="save">{saveLabel}</ActionButton>
      <ActionButton action="inspect" icon="inspect" aria-pressed={isInspecting}>
        Inspect
      </ActionButton>
      <Button icon="play" onClick={() => tell({ type: "command", command: "glibview.debug" })}>
        Debug this pixel
      </Button>
      <MenuButton label="More" icon="more" entries={entries} />
    </header>
  );
}

function Screen({ scene }: { scene: PreviewedScene }) {
  useChanges(scene);
  const showsPanel = useViewerState(({ models }) => models?.scene.showsPanel ?? true);
  const isStacked = !useMedia("(min-width: 700px) and (min-aspect-ratio: 1)");
  const isTall = useMedia("(min-height: 600px)");
  return (
    <div class={classes("screen", !scene.hasLoaded && "fetching")}>
      <Toolbar />
      <main class="workbench">
        <div class={classes("scene-column", isStacked && "stacked")}>
          <Stage onFix={(fix) => tell({ type: "fix", fix })}>{null}</Stage>
          {showsPanel && <SidePanel isTall={isTall && !isStacked} isEditorShown={false} />}
        </div>
      </main>
      <StatusBar />
      <WithModels>
        <Toast />
        <Dialogs />
      </WithModels>
    </div>
  );
}

function show(scene: PreviewedScene): void {
  // VS Code hears every key too. So the scene takes only the shortcuts that mean the same in both.
  const onKeyDown = (event: KeyboardEvent) => {
    const hasCommand = event.ctrlKey || event.metaKey;
    const isOnPicture = event.target === scene.viewer.picture;
    if (hasCommand && /^[szy]$/i.test(event.key))
      scene.viewer.handleKey(
        event,
        event.target instanceof HTMLInputElement && event.target.type === "text" ? "text" : "widget",
      );
    else if (isOnPicture && ((hasCommand && event.key.length === 1) || /^F\d+$/.test(event.key)))
      event.preventDefault();
  };
  window.addEventListener("keydown", onKeyDown, { capture: true });
  render(
    <ViewerContext.Provider value={scene.viewer}>
      <Screen scene={scene} />
    </ViewerContext.Provider>,
    document.body.insertBefore(document.createElement("div"), document.body.firstChild),
  );
}

let scene: PreviewedScene | undefined;
const firstMessages: ToPreview[] = [];
window.addEventListener("message", ({ data }: MessageEvent<ToPreview>) => {
  if (scene) scene.receive(data);
  else firstMessages.push(data);
  if (!scene && data.type === "open") show((scene = new PreviewedScene(firstMessages)));
});
window.addEventListener("unhandledrejection", ({ reason }) => notify("failure", "error", messageOf(reason)));
prepareToDraw();
tell({ type: "ready" });
