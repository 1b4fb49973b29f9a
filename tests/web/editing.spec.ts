import { blue, expectColour, green, magenta, pressKey, slideToEnd, yellow } from "./support/canvas";
import { asBuffers, plainShader, swatch } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

test("a broken shader is marked on its line, and fixing it brings the picture back", async ({ page }) => {
  await user.startWith(page, swatch);
  await user.retype(page, "swatch.frag", plainShader("/* 😀 */ uRde, 1., 0."));
  await user.expectState(page, "error");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("uRde");
  await expect(page.locator(".problem")).toContainText("swatch.frag:4 'uRde' undeclared; did you mean 'uRed'?");
  await expect(user.tab(page, "swatch.frag")).toHaveAttribute("title", "1 error");
  await expectColour(page, blue);

  await user.tab(page, "swatch.glib").click();
  await page.locator(".problem .message").click();
  for (let count = 0; count < 4; count++) await page.keyboard.press("Delete");
  await page.keyboard.type("uRed");
  await expectColour(page, green);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await user.expectState(page, "drawn");
});

test("a slider's value outlasts a reload, and Save to file is an edit that can be undone", async ({ page }) => {
  await user.startWith(page, swatch);
  await slideToEnd(page);
  await expectColour(page, magenta);
  await page.reload();
  await user.expectDrawn(page);
  await expectColour(page, magenta);

  await pressKey(page, "Control+s");
  await expect(user.editor(page)).toContainText(/uRed <0 1\.? 1>/);
  await user.editor(page).press("ControlOrMeta+z");
  await expect(user.editor(page)).toContainText("uRed <0 0 1>");
  await expectColour(page, blue);
});

test("files are made, renamed and deleted, and the scene follows", async ({ page }) => {
  await user.startWith(page, swatch);
  await user.retype(page, "swatch.glib", swatch["swatch.glib"].replace("swatch.frag", "other.frag"));
  await user.tab(page, "other.frag").click();
  await user.press(page, "Create it");
  await page.keyboard.insertText(`#include "lib/colour.glsl"\n${plainShader("uRed + COLOUR")}`);

  await user.press(page, "New file");
  await user.answer(page, "SWATCH.vert");
  await expect(page.getByRole("dialog")).toContainText("There is already swatch.vert.");
  await user.answer(page, "../colour.glsl");
  await expect(page.getByRole("dialog")).toContainText("Give a name");
  await user.answer(page, "lib/colour.glsl");
  await expect(user.editor(page)).toBeFocused();
  await page.keyboard.insertText("#define COLOUR vec3(1., 1., 0.)\n");
  await expectColour(page, yellow);

  await user.tab(page, "swatch.glib").click();
  await user.press(page, "Rename");
  await user.answer(page, "renamed.glib");
  await user.tab(page, "swatch.frag").click();
  await user.press(page, "Delete");
  await user.press(page, "Delete");
  await expect(user.tab(page, "swatch.frag")).toHaveCount(0);
  await user.expectKeeping(page, "kept");
  await page.reload();
  await user.expectDrawn(page);
  await expectColour(page, yellow);
  const paths = Object.keys(await user.downloadedFiles(page)).sort();
  expect(paths).toEqual(["lib/colour.glsl", "other.frag", "renamed.glib", "swatch.vert"]);
});

test("files in any encoding show sensibly, and change only when they are edited", async ({ page }) => {
  const files = asBuffers({
    ...swatch,
    "swatch.frag": `\uFEFF// café\n${swatch["swatch.frag"]}`.replaceAll("\n", "\r\n"),
    "latin.vert": Buffer.from("// café\r\n// mixed\n// ends\r", "latin1"),
    "wide.vert": Buffer.from("\uFEFF// café\r\n", "utf16le"),
    "data.bin": Buffer.from([1, 0, 255, 13, 10]),
  });
  await user.startWith(page, files);
  for (const name of ["swatch.frag", "wide.vert", "latin.vert"]) {
    await user.tab(page, name).click();
    expect(await page.locator(".cm-line").first().textContent()).toBe("// café");
  }
  await user.editor(page).press("x");
  await user.editor(page).press("ControlOrMeta+z");
  await user.tab(page, "data.bin").click();
  await expect(page.getByRole("tabpanel")).toContainText("binary");
  await user.expectKeeping(page, "kept");
  await page.reload();
  expect(await user.downloadedFiles(page)).toEqual(files);

  await user.goToLine(page, "swatch.frag", "café");
  await page.keyboard.type("\n// more");
  await user.tab(page, "wide.vert").click();
  await user.press(page, "Convert from UTF-16");
  expect(await user.downloadedFiles(page)).toEqual({
    ...files,
    "swatch.frag": Buffer.from(String(files["swatch.frag"]).replace("café\r\n", "café\r\n// more\r\n")),
    "wide.vert": Buffer.from("// café\r\n"),
  });
});

test("both languages are coloured, and the keyboard reaches and leaves every part", async ({ page }) => {
  await user.startWith(page, { ...swatch, "swatch.glib": `# note\n${swatch["swatch.glib"]}` });
  const coloursOf = (...words: string[]) =>
    Promise.all(
      words.map((word) =>
        user
          .editor(page)
          .getByText(word)
          .first()
          .evaluate((token) => getComputedStyle(token).color),
      ),
    );
  expect(new Set(await coloursOf("# note", "Vertex", "swatch.vert", "uRed")).size).toBe(4);

  await user.tab(page, "swatch.glib").press("ArrowLeft");
  await expect(user.tab(page, "swatch.frag")).toBeFocused();
  expect(new Set(await coloursOf("uniform", "float", "gl_FragColor", "2.", "doubled")).size).toBe(5);

  await page.keyboard.press("Tab");
  await expect(user.editor(page)).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(user.buttonNamed(page, "New file")).toBeFocused();
  await page.getByRole("separator").press("Tab");
  await expect(page.locator("canvas")).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await expect(page.getByRole("separator")).toBeFocused();
  await pressKey(page, "Control+e");
  await expect(user.editor(page)).toBeFocused();
  await expect(user.editor(page)).toContainText("Program Swatch");
});
