// Sees and works the picture as a user does: by its pixels, the pointer and the keys.

import { expect, type Locator, type Page } from "@playwright/test";
import { PNG } from "pngjs";

export type Colour = [number, number, number];

export const blue: Colour = [0, 0, 255];
export const green: Colour = [0, 255, 0];
export const magenta: Colour = [255, 0, 255];
export const yellow: Colour = [255, 255, 0];

export const decode = (png: Buffer): PNG => PNG.sync.read(png);

export const picture = (page: Pick<Page, "getByRole">): Locator => page.getByRole("application", { name: "picture" });

export async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${String(element)} isn't shown`);
  return box;
}

/** What the screen shows where the element is. */
export async function lookAt(element: Locator): Promise<PNG> {
  return decode(await element.page().screenshot({ clip: await boxOf(element), scale: "css" }));
}

export const look = (page: Page): Promise<PNG> => lookAt(picture(page));

/** The colour at a place that is given as shares of the width and the height, from the top left. */
export function colourAt({ data, width, height }: PNG, across: number, down: number): Colour {
  const start = 4 * (Math.floor(down * height) * width + Math.floor(across * width));
  return [...data.subarray(start, start + 3)] as Colour;
}

/** Looks near the picture's left edge, where no card or label covers it. */
export async function expectColour(page: Page, colour: Colour): Promise<void> {
  await expect.poll(async () => colourAt(await look(page), 0.012, 0.4)).toEqual(colour);
}

/** Of the pixels, those that differ by more than rounding would make them. */
export function differingShare(one: PNG, other: PNG): number {
  expect([one.width, one.height]).toEqual([other.width, other.height]);
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4)
    if ([0, 1, 2].some((part) => Math.abs(one.data.readUint8(at + part) - other.data.readUint8(at + part)) > 20))
      count++;
  return count / (one.width * one.height);
}

/** Waits until the element no longer looks as it did. */
export async function expectChange(element: Locator, before: PNG): Promise<void> {
  await expect.poll(async () => differingShare(await lookAt(element), before)).toBeGreaterThan(0.02);
}

/** Drags the knob of the first slider in the Controls tab to the end of its track. */
export async function slideToEnd(page: Page): Promise<void> {
  const slider = page.getByRole("tabpanel", { name: "Controls" }).getByRole("slider").first();
  const { x, y, width, height } = await boxOf(slider);
  await slider.hover();
  await page.mouse.down();
  await page.mouse.move(x + width + 4, y + height / 2, { steps: 2 });
  await page.mouse.up();
}

/** Drags one finger. It rests before it lifts, since the tap that follows a fling only stops the fling. */
export async function swipe(page: Page, [fromX, fromY]: [number, number], [x, y]: [number, number]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const now = Date.now() / 1000;
  for (const [type, touchPoints, timestamp] of [
    ["touchStart", [{ x: fromX, y: fromY }], now - 1],
    ["touchMove", [{ x: (fromX + x) / 2, y: (fromY + y) / 2 }], now - 0.9],
    ["touchMove", [{ x, y }], now - 0.8],
    ["touchEnd", [], now],
  ] as const)
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [...touchPoints], timestamp });
}

export async function pressKey(page: Page, key: string): Promise<void> {
  await picture(page).press(key);
}
