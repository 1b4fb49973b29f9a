import { readFileSync } from "node:fs";
import * as canvas from "./support/canvas";
import { asBuffers, exported, pagePath, plainShader, swatch, urlOf, writeFile, writeFolder } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const scenePlace = /(?<=<script id="scene" type="application\/zip">)[^<]+/;

test("an exported page opens as it was left, and can be taken back to work on", async ({ page }) => {
  await user.startWith(page, { ...swatch, "private.txt": "not for handing in" });
  await canvas.slideToEnd(page);
  await canvas.expectColour(page, canvas.magenta);
  const { name, bytes } = await user.downloadOf(page, () => canvas.pressKey(page, "Control+d"));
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

test("an exported page offers the scene's presets, and records a WebM", async ({ page }) => {
  const scene = `${swatch["swatch.glib"]}#+ Preset "All the red that there is"\n#+ PresetValue uRed = 1\n`;
  await user.visit(page, exported(`${writeFolder("scene", { ...swatch, "swatch.glib": scene })}/swatch.glib`));
  await canvas.expectColour(page, canvas.blue);
  await user.press(page, "Record");
  const knob = await canvas.firstKnob(page);
  await canvas.dragAlong(page, { x: knob.x + 60, y: knob.y - 62 }); // Above the Program's name.
  await canvas.expectColour(page, canvas.magenta);
  const video = await user.downloadOf(page, () => user.press(page, "Stop recording"));
  expect(video.name).toBe("swatch.webm");
  expect(video.bytes.subarray(0, 64).includes("webm")).toBe(true);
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
  await user.startWith(
    page,
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${markup}/${path}`, text])),
  );
  await expectOnlyText();
  const { bytes } = await user.downloadOf(page, () => canvas.pressKey(page, "Control+d"));
  await user.goHome(page);
  await expect(user.workList(page)).toHaveText([markup]);

  await user.visit(page, urlOf(writeFile("page.html", bytes)));
  await expect(page).toHaveTitle(markup);
  await user.press(page, "Source");
  await expectOnlyText();
  await user.retype(page, "<b>&amp;$&.frag", `#error ${markup}\n`);
  await expect(page.locator(".problem")).toContainText("onerror");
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
    expect(canvas.colourAt(await canvas.look(page), 380, canvas.inPicture.y)).toEqual(canvas.blue);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    const knob = await canvas.firstKnob(page);
    const session = await page.context().newCDPSession(page);
    const touches = [
      ["touchStart", [knob]],
      ["touchMove", [{ ...knob, x: 385 }]],
      ["touchEnd", []],
    ] as const;
    for (const [type, points] of touches) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [...points] });
      await canvas.frames(page);
    }
    await canvas.expectColour(page, canvas.magenta);

    await user.buttonNamed(page, "Source").tap();
    await expect(user.editor(page)).toContainText("Program Swatch");
    await expect(user.buttonNamed(page, "Download zip")).toBeInViewport({ ratio: 1 });
    await user.buttonNamed(page, "Source").tap();
    await canvas.expectColour(page, canvas.magenta);
  });
});
