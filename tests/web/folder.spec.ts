import type { Page } from "@playwright/test";
import { readFileSync, rmSync } from "node:fs";
import { blue, expectColour, green, yellow } from "./support/canvas";
import { asBuffers, plainShader, swatch, writeFile, writeFolder } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const greenShader = plainShader("uRed, 1., 0.");
const yellowShader = plainShader("1., 1., uRed");

/** No test can answer the browser's question about a real folder, so the picker gives the site's private one. */
async function openPrivateFolder(page: Page, url: string, files: Record<string, string>): Promise<void> {
  await page.addInitScript(() => (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
  await user.visit(page, url);
  await page.evaluate(async (files) => {
    for (const [name, text] of Object.entries(files)) {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
      const stream = await handle.createWritable();
      await stream.write(text);
      await stream.close();
    }
  }, files);
  await user.press(page, "Open a folder");
}

const inFolder = (page: Page, name: string) =>
  page.evaluate(async (name) => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle(name);
    return (await handle.getFile()).text();
  }, name);

test("saves in a dropped folder appear, and merge with the page's edits where they can", async ({ page }) => {
  const folder = writeFolder("watched", swatch);
  await user.visit(page);
  await user.drop(page, folder);
  await user.expectDrawn(page);
  await expect(page.getByRole("status", { name: "Folder" })).toHaveText("Watching its folder");
  writeFile("watched/notes.txt", "new");
  await expect(user.tab(page, "notes.txt")).toBeVisible();
  rmSync(`${folder}/notes.txt`);
  await expect(user.tab(page, "notes.txt")).toHaveCount(0);

  await user.goToLine(page, "swatch.frag", "uniform");
  await page.keyboard.type(" // ty");
  writeFile("watched/swatch.frag", greenShader);
  await expectColour(page, green);
  await page.keyboard.type("ped");
  await user.expectFile(page, "swatch.frag", greenShader.replace(";", "; // typed"));

  await user.retype(page, "swatch.frag", yellowShader);
  await expectColour(page, yellow);
  await expect(user.buttonNamed(page, "Save 1 file to the folder")).toBeVisible();
  expect(readFileSync(`${folder}/swatch.frag`, "utf8")).toBe(greenShader);
  writeFile("watched/swatch.frag", swatch["swatch.frag"]);
  await expect(page.getByRole("alert").filter({ hasText: "changed both here and in your folder" })).toBeVisible();
  await expectColour(page, blue);

  rmSync(folder, { recursive: true });
  await expect(page.getByRole("status", { name: "Folder" })).toHaveText("Can't read its folder");
  expect(await user.downloadedFiles(page)).toEqual(asBuffers({ ...swatch, "swatch-from-page.frag": yellowShader }));
});

test("edits go into the folder when the user asks, and a file that isn't there yet can be undeleted", async ({
  page,
  host,
}) => {
  await openPrivateFolder(page, host.url, {});
  await expect(page.getByRole("heading", { name: "There is no scene here" })).toBeVisible();
  await user.press(page, "New file");
  await user.answer(page, "first.frag");
  await user.retype(page, "first.frag", greenShader);
  await user.expectDrawn(page);
  await expectColour(page, green);
  await expect(inFolder(page, "first.frag")).rejects.toThrow();

  await user.deleteFile(page, "first.frag");
  const notice = page.getByRole("alert").filter({ hasText: "It had not been saved to your folder." });
  await notice.getByRole("button", { name: "Bring it back" }).click();
  const save = user.buttonNamed(page, "Save 1 file to the folder");
  await save.click();
  await expect(save).toBeHidden();
  expect(await inFolder(page, "first.frag")).toBe(greenShader);

  await user.retype(page, "first.frag", yellowShader);
  await expect(save).toBeVisible();
  await page.keyboard.press("ControlOrMeta+s");
  await expect(save).toBeHidden();
  expect(await inFolder(page, "first.frag")).toBe(yellowShader);
});

test("a file that was deleted in the page comes back from the folder, and is never emptied", async ({ page, host }) => {
  await openPrivateFolder(page, host.url, swatch);
  await user.expectDrawn(page);
  await user.deleteFile(page, "swatch.frag");
  await expect(page.getByRole("alert").filter({ hasText: "It stays in your folder." })).toBeVisible();
  await user.expectState(page, "error");
  await user.goHome(page);
  await user.press(page, "Open a folder");
  await user.expectFile(page, "swatch.frag", swatch["swatch.frag"]);
  await user.expectDrawn(page);

  await user.deleteFile(page, "swatch.frag");
  await user.press(page, "Create it");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(user.editor(page)).toContainText("gl_FragColor");
  expect(await inFolder(page, "swatch.frag")).toBe(swatch["swatch.frag"]);
});
