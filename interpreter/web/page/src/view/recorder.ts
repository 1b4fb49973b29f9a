// Records the canvas, sliders and all, with the browser's own encoder.

import { button } from "./dom";
import { download } from "./download";

const formats = [
  ["video/webm", ".webm"],
  ["video/mp4;codecs=avc1", ".mp4"], // Older Safari has no other.
] as const;

export class Recorder {
  readonly button = button("Record", () => this.toggle(), { title: "Record a video of the picture and its sliders" });
  private readonly format = "MediaRecorder" in window && formats.find(([type]) => MediaRecorder.isTypeSupported(type));
  private recorder?: MediaRecorder;

  constructor(private readonly subject: () => { canvas?: HTMLCanvasElement; name: string }) {
    this.button.hidden = !this.format;
  }

  /** What was recorded is downloaded. */
  stop(): void {
    this.recorder?.stop();
  }

  private toggle(): void {
    const { canvas, name } = this.subject();
    if (this.recorder) this.stop();
    else if (canvas && this.format) this.start(canvas, this.format[0], name + this.format[1]);
  }

  private start(canvas: HTMLCanvasElement, mimeType: string, fileName: string): void {
    const stream = canvas.captureStream();
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 8e6 });
    const chunks: Blob[] = [];
    recorder.addEventListener("dataavailable", ({ data }) => chunks.push(data));
    recorder.addEventListener("stop", () => {
      for (const track of stream.getTracks()) track.stop();
      this.show(undefined);
      const video = new Blob(chunks);
      if (video.size === 0) throw new Error("Nothing moved, so there is no video. Play the clock or move a slider.");
      download(fileName, video);
    });
    recorder.start();
    this.show(recorder);
  }

  private show(recorder: MediaRecorder | undefined): void {
    this.recorder = recorder;
    this.button.textContent = recorder ? "Stop recording" : "Record";
    this.button.classList.toggle("danger", !!recorder);
  }
}
