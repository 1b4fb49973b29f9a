import type { Page } from "@playwright/test";
import { blue, expectColour, green, picture, pressKey } from "./support/canvas";
import { exported, pageUrl, plainShader, swatch, writeFolder } from "./support/files";
import { problems } from "./support/panels";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const greenShader = plainShader("uRed, 1., 0.");

/** Makes the page draw on its main thread, as it must in WebKitGTK. */
const withoutWorkerWebGl = "HTMLCanvasElement.prototype.transferControlToOffscreen = undefined";

async function expectHeld(page: Page): Promise<void> {
  await expect(page.getByText("This scene hasn't been drawn")).toBeVisible();
  await user.expectState(page, "error");
  await expect(picture(page)).toBeHidden();
}

test("with no WebGL 2 a sentence says what to do, and the files can still be had", async ({ page }) => {
  await page.addInitScript(`${withoutWorkerWebGl}; HTMLCanvasElement.prototype.getContext = () => null`);
  await page.goto(`${pageUrl}#example=oval`);
  await user.expectState(page, "error");
  await expect(page.getByRole("alert")).toContainText(/WebGL 2\. Turn on graphics acceleration/);
  await expect(user.editor(page)).toContainText("Sphere");
  expect(Object.keys(await user.downloadedFiles(page)).sort()).toEqual(["oval.frag", "oval.glib", "oval.vert"]);
});

test("after a lost context the text is intact, and is drawn again only when asked", async ({ page }) => {
  const loseContext = async () => {
    const script = `WebGL2RenderingContext.prototype.clear = function () {
      this.getExtension("WEBGL_lose_context")?.loseContext();
    }; 0`;
    await Promise.all(page.workers().map((worker) => worker.evaluate(script)));
    await pressKey(page, "+");
  };
  await user.startWith(page, swatch);
  await user.retype(page, "swatch.frag", greenShader);
  await expectColour(page, green);
  await loseContext();
  await expect(page.getByRole("alert")).toContainText("The graphics have stopped");
  await user.expectState(page, "error");
  await expect(user.editor(page)).toContainText("uRed, 1., 0.");
  await user.editor(page).press("ControlOrMeta+z");
  await user.press(page, "Draw again");
  await user.expectDrawn(page);
  await expectColour(page, blue);

  await loseContext();
  await user.expectState(page, "error");
  await page.reload();
  await expectHeld(page);
  await user.press(page, "Draw it");
  await user.expectDrawn(page);
  await page.reload();
  await user.expectDrawn(page);
});

test("a shader that hung its tab is stored, and isn't run in the next", async ({ page, context }) => {
  await context.addInitScript(withoutWorkerWebGl);
  await user.startWith(page, swatch);
  const url = page.url();
  // Stands in for a driver that never comes back from compiling one shader.
  await page.evaluate(() => {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its context.
    const compile = WebGL2RenderingContext.prototype.compileShader;
    WebGL2RenderingContext.prototype.compileShader = function (shader) {
      compile.call(this, shader);
      if (!this.getShaderSource(shader)?.includes("fatalGreen")) return;
      console.log("hanging");
      for (;;);
    };
  });
  const hanging = page.waitForEvent("console", (message) => message.text() === "hanging");
  await user.retype(page, "swatch.frag", "const float fatalGreen = 1.;\n" + plainShader("uRed, fatalGreen, 0."));
  await hanging;
  await page.close();

  const next = await context.newPage();
  await next.goto(url);
  await expectHeld(next);
  await user.tab(next, "swatch.frag").click();
  await expect(user.editor(next)).toContainText("uRed, fatalGreen, 0.");
  await user.press(next, "Draw it");
  await user.expectDrawn(next);
  await expectColour(next, green);
});

test("on the main thread, a tab that is duplicated is not taken for one that hung", async ({ page, context }) => {
  await context.addInitScript(withoutWorkerWebGl);
  await user.visit(page, exported(`${writeFolder("scene", swatch)}/swatch.glib`));
  await expectColour(page, blue);
  await expect.poll(() => page.evaluate(() => Object.keys(sessionStorage))).toEqual([]);
  // A window that a page opens gets a copy of its sessionStorage, as a duplicated tab does.
  const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
  await user.expectDrawn(copy);
  await expectColour(copy, blue);
});

test("a half-typed loop doesn't hang the tab", async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 400 });
  await user.startWith(page, swatch);
  const endless = swatch["swatch.frag"].replace("    gl_FragColor", "    while (doubled < 1.) doubled *= 2.;\n$&");
  await user.retype(page, "swatch.frag", endless.replace("vec4(uRed", "vec4(doubled"));
  await expect(problems(page)).toContainText(/swatch\.frag:4 .*loop/);
  await user.retype(page, "swatch.frag", greenShader);
  await expectColour(page, green);
});
