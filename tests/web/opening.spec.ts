import { readdirSync, readFileSync, rmSync } from "node:fs";
import { blue, expectColour, green, yellow } from "./support/canvas";
import {
  asBuffers,
  inRepository,
  pageUrl,
  plainShader,
  swatch,
  writeFile,
  writeFolder,
  writeZip,
} from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const greenShader = plainShader("uRed, 1., 0.");
const yellowShader = plainShader("1., 1., uRed");

test("from a static host it opens on the examples, and asks for nothing more", async ({ page, host, faults }) => {
  await user.visit(page, host.url);
  const scenes = readdirSync(inRepository("scenes")).filter((name) => name.endsWith(".glib"));
  await expect(page.locator(".examples strong")).toHaveText(scenes.sort().map((name) => name.replace(".glib", "")));
  await page.getByRole("link", { name: "magic lens" }).click();
  await user.expectDrawn(page);
  await user.tab(page, "lake.jpg").click();
  await expect(page.getByRole("tabpanel").locator("img[src^=blob]")).toBeVisible();
  await page.goBack();
  await user.press(page, "Licences");
  await expect(page.getByRole("dialog")).toContainText("Marijn Haverbeke");
  expect(faults).toEqual([]);

  // Even code that tried would be stopped.
  await expect(page.evaluate(() => fetch("/other"))).rejects.toThrow();
  expect(host.asked).toEqual(["/glibview.html"]);
  await expect.poll(() => faults.length).toBeGreaterThan(0);
  await page.close();
  faults.length = 0;
});

test("a zip of a folder opens with a choice of its scenes, and a dropped file joins it", async ({ page }) => {
  const files = {
    ...swatch,
    "two/green.frag": greenShader,
    "two/a.glib": "Vertex ../swatch.vert\nFragment green.frag\nProgram G uRed 0\nQuadXY 0 1\n",
  };
  const zipped = Object.fromEntries(Object.entries(files).map(([path, text]) => [`project 1/${path}`, text]));
  await user.startWith(page, { ...zipped, "__MACOSX/project 1/._swatch.glib": "\0", "project 1/.DS_Store": "\0" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("project 1");
  await expectColour(page, blue);
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(files));

  await user.drop(page, writeFile("swatch.frag", yellowShader));
  await expect(page.getByRole("dialog")).toContainText("Already here: swatch.frag");
  await user.press(page, "Replace");
  await expectColour(page, yellow);

  await page.getByRole("combobox", { name: "Scene" }).selectOption("two/a.glib");
  await expectColour(page, green);
});

test("a lone shader and a folder can be picked, also where folders can't be watched", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "showDirectoryPicker"));
  await user.visit(page);
  await user.pick(page, "Open files or a zip", writeFile("lone.frag", greenShader));
  await user.expectDrawn(page);
  await expectColour(page, green);

  await user.goHome(page);
  await user.pick(page, "Open a folder", writeFolder("picked", swatch));
  await user.expectDrawn(page);
  await expectColour(page, blue);
  await user.goHome(page);
  await expect(user.workList(page)).toHaveText(["picked", "lone"]);
});

test("files and a folder that are dropped together keep their places", async ({ page, host }) => {
  const { "swatch.frag": shader, ...others } = swatch;
  const files = { ...others, "swatch.frag": '#include "lib/deep/all.glsl"\n', "lib/deep/all.glsl": shader };
  const folder = writeFolder("loose", files);
  for (const url of [pageUrl, host.url]) {
    await user.visit(page, url);
    // As in a browser that gives no handles.
    if (url === host.url)
      await page.evaluate(() => Reflect.deleteProperty(DataTransferItem.prototype, "getAsFileSystemHandle"));
    await user.drop(page, ...readdirSync(folder).map((name) => `${folder}/${name}`));
    await user.expectDrawn(page);
    expect(await user.downloadedFiles(page)).toEqual(asBuffers(files));
  }
});

test("what can't be opened is said, and changes nothing", async ({ page }) => {
  await user.visit(page);
  await user.drop(page, writeFile("broken.zip", "PK not a zip"));
  await expect(page.getByRole("alert")).toContainText("Can't open broken.zip");
  await user.drop(page, writeZip("essay.zip", { "essay.txt": "words" }));
  await expect(page.getByRole("alert")).toContainText("no .glib, shader or model");
  await user.drop(page, writeFile("other.html", "<p>words</p>"));
  await expect(page.getByRole("alert")).toContainText("isn't a page that glibview exported");
  await user.visit(page, `${pageUrl}#work=1`);
  await expect(page.getByText("That work isn't kept in this browser.")).toBeVisible();
  await expect(user.workList(page)).toHaveCount(0);
});

test("saves in a dropped folder appear, and an edit in the page loses to none of them", async ({ page }) => {
  const folder = writeFolder("watched", swatch);
  await user.visit(page);
  await user.drop(page, folder);
  await user.expectDrawn(page);
  await expect(page.getByText("Watching its folder")).toBeVisible();

  writeFile("watched/swatch.frag", greenShader);
  await expectColour(page, green);
  writeFile("watched/notes.txt", "new");
  await expect(user.tab(page, "notes.txt")).toBeVisible();
  rmSync(`${folder}/notes.txt`);
  await expect(user.tab(page, "notes.txt")).toHaveCount(0);

  await user.retype(page, "swatch.frag", yellowShader);
  await expectColour(page, yellow);
  await expect(user.buttonNamed(page, "Save 1 file to the folder")).toBeVisible();
  expect(readFileSync(`${folder}/swatch.frag`, "utf8")).toBe(greenShader);

  writeFile("watched/swatch.frag", swatch["swatch.frag"]);
  await expect(page.getByRole("alert")).toContainText("changed both here and in your folder");
  await expectColour(page, blue);

  await user.goHome(page);
  await user.drop(page, folder);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("watched");

  rmSync(folder, { recursive: true });
  await expect(page.getByText("Can't read its folder")).toBeVisible();
  expect(await user.downloadedFiles(page)).toEqual(asBuffers({ ...swatch, "swatch-from-page.frag": yellowShader }));
});

test("edits go into the folder when the user asks", async ({ page, host }) => {
  // No test can answer the browser's question about a real folder, so the picker gives the site's private one.
  await page.addInitScript(() => (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
  const inFolder = (name: string) =>
    page.evaluate(async (name) => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle(name);
      return (await handle.getFile()).text();
    }, name);
  await user.visit(page, host.url);
  await user.press(page, "Open a folder");
  await expect(page.getByText("There is no scene here")).toBeVisible();
  await user.press(page, "New file");
  await user.answer(page, "first.frag");
  await user.retype(page, "first.frag", greenShader);
  await user.expectDrawn(page);
  await expectColour(page, green);
  await expect(inFolder("first.frag")).rejects.toThrow();

  const save = user.buttonNamed(page, "Save 1 file to the folder");
  await save.click();
  await expect(save).toBeHidden();
  expect(await inFolder("first.frag")).toBe(greenShader);

  await user.retype(page, "first.frag", yellowShader);
  await expect(save).toBeVisible();
  await page.keyboard.press("ControlOrMeta+s");
  await expect(save).toBeHidden();
  expect(await inFolder("first.frag")).toBe(yellowShader);
});
