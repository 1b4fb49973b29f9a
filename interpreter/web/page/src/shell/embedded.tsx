// The picture alone, for a frame in someone's notes. A page of notes may have many of these. So a frame lets the notes
// scroll until the reader chooses it, and runs the program only while it is in sight.

import { useLayoutEffect, useState } from "preact/hooks";
import { ActionButton, useReducedMotion } from "../panels/actions";
import { Dialogs } from "../panels/dialogs";
import { useModel, useViewerState, ViewerContext, WithModels } from "../panels/models";
import { ProblemView } from "../panels/problems";
import { PlayButton } from "../panels/status_bar";
import { Button } from "../view/button";
import { classes, Embed } from "../view/parts";
import { frameKey, HangGuard } from "../viewer/hang_guard";
import { Viewer } from "../viewer/viewer";
import type { Project } from "../work/project";

const isFramed = window !== window.top;

export function embeddedViewer(project: Project, time: number | undefined): Viewer {
  const guard = new HangGuard(() => `${frameKey()} ${project.details.scene}`, false);
  return new Viewer(project, { chrome: "none", time, guard, startsSuspended: isFramed });
}

/** Returns whether the reader has chosen this frame, and a function that changes that. */
function useChoice(viewer: Viewer): [boolean, (isChosen: boolean) => void] {
  const [isChosen, setChosen] = useState(!isFramed);
  useLayoutEffect(() => viewer.setCapturesScrolling(isChosen), [isChosen]);
  useLayoutEffect(() => {
    if (!isFramed) return;
    const leave = () => setChosen(false);
    viewer.element.addEventListener("click", () => setChosen(true));
    viewer.picture.addEventListener("focus", () => setChosen(true));
    window.addEventListener("blur", leave);
    window.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
    document.documentElement.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && leave());
  }, []);
  return [isChosen, setChosen];
}

function useInSight(): boolean {
  const [isInSight, setInSight] = useState(!isFramed);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => setInSight(entries.at(-1)?.isIntersecting ?? false));
    if (isFramed) observer.observe(document.body);
  }, []);
  return isInSight;
}

/**
 * All frames that draw on the main thread share 16 WebGL contexts. So there, once a still scene is drawn, a copy of its
 * picture stands in for it. Returns that copy, until the reader chooses the frame or its size changes.
 */
function useStandIn(viewer: Viewer, isChosen: boolean): HTMLCanvasElement | undefined {
  const [standIn, setStandIn] = useState<HTMLCanvasElement>();
  const isStill = useViewerState(
    ({ phase, models }) => phase === "drawn" && !(models?.clock.isAnimated && models.clock.isPlaying),
  );
  useLayoutEffect(() => {
    if (isChosen) setStandIn(undefined);
    if (isChosen || !isStill || viewer.isInWorker) return undefined;
    return viewer.listenToFrames((bitmap) => {
      const copy = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
      copy.getContext("2d")?.drawImage(bitmap, 0, 0);
      setStandIn(copy);
    });
  }, [isChosen, isStill]);
  useLayoutEffect(() => window.addEventListener("resize", () => setStandIn(undefined)), []);
  return standIn;
}

function Errors() {
  const errors = useModel(({ problems }) => problems)?.items.filter(({ severity }) => severity === "error") ?? [];
  const failure = useModel(({ picture }) => picture.failure);
  if (errors.length === 0 && !failure) return null;
  return (
    <div class="embedded-errors" role="alert">
      {errors.map((problem, index) => (
        <ProblemView key={index} problem={problem} />
      ))}
      {errors.length === 0 && <p class="error">{failure}</p>}
    </div>
  );
}

function SceneButtons() {
  const isAnimated = useModel(({ clock }) => clock.isAnimated);
  const isMoved = useModel(({ view }) => view.isMoved);
  return (
    <>
      {isAnimated && <PlayButton />}
      {isMoved && (
        <ActionButton action="resetView" icon="reset" class="always">
          Reset
        </ActionButton>
      )}
    </>
  );
}

function Screen({ viewer }: { viewer: Viewer }) {
  const [isChosen, setChosen] = useChoice(viewer);
  const isInSight = useInSight();
  useReducedMotion(viewer);
  const standIn = useStandIn(viewer, isChosen);
  useLayoutEffect(() => (isInSight && !standIn ? viewer.resume() : viewer.suspend()), [isInSight, standIn]);
  const toggle = () => {
    setChosen(!isChosen);
    if (!isChosen) viewer.picture.focus();
  };
  return (
    <main class={classes("embedded", isFramed && "framed", isChosen && "chosen")}>
      <Embed element={viewer.element} />
      {standIn && (
        <div class="stand-in" role="img" aria-label="The picture" onClick={() => setChosen(true)}>
          <Embed element={standIn} />
        </div>
      )}
      <div class="embedded-buttons">
        <WithModels>
          <SceneButtons />
        </WithModels>
        {isFramed && <Button onClick={toggle}>{isChosen ? "Done" : "Turn and zoom"}</Button>}
      </div>
      <WithModels>
        <Errors />
        <Dialogs />
      </WithModels>
    </main>
  );
}

export function Embedded({ viewer }: { viewer: Viewer }) {
  return (
    <ViewerContext.Provider value={viewer}>
      <Screen viewer={viewer} />
    </ViewerContext.Provider>
  );
}
