import type { BrowserContext } from "@playwright/test";
import type { Colour } from "./canvas";

export interface Video {
  seconds: number;
  width: number;
  height: number;
  /** The colours in the middle at the start and just before the end, with each level rounded to 0 or 255. */
  first: Colour;
  last: Colour;
}

/** Runs in a page, so it uses nothing else from this file. */
async function decodeInPage(base64: string): Promise<Video> {
  const player = document.createElement("video");
  const event = (type: string) =>
    new Promise((resolve, reject) => {
      player.addEventListener(type, resolve, { once: true });
      player.addEventListener("error", () => reject(new Error(player.error?.message)));
    });
  const seek = (seconds: number) => ((player.currentTime = seconds), event("seeked"));
  const colourAt = async (seconds: number) => {
    await seek(seconds);
    // The frame may come a little after the event, and until then nothing is drawn.
    const context = document.createElement("canvas").getContext("2d");
    let levels: number[] = [];
    while (!levels[3]) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      context?.drawImage(player, player.videoWidth / 2, player.videoHeight / 2, 1, 1, 0, 0, 1, 1);
      levels = [...(context?.getImageData(0, 0, 1, 1).data ?? [])];
    }
    return levels.slice(0, 3).map((level) => (level < 128 ? 0 : 255)) as Colour;
  };
  player.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  await event("loadeddata");
  // A recording may not state its length, which the player learns by going to its end.
  await seek(1e6);
  const { duration: seconds, videoWidth: width, videoHeight: height } = player;
  return { seconds, width, height, first: await colourAt(0), last: await colourAt(Math.max(seconds - 0.2, 0)) };
}

/** Decodes a video with the browser's own player. */
export async function decodeVideo(context: BrowserContext, bytes: Buffer): Promise<Video> {
  const blank = await context.newPage();
  const video = await blank.evaluate(decodeInPage, bytes.toString("base64"));
  await blank.close();
  return video;
}
