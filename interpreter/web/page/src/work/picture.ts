// The small picture by which the first screen tells one project from another.

import type { Viewer } from "../viewer/viewer";
import type { Autosaver } from "./autosaver";
import { hasPicture, savePicture } from "./database";

const sidePixels = 160;
/** A picture costs a frame, so a new one is taken only once the user has left the work alone for this long. */
const restMs = 1500;

/** The middle of the frame, as a data: URL. */
function pictureOf(frame: ImageBitmap): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: sidePixels, height: sidePixels });
  const context = canvas.getContext("2d");
  const side = Math.min(frame.width, frame.height);
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(
    frame,
    (frame.width - side) / 2,
    (frame.height - side) / 2,
    side,
    side,
    0,
    0,
    sidePixels,
    sidePixels,
  );
  return canvas.toDataURL("image/jpeg", 0.85);
}

/** Keeps the project's picture up to date, until `signal` aborts. */
export function keepPicture(autosaver: Autosaver, viewer: Viewer, signal: AbortSignal): void {
  let isDue = false;
  let timer = 0;
  const takeIfDue = () => {
    if (!isDue || signal.aborted || viewer.state.phase !== "drawn" || autosaver.status !== "kept") return;
    isDue = false;
    const stopListening = viewer.listenToFrames((frame) => {
      stopListening();
      // Work is no less safe without its picture, so a failure to store one is not reported.
      savePicture(autosaver.id, pictureOf(frame)).catch(() => undefined);
    });
  };
  const request = () => {
    isDue = true;
    takeIfDue();
  };
  const stops = [
    viewer.listen(takeIfDue),
    autosaver.listen(takeIfDue),
    autosaver.project.listen(({ origin }) => {
      if (origin === "tab") return;
      clearTimeout(timer);
      timer = window.setTimeout(request, restMs);
    }),
  ];
  signal.addEventListener("abort", () => stops.forEach((stop) => stop()));
  hasPicture(autosaver.id).then(
    (exists) => exists || request(),
    () => undefined,
  );
}
