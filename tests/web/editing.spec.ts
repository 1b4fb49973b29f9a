import type { Page } from "@playwright/test";
import { blue, expectColour, green, magenta, yellow } from "./support/canvas";
import { asBuffers, plainShader, swatch, writeFile } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const slider = (page: Page) => page.getByRole("slider", { name: "uRed" });
const undo = (page: Page) => page.keyboard.press("ControlOrMeta+z");
const redo = (page: Page) => page.keyboard.press("ControlOrMeta+Shift+z");

test("a broken shader is marked, F8 goes there from another file, and fixing it brings the picture back", async ({
  page,
}) => {
  await user.startWith(page, swatch);
  await user.retype(page, "swatch.frag", plainShader("/* 😀 */ uRde, 1., 0."));
  await user.expectState(page, "error");
  // The language server and the driver both find it.
  await expect(user.tab(page, "swatch.frag")).toHaveAccessibleDescription("1 error");
  await expectColour(page, blue);

  await user.tab(page, "swatch.glib").click();
  await user.editor(page).press("F8");
  await expect(user.editor(page)).toHaveAccessibleName("swatch.frag");
  await expect(user.shownFile(page)).toContainText("'uRde' undeclared; did you mean 'uRed'?");
  for (let count = 0; count < 4; count++) await page.keyboard.press("Delete");
  await page.keyboard.type("uRed");
  await expectColour(page, green);
  await expect(user.tab(page, "swatch.frag")).toHaveAccessibleDescription("");
});

test("text, sliders and Save to file have one history, on either side and after a reload", async ({ page }) => {
  await user.startWith(page, swatch);
  await user.retype(page, "swatch.frag", plainShader("uRed, 1., 0."));
  await slider(page).press("End");
  await expectColour(page, yellow);
  await user.press(page, "Save to file");
  await user.expectFile(page, "swatch.glib", swatch["swatch.glib"].replace("<0 0 1>", "<0 1 1>"));
  // The value counts as unsaved, and would come back as a step of its own, until the saved file has been loaded.
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain("values");
  await user.expectKeeping(page, "kept");
  await page.reload();
  await user.expectDrawn(page);

  await expect(user.editor(page)).toHaveAccessibleName("swatch.frag");
  await user.editor(page).focus();
  await undo(page);
  await expect(user.editor(page)).toContainText("uRed <0 0 1>");
  await user.expectDrawn(page);
  await expectColour(page, yellow);
  await undo(page);
  await expectColour(page, green);
  await slider(page).focus();
  await undo(page);
  await expectColour(page, blue);
  await expect(user.editor(page)).toContainText("uRed, 0., 1.");

  for (let count = 0; count < 3; count++) await redo(page);
  await expect(user.editor(page)).toContainText("uRed <0 1 1>");
  await expectColour(page, yellow);
});

test("values and undo outlive a rename, and the scene follows a renamed shader", async ({ page }) => {
  await user.startWith(page, swatch);
  await user.goToLine(page, "swatch.glib", "QuadXY");
  await page.keyboard.type(" # mine");
  await slider(page).press("End");
  await expectColour(page, magenta);
  await user.renameFile(page, "swatch.glib", "renamed.glib");
  await user.renameFile(page, "swatch.frag", "lib/my colour.frag");
  const scene = swatch["swatch.glib"].replace("swatch.frag", '"lib/my colour.frag"').replace("0 1\n", "0 1 # mine\n");
  await user.expectFile(page, "renamed.glib", scene);
  await user.expectDrawn(page);
  await expectColour(page, magenta);

  await user.editor(page).focus();
  for (let count = 0; count < 4; count++) await undo(page);
  await expectColour(page, blue);
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(swatch));
});

test("every way to name a file has the same check", async ({ page }) => {
  await user.startWith(page, swatch);
  await user.retype(page, "swatch.glib", swatch["swatch.glib"].replace("swatch.frag", "other.frag"));
  await user.tab(page, "other.frag").click();
  await user.press(page, "Create it");
  await expect(user.editor(page)).toBeFocused();
  await page.keyboard.insertText(`#include "lib/colour.glsl"\n${plainShader("uRed + COLOUR")}`);

  await user.press(page, "New file");
  for (const [name, reason] of Object.entries({
    "SWATCH.vert": "There is already swatch.vert.",
    "../colour.glsl": "Give a name",
    ".common.glsl": "can't start with a dot",
    "aux.glsl": "Windows doesn't allow",
  })) {
    await user.answer(page, name);
    await expect(page.getByRole("dialog")).toContainText(reason);
  }
  await user.answer(page, "lib/colour.glsl");
  await expect(user.editor(page)).toBeFocused();
  await page.keyboard.insertText("#define COLOUR vec3(1., 1., 0.)\n");
  await expectColour(page, yellow);

  await user.pick(page, "Add files", [
    writeFile(".common.glsl", ""),
    writeFile("OTHER.frag", plainShader("0., 1., uRed")),
  ]);
  await expect(page.getByRole("dialog")).toContainText("Already here: other.frag");
  await user.press(page, "Replace");
  await expect(page.getByRole("alert").filter({ hasText: ".common.glsl was not added" })).toBeVisible();
  await expectColour(page, green);
  const paths = Object.keys(await user.downloadedFiles(page)).sort();
  expect(paths).toEqual(["lib/colour.glsl", "other.frag", ...Object.keys(swatch).sort()]);
});

test("a deleted file comes back by undo, or from the list of deleted files", async ({ page }) => {
  await user.startWith(page, swatch);
  await user.deleteFile(page, "swatch.glib");
  await expect(user.tab(page, "swatch.glib")).toHaveCount(0);
  await undo(page);
  await expect(user.tab(page, "swatch.glib")).toBeVisible();
  await expectColour(page, blue);

  await user.deleteFile(page, "swatch.frag");
  await user.expectState(page, "error");
  await user.expectKeeping(page, "kept");
  await page.reload();
  await user.press(page, "Deleted files");
  await user.press(page, "Bring back swatch.frag");
  await user.press(page, "Close");
  await user.expectDrawn(page);
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(swatch));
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
    await expect(user.editor(page)).toHaveAccessibleName(name);
    expect(await user.editor(page).textContent()).toMatch(/^\/\/ café/);
  }
  await user.editor(page).press("x");
  await undo(page);
  await user.tab(page, "data.bin").click();
  await expect(user.shownFile(page)).toContainText("binary");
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

test("the keyboard reaches and leaves the editor, which comments and indents lines", async ({ page }) => {
  const keys = "#+ Keytimes uRed 0 0 1 1\n";
  const scene = swatch["swatch.glib"].replace("QuadXY", `${keys}QuadXY`);
  await user.startWith(page, { ...swatch, "swatch.glib": scene });
  await user.goToLine(page, "swatch.glib", "Keytimes");
  await page.keyboard.press("ControlOrMeta+/");
  await user.expectFile(page, "swatch.glib", scene.replace(keys, `# ${keys}`));
  await user.editor(page).press("ControlOrMeta+/");
  await user.expectFile(page, "swatch.glib", scene);

  await user.tab(page, "swatch.glib").press("ArrowLeft");
  await expect(user.tab(page, "swatch.frag")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(user.editor(page)).toBeFocused();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("void f() {\nreturn;\n}");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(user.editor(page)).not.toBeFocused();
  await user.expectFile(page, "swatch.frag", `${swatch["swatch.frag"]}void f() {\n    return;\n}`);
});
