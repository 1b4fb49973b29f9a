// The bar at the foot of the page: the count of problems, the clock, and the picture's size and time.

import { useLayoutEffect, useState } from "preact/hooks";
import { ActionButton } from "./actions";
import { useModel, useViewer, useViewerState } from "./models";
import { Slider } from "./widgets/slider";

/** A time that changed with every frame could not be read, and would cost a layout each time. */
const timingIntervalMs = 500;

function ProblemCount() {
  const problems = useModel(({ problems }) => problems);
  const isShown = useModel(({ scene }) => scene.showsProblems);
  const severity = problems?.items[0]?.severity;
  if (!problems) return <span class="problem-count dim">No problems</span>;
  return (
    <ActionButton
      action="problems"
      class="problem-count"
      data-severity={severity}
      icon={severity}
      aria-expanded={isShown}
    >
      <span>{problems.summary}</span>
    </ActionButton>
  );
}

export function PlayButton() {
  const isPlaying = useModel(({ clock }) => clock.isPlaying);
  return <ActionButton action="play" icon={isPlaying ? "pause" : "play"} label={isPlaying ? "Pause" : "Play"} />;
}

function Clock() {
  const { slider, secondsText, timerText } = useModel(({ clock }) => clock);
  return (
    <div class="clock" role="group" aria-label="Clock">
      <ActionButton action="rewind" icon="rewind" label="Back to the start" />
      <ActionButton action="stepBack" icon="stepBack" label="One frame back" />
      <PlayButton />
      <ActionButton action="stepForward" icon="stepForward" label="One frame forward" />
      <Slider label="Time" model={slider} valueText={`${secondsText}, ${timerText}`} />
      <span class="seconds">{secondsText}</span>
      <span class="timer dim">{timerText}</span>
    </div>
  );
}

function Timing() {
  const viewer = useViewer();
  const sizeText = useModel(({ picture }) => picture.sizeText);
  const [timeText, setTimeText] = useState("");
  useLayoutEffect(() => {
    const timer = setInterval(() => setTimeText(viewer.state.models?.picture.timeText ?? ""), timingIntervalMs);
    return () => clearInterval(timer);
  }, [viewer]);
  return (
    <span class="timing dim" title="The picture's size in pixels, and the time of the last frame that was measured">
      <span>{sizeText}</span> <span>{timeText}</span>
    </span>
  );
}

export function StatusBar() {
  const isShown = useViewerState(({ models }) => models?.scene.isShown);
  const isAnimated = useViewerState(({ models }) => models?.clock.isAnimated);
  return (
    <footer class="status-bar">
      {isShown && <ProblemCount />}
      {isAnimated && <Clock />}
      {isShown && <Timing />}
    </footer>
  );
}
