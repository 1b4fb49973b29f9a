import type { Page } from "@playwright/test";
import * as canvas from "./support/canvas";
import { blue, expectColour, magenta } from "./support/canvas";
import { exported, inRepository, plainShader, swatch } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

async function expectRest(page: Page): Promise<void> {
  await canvas.frames(page);
  const framesInASecond = () =>
    page.evaluate(async () => {
      const ask = window.requestAnimationFrame.bind(window);
      let count = 0;
      window.requestAnimationFrame = (draw) => (count++, ask(draw));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      window.requestAnimationFrame = ask;
      return count;
    });
  await expect.poll(framesInASecond).toBe(0);
}

/** The engine's context is the one whose canvas is not on show. */
async function loseEngineContext(page: Page, when: "now" | "in the next frame"): Promise<void> {
  await expectRest(page); // The look for reasons that follows a frame reads pixels too.
  await page.evaluate((when) => {
    const engine = (window as unknown as { engine: WebGL2RenderingContext }).engine;
    const lose = () => engine.getExtension("WEBGL_lose_context")?.loseContext();
    if (when === "now") lose();
    else engine.readPixels = lose;
  }, when);
}

test.describe("the engine's context", () => {
  test.beforeEach(async ({ page }) => {
    await page.addInitScript(() => {
      // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its context.
      const create = WebGL2RenderingContext.prototype.createFramebuffer;
      WebGL2RenderingContext.prototype.createFramebuffer = function () {
        Object.assign(window, { engine: this });
        return create.call(this);
      };
    });
    await user.startWith(page, swatch);
  });

  test("is replaced unnoticed if it is lost between frames", async ({ page }) => {
    await loseEngineContext(page, "now");
    await canvas.slideToEnd(page);
    await expectColour(page, magenta);
    await user.expectDrawn(page);
  });

  test("is a problem if a frame loses it, until the next edit, and a reload doesn't repeat it", async ({ page }) => {
    await loseEngineContext(page, "in the next frame");
    await canvas.pressKey(page, "w");
    await expect(page.locator(".problem")).toContainText("reset the graphics card");
    await user.expectState(page, "error");
    await canvas.frames(page);
    await expectColour(page, blue);
    await user.retype(page, "swatch.frag", plainShader("uRed, 1., 0."));
    await user.expectDrawn(page);
    await canvas.pressKey(page, "w");
    await expectColour(page, canvas.green);

    await loseEngineContext(page, "in the next frame");
    await canvas.pressKey(page, "w");
    await user.expectState(page, "error");
    await page.reload();
    await expect(page.getByText("This scene hasn't been drawn")).toBeVisible();
  });
});

test("a still scene comes to ask for no frames", async ({ page }) => {
  await user.startWith(page, swatch);
  await canvas.slideToEnd(page);
  await expectColour(page, magenta);
  await expectRest(page);
});

test("a number is pasted into a field, and copied out of it", async ({ page, context, host }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.startWith(page, swatch, host.url);
  await page.evaluate(() => navigator.clipboard.writeText("1"));
  const field = { x: (page.viewportSize()?.width ?? 0) - 70, y: (await canvas.firstKnob(page)).y };
  await canvas.dragAlong(page, field);
  for (const key of ["Control+v", "Enter"]) await canvas.pressKey(page, key);
  await expectColour(page, magenta);

  await canvas.dragAlong(page, field);
  for (const key of ["0", ".", "5", "Control+a", "Control+c"]) await canvas.pressKey(page, key);
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("0.5");
});

test.describe("on a dense touch screen", () => {
  test.use({ viewport: { width: 300, height: 200 }, deviceScaleFactor: 2, hasTouch: true });

  test("two fingers zoom, and the canvas follows the page's size", async ({ page, context }) => {
    await page.goto(`${exported(inRepository("scenes/oval.glib"))}#embed`);
    await user.expectDrawn(page);
    const besideTheBall = async () => canvas.colourAt(await canvas.look(page), 220, 100);
    const background = await besideTheBall();
    const session = await context.newCDPSession(page);
    const fingers = (gap: number) => [-gap, gap].map((x, id) => ({ id, x: 150 + x, y: 100 }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(30) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(besideTheBall).not.toEqual(background);

    await page.setViewportSize({ width: 240, height: 320 });
    await expect(page.locator("canvas")).toHaveAttribute("width", "480");
    await expect(page.locator("canvas")).toHaveAttribute("height", "640");
  });
});
