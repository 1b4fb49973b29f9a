// Sees and works the canvas as a user does: by its pixels, the pointer and the keys.

import { expect, type Page } from "@playwright/test";
import { PNG } from "pngjs";

export type Colour = [number, number, number];
export interface Point {
  x: number;
  y: number;
}

export const blue: Colour = [0, 0, 255];
export const green: Colour = [0, 255, 0];
export const magenta: Colour = [255, 0, 255];
export const yellow: Colour = [255, 255, 0];

/** From interpreter/ui/widgets/colors.hpp. */
const knobColour: Colour = [0xf4, 0xf7, 0xff];

export const decode = (png: Buffer): PNG => PNG.sync.read(png);

async function canvasBox(page: Page) {
  const box = await page.locator("canvas").boundingBox();
  if (!box) throw new Error("the canvas isn't shown");
  return box;
}

export async function look(page: Page): Promise<PNG> {
  return decode(await page.screenshot({ clip: await canvasBox(page), scale: "css" }));
}

export function colourAt({ data, width }: PNG, x: number, y: number): Colour {
  return [...data.subarray(4 * (y * width + x)).subarray(0, 3)] as Colour;
}

/** A point of the canvas that is in the picture, whatever the layout. */
export const inPicture: Point = { x: 30, y: 150 };

export async function expectColour(page: Page, colour: Colour): Promise<void> {
  await expect.poll(async () => colourAt(await look(page), inPicture.x, inPicture.y)).toEqual(colour);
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

/** The middle of each patch of that colour, from the top. */
function patches(picture: PNG, [red, green, blue]: Colour, leastWidth: number): Point[] {
  const run = Buffer.from(Array.from({ length: leastWidth }, () => [red, green, blue, 255]).flat());
  const found: Point[] = [];
  for (let at = picture.data.indexOf(run); at >= 0; at = picture.data.indexOf(run, at + 24 * 4 * picture.width))
    found.push({ x: ((at / 4) % picture.width) + leastWidth / 2, y: Math.floor(at / 4 / picture.width) + 4 });
  return found;
}

export async function find(page: Page, colour: Colour, leastWidth: number): Promise<Point> {
  let point: Point | undefined;
  await expect.poll(async () => (point = patches(await look(page), colour, leastWidth)[0])).toBeDefined();
  return onPage(page, point ?? inPicture);
}

export async function onPage(page: Page, { x, y }: Point): Promise<Point> {
  const box = await canvasBox(page);
  return { x: box.x + x, y: box.y + y };
}

export const firstKnob = (page: Page): Promise<Point> => find(page, knobColour, 6);

export async function knobCount(page: Page): Promise<number> {
  return patches(await look(page), knobColour, 6).length;
}

/** Dear ImGui takes one change of the pointer a frame. */
export async function frames(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

export async function dragAlong(page: Page, from: Point, to: Point = from): Promise<void> {
  const { mouse } = page;
  for (const step of [
    () => mouse.move(from.x, from.y),
    () => mouse.down(),
    () => mouse.move(to.x, to.y),
    () => mouse.up(),
  ]) {
    await step();
    await frames(page);
  }
}

export async function slideToEnd(page: Page): Promise<void> {
  const knob = await firstKnob(page);
  const box = await canvasBox(page);
  await dragAlong(page, knob, { x: box.x + box.width - 4, y: knob.y });
}

export async function pressKey(page: Page, key: string): Promise<void> {
  await page.locator("canvas").focus();
  await page.keyboard.press(key);
  await frames(page);
}
