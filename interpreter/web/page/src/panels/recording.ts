// Records the picture with the browser's own encoder. A canvas gives a video frame only when it is drawn on, and a
// still scene isn't drawn. So the picture is copied to a second canvas at a steady rate, with its labels.

import { download } from "../view/download";
import type { Viewer } from "../viewer/viewer";

const framesPerSecond = 30;
/** Encoders of H.264 refuse larger frames. */
const longestSidePixels = 1920;

/** H.264 comes first, since Apple's players take no WebM. */
const formats = [
  { mimeType: "video/mp4;codecs=avc1", extension: ".mp4" },
  { mimeType: "video/webm", extension: ".webm" },
];

const videoFormat = () =>
  "MediaRecorder" in window ? formats.find(({ mimeType }) => MediaRecorder.isTypeSupported(mimeType)) : undefined;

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

/** Resolves to a canvas that always holds the viewer's latest picture, until `stop` is aborted. */
function followPicture(viewer: Viewer, stop: AbortSignal): Promise<HTMLCanvasElement> {
  const copy = document.createElement("canvas");
  return new Promise((resolve, reject) => {
    const stopListening = viewer.listenToFrames((bitmap) => {
      Object.assign(copy, { width: bitmap.width, height: bitmap.height });
      copy.getContext("2d")?.drawImage(bitmap, 0, 0);
      resolve(copy);
    });
    stop.addEventListener("abort", () => {
      stopListening();
      reject(new Error("There was no picture to record."));
    });
  });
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
  const picture = await followPicture(viewer, stop);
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
  stop.addEventListener("abort", () => recorder.stop());
  recorder.start();
  const draw = () => drawFrame(context, picture, viewer.state.models?.picture.labels ?? []);
  draw();
  const timer = setInterval(draw, 1000 / framesPerSecond);

  await stopped;
  clearInterval(timer);
  for (const track of stream.getTracks()) track.stop();
  const video = new Blob(chunks);
  if (video.size === 0) throw new Error("The browser made no video. Record for at least a second.");
  download(name + format.extension, video);
}
