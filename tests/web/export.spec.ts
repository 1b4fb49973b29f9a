import { readFileSync } from "node:fs";
import * as canvas from "./support/canvas";
import {
  asBuffers,
  exported,
  pagePath,
  plainShader,
  swatch,
  urlOf,
  writeFile,
  writeFolder,
  writeZip,
} from "./support/files";
import { choose, problems, slider } from "./support/panels";
import { expect, test } from "./support/test";
import * as user from "./support/user";
import { decodeVideo } from "./support/video";

const scenePlace = /(?<=<script id="scene" type="application\/zip">)[^<]+/;

test("an exported page opens as it was left, and can be taken back to work on", async ({ page }) => {
  await user.startWith(page, { ...swatch, "private.txt": "not for handing in" });
  await canvas.slideToEnd(page);
  await canvas.expectColour(page, canvas.magenta);
  const { name, bytes } = await user.downloadOf(page, () => choose(page, "Export"));
  expect(name).toBe("swatch.html");
  expect(String(bytes).replace(scenePlace, "") === readFileSync(pagePath, "utf8")).toBe(true);
  const path = writeFile(name, bytes);

  await user.visit(page, urlOf(path));
  await expect(page).toHaveTitle("swatch");
  await canvas.expectColour(page, canvas.magenta);
  await expect(user.editor(page)).toBeHidden();
  await user.press(page, "Source");
  await expect(user.editor(page)).toContainText("Program Swatch");
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(swatch));

  await user.visit(page);
  await user.drop(page, path);
  await user.expectDrawn(page);
  await canvas.expectColour(page, canvas.magenta);
  await user.expectKeeping(page, "kept");
  await page.reload();
  await user.expectDrawn(page);
  await canvas.expectColour(page, canvas.magenta);
  await user.goHome(page);
  await expect(user.workList(page)).toHaveText(["swatch", "work"]);
});

test("a visitor can try changes in an exported page, and it stores nothing", async ({ page }) => {
  await user.visit(page, exported(`${writeFolder("scene", swatch)}/swatch.glib`));
  await canvas.slideToEnd(page);
  await canvas.expectColour(page, canvas.magenta);
  await user.press(page, "Source");
  await user.retype(page, "swatch.frag", plainShader("uRed, 1., 0."));
  await canvas.expectColour(page, canvas.yellow);
  await expect(page.getByText("Changes here aren't kept")).toBeVisible();
  expect(await page.evaluate(async () => [await indexedDB.databases(), localStorage.length])).toEqual([[], 0]);
});

test("an exported page has every panel, and its video lasts as long as the recording, still or not", async ({
  page,
  context,
}) => {
  await page.setViewportSize({ width: 640, height: 400 });
  const scene = `${swatch["swatch.glib"]}#+ Preset "All the red that there is"\n#+ PresetValue uRed = 1\n`;
  await user.visit(page, exported(`${writeFolder("scene", { ...swatch, "swatch.glib": scene })}/swatch.glib`));
  await expect(page.getByRole("tab")).toHaveText(["Controls", "View", "Textures", "Pipeline"]);
  const stop = user.buttonNamed(page, "Stop recording");
  const recordedSeconds = async () => Number((await stop.textContent())?.replace(/.*:/, ""));
  await choose(page, "Record");
  await expect.poll(recordedSeconds).toBeGreaterThanOrEqual(2);
  await user.press(page, "All the red that there is");
  await canvas.expectColour(page, canvas.magenta);
  await expect.poll(recordedSeconds).toBeGreaterThanOrEqual((await recordedSeconds()) + 2);
  const { name, bytes } = await user.downloadOf(page, () => stop.click());

  const makesMp4 = await page.evaluate(() => MediaRecorder.isTypeSupported("video/mp4;codecs=avc1"));
  expect(name).toBe(makesMp4 ? "swatch.mp4" : "swatch.webm");
  const video = await decodeVideo(context, bytes);
  expect([video.first, video.last]).toEqual([canvas.blue, canvas.magenta]);
  // A busy machine may drop frames at either end, so the bound is far below the four seconds or more that passed.
  expect(video.seconds).toBeGreaterThan(1.5);
});

test("a tab that is duplicated from an exported page draws", async ({ page }) => {
  await user.visit(page, exported(`${writeFolder("scene", swatch)}/swatch.glib`));
  // A window that a page opens gets a copy of its sessionStorage, as a duplicated tab does.
  const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
  await user.expectDrawn(copy);
  await canvas.expectColour(copy, canvas.blue);
});

test("names and text that look like markup stay text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const files = {
    [`${markup}.glib`]: swatch["swatch.glib"].replace("swatch.frag", () => `"<b>&amp;$&.frag"`),
    "<b>&amp;$&.frag": `// </script><script>alert(1)</script><!--\n${swatch["swatch.frag"]}`,
    "swatch.vert": swatch["swatch.vert"],
  };
  const expectOnlyText = async () => {
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
    await user.tab(page, "<b>&amp;$&.frag").click();
    await expect(user.editor(page)).toContainText("</script><script>alert(1)</script><!--");
    await expect(page.locator("img[src=x], b")).toHaveCount(0);
  };
  await user.visit(page);
  await user.drop(page, writeZip(`${markup}.zip`, files));
  await user.expectDrawn(page);
  await expectOnlyText();
  const { bytes } = await user.downloadOf(page, () => canvas.pressKey(page, "Control+d"));
  await user.goHome(page);
  await expect(user.workList(page)).toHaveText([markup]);

  await user.visit(page, urlOf(writeFile("page.html", bytes)));
  await expect(page).toHaveTitle(markup);
  await user.press(page, "Source");
  await expectOnlyText();
  await user.retype(page, "<b>&amp;$&.frag", `#error ${markup}\n`);
  await expect(problems(page)).toContainText("onerror");
  await expect(page.locator("img[src=x], b")).toHaveCount(0);
});

test("a page whose scene was damaged says so", async ({ page }) => {
  exported(`${writeFolder("scene", swatch)}/swatch.glib`);
  const text = readFileSync(test.info().outputPath("exported.html"), "utf8");
  await page.goto(
    urlOf(
      writeFile(
        "damaged.html",
        text.replace(scenePlace, (zip) => zip.slice(0, 200)),
      ),
    ),
  );
  await user.expectState(page, "error");
  await expect(page.getByRole("alert")).toContainText("Can't open the page's scene");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true });

  test("the picture has the whole width, a finger moves a slider, and the source is a tap away", async ({ page }) => {
    await user.visit(page, exported(`${writeFolder("scene", swatch)}/swatch.glib`));
    await canvas.expectColour(page, canvas.blue);
    expect((await canvas.look(page)).width).toBe(390);

    const { x, y, width, height } = await canvas.boxOf(slider(page, "uRed"));
    await canvas.swipe(page, [x + 12, y + height / 2], [x + width + 4, y + height / 2]);
    await canvas.expectColour(page, canvas.magenta);

    await user.buttonNamed(page, "Source").tap();
    await expect(user.editor(page)).toContainText("Program Swatch");
    await user.buttonNamed(page, "Source").tap();
    await canvas.expectColour(page, canvas.magenta);
  });
});
