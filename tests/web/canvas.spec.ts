import * as canvas from "./support/canvas";
import { exported, inRepository, swatch } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

test("a still scene comes to ask for no frames", async ({ page }) => {
  await user.startWith(page, swatch);
  await canvas.slideToEnd(page);
  await canvas.expectColour(page, canvas.magenta);
  const countFrames = async () => {
    const ask = globalThis.requestAnimationFrame.bind(globalThis);
    let count = 0;
    globalThis.requestAnimationFrame = (draw) => (count++, ask(draw));
    await new Promise((resolve) => setTimeout(resolve, 1000));
    globalThis.requestAnimationFrame = ask;
    return count;
  };
  const counts = () =>
    Promise.all([page.evaluate(countFrames), ...page.workers().map((one) => one.evaluate(countFrames))]);
  await expect.poll(async () => Math.max(...(await counts()))).toBe(0);
});

test.describe("on a dense touch screen", () => {
  test.use({ viewport: { width: 300, height: 200 }, deviceScaleFactor: 2, hasTouch: true });

  test("two fingers zoom, and the canvas follows the page's size", async ({ page, context }) => {
    await user.visit(page, `${exported(inRepository("scenes/oval.glib"))}#embed`);
    const before = await canvas.look(page);
    const session = await context.newCDPSession(page);
    const fingers = (gap: number) => [-gap, gap].map((x, id) => ({ id, x: 150 + x, y: 100 }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(30) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect
      .poll(async () => canvas.colourAt(await canvas.look(page), 0.73, 0.5))
      .not.toEqual(canvas.colourAt(before, 0.73, 0.5));

    await page.setViewportSize({ width: 240, height: 320 });
    const size = (element: HTMLCanvasElement) => [element.width, element.height];
    await expect.poll(() => page.locator("canvas").evaluate(size)).toEqual([480, 640]);
  });
});
