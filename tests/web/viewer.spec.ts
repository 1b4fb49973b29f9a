// The program on its canvas: its threads, its one context, and how it goes on after a failure.

import type { Page } from "@playwright/test";
import { blue, decode, differingShare, expectColour, green } from "./support/canvas";
import { pageUrl, plainShader, swatch, writeZip } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const picture = (page: Page) => page.getByRole("application", { name: "The picture" });

/** Runs a script in every Worker. Only the one that draws has a WebGL context. */
async function inWorkers<Value>(page: Page, script: string): Promise<Value[]> {
  return Promise.all(page.workers().map((worker) => worker.evaluate<Value>(script)));
}

const withoutWorkerWebGl = "HTMLCanvasElement.prototype.transferControlToOffscreen = undefined";

for (const [place, script] of [
  ["in a Worker", ""],
  ["on the main thread", withoutWorkerWebGl],
] as const) {
  test(`keys turn the scene ${place}, and nothing is read back or checked meanwhile`, async ({ page }) => {
    await page.setViewportSize({ width: 320, height: 240 });
    await page.addInitScript(script);
    await user.visit(page, `${pageUrl}#embed&example=oval`);
    const count = `globalThis.calls = [];
      for (const name of ["readPixels", "getError", "finish", "blitFramebuffer", "clear"]) {
        const call = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...all) { calls.push(name); return call.apply(this, all); };
      }`;
    await Promise.all([page.evaluate(count), inWorkers(page, count)]);
    await picture(page).press("r");
    const first = decode(await page.screenshot());
    const change = async () => differingShare(first, decode(await page.screenshot()));
    await picture(page).press("Shift+ArrowUp");
    await expect.poll(change).toBeGreaterThan(0.02);
    await picture(page).press("r");
    await expect.poll(change).toBe(0);
    const calls = script ? await page.evaluate<string[]>("calls") : (await inWorkers<string[]>(page, "calls")).flat();
    expect([...new Set(calls)]).toEqual(["clear"]);
  });
}

test("typing goes on while a compile hangs, and the next edit ends the hang", async ({ page }) => {
  await user.startWith(page, swatch);
  await expectColour(page, blue);
  await inWorkers(
    page,
    `const compile = WebGL2RenderingContext.prototype.compileShader;
    WebGL2RenderingContext.prototype.compileShader = function (shader) {
      if (this.getShaderSource(shader).includes("fatal")) for (console.log("hanging"); ; );
      compile.call(this, shader);
    }; 0`,
  );
  const hanging = page.waitForEvent("console", (message) => message.text() === "hanging");
  await user.retype(page, "swatch.frag", "const float fatal = 1.;\n" + plainShader("uRed, fatal, 1."));
  await hanging;
  await user.retype(page, "swatch.frag", plainShader("uRed, 1., 0."));
  await expectColour(page, green);
  await user.expectDrawn(page);
});

test("a browser that has blocked WebGL is quoted, and acceleration isn't blamed", async ({ page }) => {
  await page.addInitScript(`${withoutWorkerWebGl};
    HTMLCanvasElement.prototype.getContext = function () {
      const statusMessage = "Web page caused context loss and was blocked";
      this.dispatchEvent(new WebGLContextEvent("webglcontextcreationerror", { statusMessage }));
      return null;
    }`);
  await page.goto(`${pageUrl}#embed&example=oval`);
  await expect(page.getByRole("alert")).toContainText("caused context loss and was blocked");
  await expect(page.getByRole("alert")).not.toContainText("acceleration");
});

test("a message names no option or folder that a page lacks", async ({ page }) => {
  const scene = `Texture2D 5 tex/lake.png\n${swatch["swatch.glib"]}`;
  await user.visit(page);
  await user.drop(page, writeZip("work.zip", { ...swatch, "swatch.glib": scene, "lake.png": "" }));
  await expect(page.locator("body")).toContainText(
    "cannot find 'tex/lake.png' in the top folder; it is in the top folder, so write 'lake.png'",
  );
});
