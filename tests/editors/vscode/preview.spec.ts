import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { colourAt, decode, expectChange, lookAt } from "../../web/support/canvas";
import { inRepository, swatch, urlOf, writeFile } from "../../web/support/files";
import { test } from "./code_server";

const tutorial = readFileSync(inRepository("docs/students/tutorial.md"), "utf8");

function tutorialLine(start: string): string {
  const line = tutorial.split("\n").find((line) => line.trim().startsWith(start));
  if (!line) throw new Error(`the tutorial no longer has a line "${start}"`);
  return line.trim();
}

test("a student does the tutorial", async ({ code, page, context }) => {
  const sliders = code.preview.getByRole("tabpanel", { name: "Controls" }).getByRole("slider");

  await test.step("start a scene", async () => {
    await code.start({ "notes.txt": "" });
    await code.run("glibview: New Scene");
    await expect(page.locator(".quick-input-box input")).toHaveValue("ball");
    await page.keyboard.press("Enter");
    await code.expectDrawn();
    await expect(sliders).toHaveCount(3);
    await code.run("View: Focus Problems");
    await page.keyboard.press("Control+b");
    await expect(page.locator(".explorer-folders-view")).toBeHidden();
    await expect.poll(async () => (await code.picture.boundingBox())?.width).toBeGreaterThan(550);
  });
  const straight = await lookAt(code.picture);

  await test.step("change the shader, and get its warning once", async () => {
    await code.goTo("ball.frag", "uniform float uWidth;");
    await code.addLine(tutorialLine("uniform float uWave"));
    await code.goTo("ball.frag", "float across");
    await page.keyboard.press("Control+Shift+K");
    await page.keyboard.press("ArrowUp");
    await code.addLine(tutorialLine("float wave"));
    await code.addLine(tutorialLine("float across"));
    await expect(code.preview.locator(".problem-count")).toHaveText("1 warning");
    await expect(code.problems).toHaveText([/'uWave' is used but never given a value/]);
    await code.illustrate("vscode-preview");
  });

  await test.step("add a slider, with nothing saved", async () => {
    await code.goTo("ball.glib", "uWidth");
    await code.addLine(tutorialLine("uWave   "));
    await expect(sliders).toHaveCount(4);
    await expect(code.problems).toHaveCount(0);
    await expectChange(code.picture, straight);
    expect(code.textOnDisk("ball.glib")).not.toContain("uWave");
  });

  await test.step("save a picture", async () => {
    await code.run("glibview: Save a Hardcopy");
    await code.preview.getByRole("dialog").getByRole("textbox").first().press("Enter");
    await code.saveAsOffered("ball.png");
    const hardcopy = decode(readFileSync(join(code.folder, "ball.png")));
    expect(colourAt(hardcopy, 0.5, 0.5)).not.toEqual(colourAt(hardcopy, 0, 0));
  });

  await test.step("animate it", async () => {
    await code.goTo("ball.glib", "uStripeColor");
    await code.addLine(tutorialLine("Timer 4"));
    await code.addLine(tutorialLine("#+ Keytimes"));
    await code.preview.getByRole("button", { name: "Pause" }).click();
  });

  await test.step("hand it in", async () => {
    await code.run("glibview: Export as a Web Page");
    await code.saveAsOffered("ball.html");
    const handedIn = await context.newPage();
    await handedIn.goto(urlOf(join(code.folder, "ball.html")) + "#time=1");
    await expect(handedIn.locator("html")).toHaveAttribute("data-state", "drawn");
    await expect(handedIn.getByRole("tabpanel", { name: "Controls" })).toContainText("uWave");
    expect(
      Buffer.from(/"scene"[^>]*>([^<]*)/.exec(code.textOnDisk("ball.html"))?.[1] ?? "", "base64").includes("work/"),
    ).toBe(false);
  });
});

test("saved values are an edit, and drawing has problems of its own", async ({ code, page }) => {
  const scene = swatch["swatch.glib"].replaceAll("\n", "\r\n");
  const colour = async () => colourAt(await lookAt(code.picture), 0.02, 0.4);
  await code.start({ ...swatch, "swatch.glib": scene });
  await code.open("swatch.frag");
  await code.run("glibview: Open Preview");
  await code.expectDrawn();
  await expect.poll(colour).toEqual([0, 0, 255]);

  await test.step("save a slider, and undo that in the editor", async () => {
    await code.preview.getByRole("slider").first().press("End");
    await code.preview.getByRole("button", { name: "Save to file" }).click();
    await expect.poll(() => code.textOnDisk("swatch.glib")).toBe(scene.replace("<0 0 1>", "<0 1 1>"));
    await expect.poll(colour).toEqual([255, 0, 255]);
    await code.open("swatch.glib");
    await page.keyboard.press("Control+z");
    await expect(code.editor).toContainText("<0 0 1>");
    await expect.poll(colour).toEqual([0, 0, 255]);
  });

  await test.step("an empty picture's reason joins the Problems panel", async () => {
    const reasons = code.problems.filter({ hasText: "nothing is drawn" });
    await code.run("View: Focus Problems");
    await code.goTo("swatch.frag", "float doubled");
    await code.addLine("if (doubled < 1.) discard;");
    await expect(reasons).toHaveText([/discarded.*glibview preview/]);
    await code.run("View: Revert and Close Editor");
    await expect(reasons).toHaveCount(0);
  });
});

test("the preview finds textures and models, and follows them on the disk", async ({ code }) => {
  const example = (name: string) => readFileSync(inRepository(`scenes/${name}`));
  await code.start({
    "a.glib":
      "Texture2D 5 Pictures/LAKE.jpg\nVertex a.vert\nFragment a.frag\nProgram A uImage 5\nObj models/knot.obj\n",
    "a.vert": "void main() { gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; }\n",
    "a.frag": "uniform sampler2D uImage;\nvoid main() { gl_FragColor = texture(uImage, gl_FragCoord.xy / 400.); }\n",
    "pictures/lake.jpg": example("lake.jpg"),
    "models/knot.obj": example("knot.obj"),
  });
  await code.open("a.glib");
  await code.run("glibview: Open Preview");
  await code.expectDrawn();
  const before = await lookAt(code.picture);
  writeFile("work/pictures/lake.jpg", example("lake-py.jpg"));
  await expectChange(code.picture, before);
});
