// Records the picture with the browser's own encoder. A canvas gives a video frame only when it is drawn on, and a
// still scene isn't drawn. So the picture is copied to a second canvas, with its labels, and is repeated while it stands
// still.

import { download } from "../view/download";
import type { Viewer } from "../viewer/viewer";

const frameIntervalMs = 1000 / 30;
/** An encoder that falls behind loses the video's end, so a picture that hasn't changed is repeated only this often. */
const stillIntervalMs = 500;
/** Stopping a recorder throws away the frames that it hasn't encoded yet, so it is given this long to finish them. */
const finishingMs = 1000;
/** Encoders of H.264 refuse larger frames. */
const longestSidePixels = 1920;

/** H.264 comes first, since Apple's players take no WebM. */
const formats = [
  { mimeType: "video/mp4;codecs=avc1", extension: ".mp4" },
  { mimeType: "video/webm", extension: ".webm" },
];

const videoFormat = () =>
  "MediaRecorder" in window ? formats.find(({ mimeType }) => MediaRecorder.isTypeSupported(mimeType)) : undefined;

const wait = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function drawLabels(context: CanvasRenderingContext2D, labels: string[]): void {
  if (labels.length === 0) return;
  const size = Math.max(Math.round(Math.min(context.canvas.width, context.canvas.height) / 40), 12);
  const [margin, lineHeight] = [size / 2, 1.4 * size];
  context.font = `${size}px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace`;
  context.textBaseline = "middle";
  const width = Math.max(...labels.map((label) => context.measureText(label).width));
  context.fillStyle = "#000000b0";
  context.fillRect(margin, margin, width + 2 * margin, labels.length * lineHeight + margin);
  context.fillStyle = "white";
  for (const [index, label] of labels.entries())
    context.fillText(label, 2 * margin, 1.5 * margin + (index + 0.5) * lineHeight);
}

/** Returns a canvas that always holds the viewer's latest picture, until `stop` is aborted. */
function followPicture(viewer: Viewer, stop: AbortSignal, onChange: () => void): HTMLCanvasElement {
  const shown = viewer.picture.querySelector("canvas");
  if (!shown) throw new Error("There is no picture to record.");
  const copy = document.createElement("canvas");
  const take = (picture: HTMLCanvasElement | ImageBitmap) => {
    Object.assign(copy, { width: picture.width, height: picture.height });
    copy.getContext("2d")?.drawImage(picture, 0, 0);
    onChange();
  };
  // The program may be busy, so the video starts with what is on the screen.
  take(shown);
  stop.addEventListener("abort", viewer.listenToFrames(take));
  return copy;
}

/** The video keeps its first size. If the picture's shape changes, it gets black bars. */
function drawFrame(context: CanvasRenderingContext2D, picture: HTMLCanvasElement, labels: string[]): void {
  const { width, height } = context.canvas;
  const scale = Math.min(width / picture.width, height / picture.height);
  const [shownWidth, shownHeight] = [Math.ceil(scale * picture.width), Math.ceil(scale * picture.height)];
  context.fillStyle = "black";
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, (width - shownWidth) >> 1, (height - shownHeight) >> 1, shownWidth, shownHeight);
  drawLabels(context, labels);
}

/** Records until `stop` is aborted, and then downloads the video as `name` with the format's extension. */
export async function record(viewer: Viewer, name: string, stop: AbortSignal): Promise<void> {
  const format = videoFormat();
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { alpha: false });
  if (!format || !context)
    throw new Error("This browser can't record a video. Use a recent Chrome, Firefox or Safari.");
  let nextFrameMs = 0;
  const picture = followPicture(viewer, stop, () => (nextFrameMs = 0));
  const { width, height } = picture;
  const scale = Math.min(longestSidePixels / Math.max(width, height), 1);
  // H.264 needs even sides.
  const side = (pixels: number) => 2 * Math.max(Math.floor((scale * pixels) / 2), 1);
  Object.assign(canvas, { width: side(width), height: side(height) });

  const stream = canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType: format.mimeType, videoBitsPerSecond: 8e6 });
  const chunks: Blob[] = [];
  recorder.addEventListener("dataavailable", ({ data }) => chunks.push(data));
  const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
  const draw = async () => {
    nextFrameMs = performance.now() + stillIntervalMs;
    drawFrame(context, picture, viewer.state.models?.picture.labels ?? []);
    await wait(frameIntervalMs);
  };
  recorder.start();
  while (!stop.aborted && recorder.state === "recording")
    await (performance.now() >= nextFrameMs ? draw() : wait(frameIntervalMs));
  // The last frame is shown for as long as the one before it, so two quick ones end the video on time.
  await draw();
  await draw();
  await wait(finishingMs);
  recorder.stop();
  await stopped;
  for (const track of stream.getTracks()) track.stop();
  const video = new Blob(chunks);
  if (video.size === 0) throw new Error("The browser made no video. Record for at least a second.");
  download(name + format.extension, video);
}
