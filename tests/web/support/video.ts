import type { BrowserContext } from "@playwright/test";
import type { Colour } from "./canvas";

export interface Video {
  seconds: number;
  width: number;
  height: number;
  /** The colours in the middle of the first and the last frame, with each level rounded to 0 or 255. */
  first: Colour;
  last: Colour;
}

/** Runs in a page, so it uses nothing else from this file. */
export async function decodeInPage(base64: string): Promise<Video> {
  const player = document.createElement("video");
  const event = (type: string) =>
    new Promise((resolve, reject) => {
      player.addEventListener(type, resolve, { once: true });
      player.addEventListener("error", () => reject(new Error(player.error?.message)));
    });
  const colourAt = async (seconds: number) => {
    player.currentTime = seconds;
    await event("seeked");
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context?.drawImage(player, player.videoWidth / 2, player.videoHeight / 2, 1, 1, 0, 0, 1, 1);
    const levels = [...(context?.getImageData(0, 0, 1, 1).data ?? [])].slice(0, 3);
    return levels.map((level) => (level < 128 ? 0 : 255)) as Colour;
  };
  player.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  await event("loadeddata");
  // A recording may not state its length, which the player learns by going to its end.
  const last = await colourAt(1e6);
  const { duration: seconds, videoWidth: width, videoHeight: height } = player;
  return { seconds, width, height, last, first: await colourAt(0) };
}

/** Decodes a video with the browser's own player. */
export async function decodeVideo(context: BrowserContext, bytes: Buffer): Promise<Video> {
  const blank = await context.newPage();
  const video = await blank.evaluate(decodeInPage, bytes.toString("base64"));
  await blank.close();
  return video;
}
