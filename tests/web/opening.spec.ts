import { readdirSync } from "node:fs";
import { blue, expectColour, green, magenta, yellow } from "./support/canvas";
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
  const examples = page.getByRole("region", { name: "Examples" }).getByRole("link").getByRole("strong");
  await expect(examples).toHaveText(scenes.sort().map((name) => name.replace(".glib", "")));
  await page.getByRole("link", { name: "magic lens" }).click();
  await user.expectDrawn(page);
  await user.tab(page, "lake.jpg").click();
  await expect(page.getByRole("img", { name: "The picture in lake.jpg" })).toBeVisible();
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

test("a zip of a folder opens under its own name, with a choice of its scenes, and a dropped file joins it", async ({
  page,
}) => {
  const files = {
    ...swatch,
    "two/green.frag": greenShader,
    "two/a.glib": "Vertex ../swatch.vert\nFragment green.frag\nProgram G uRed 0\nQuadXY 0 1\n",
  };
  const zipped = Object.fromEntries(Object.entries(files).map(([path, text]) => [`project 1/${path}`, text]));
  await user.startWith(page, { ...zipped, "__MACOSX/project 1/._swatch.glib": "\0", "project 1/.DS_Store": "\0" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("work");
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

test("a dropped file takes the place of the one that the scene lacks, or uses", async ({ page }) => {
  const pixel = (red: number) => Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 0, red]);
  const files = {
    "a.glib": "Texture2D 5 tex/lake.tga\nFragment a.frag\nProgram A lake 5\nScreenQuad\n",
    "a.frag": "uniform sampler2D lake;\nvoid main() { gl_FragColor = texture2D(lake, vec2(.5)); }",
  };
  await user.visit(page);
  await user.drop(page, writeZip("lake.zip", files));
  await user.expectState(page, "error");
  await user.drop(page, writeFile("lake.tga", pixel(0)));
  await user.expectDrawn(page);
  await expectColour(page, blue);

  await user.drop(page, writeFile("Lake.tga", pixel(255)));
  await user.press(page, "Replace");
  await expectColour(page, magenta);
  expect(await user.downloadedFiles(page)).toEqual(asBuffers({ ...files, "tex/lake.tga": pixel(255) }));
});

test("a course's C++ program is opened in preference to the template's scene beside it", async ({ page }) => {
  await user.startWith(page, {
    "sample.glib": "Vertex pattern.vert\nFragment pattern.frag\nProgram P uS0 .5 uT0 .5 uD .2\nSphere\n",
    "pattern.vert": swatch["swatch.vert"],
    "pattern.frag": greenShader,
    "sample.cpp": `GLSLProgram Pattern;
      void Display() { Pattern.Use(); Pattern.SetUniformVariable("uRed", 1.f); OsuSphere(2, 32, 32); }
      int main() { Pattern.Create("pattern.vert", "pattern.frag"); }`,
  });
  await expect(page.getByRole("combobox", { name: "Scene" })).toHaveValue("sample.cpp");
  await expectColour(page, yellow);
});

test("a page that the first release exported opens with its values", async ({ page }) => {
  await user.visit(page);
  await user.drop(page, inRepository("tests/web/exported-1.html"));
  await user.expectDrawn(page);
  await expectColour(page, magenta);
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(swatch));
});
