// docs/students/tutorial.md, done in the page alone, with the lines that it gives.

import { readFileSync } from "node:fs";
import { decode, differingShare, frames, knobCount, look, pressKey } from "./support/canvas";
import { glibview, inRepository, scratchPath, urlOf, writeFile, writeFolder } from "./support/files";
import { expect, test } from "./support/test";
import { answer, downloadedFiles, downloadOf, editor, expectDrawn, goToLine, press, visit } from "./support/user";

const tutorial = readFileSync(inRepository("docs/students/tutorial.md"), "utf8").split("\n");

function lineWith(text: string): string {
  const line = tutorial.find((line) => line.trim().startsWith(text));
  if (!line) throw new Error(`the tutorial no longer has a line "${text}"`);
  return line.trim();
}

test("a student does the whole tutorial", async ({ page, context }) => {
  const typeLine = async (start: string) => page.keyboard.type(`\n${lineWith(start)}`);
  const problem = page.locator(".problem");

  await test.step("start a scene", async () => {
    await visit(page);
    await press(page, "New scene");
    await answer(page, "ball");
    await expectDrawn(page);
    await expect(page.getByRole("tab")).toHaveText(["ball.glib", "ball.vert", "ball.frag"]);
    await expect.poll(() => knobCount(page)).toBe(3);
  });
  const straight = await look(page);

  await test.step("change the shader", async () => {
    await goToLine(page, "ball.frag", "uniform float uWidth;");
    await typeLine("uniform float uWave");
    await goToLine(page, "ball.frag", "float across");
    await page.keyboard.press("Shift+Home");
    await page.keyboard.type(lineWith("float wave"));
    await typeLine("float across");
    await expect(problem).toContainText("ball.frag:7 'uWave' is used but never given a value");
  });

  await test.step("add a slider", async () => {
    await goToLine(page, "ball.glib", "uWidth");
    await typeLine("uWave   ");
    await expect(problem).toBeEmpty();
    await expectDrawn(page);
    await expect.poll(() => knobCount(page)).toBe(4);
    expect(differingShare(await look(page), straight)).toBeGreaterThan(0.03);
  });

  await test.step("save a picture, which is the desktop's", async () => {
    await pressKey(page, "Control+p");
    const hardcopy = await downloadOf(page, () => pressKey(page, "Enter"));
    expect(hardcopy.name).toMatch(/^ball.*\.png$/);
    const picture = decode(hardcopy.bytes);
    const folder = writeFolder("ball", await downloadedFiles(page));
    const size = `${picture.width}x${picture.height}`;
    glibview("render", `${folder}/ball.glib`, "-o", scratchPath("ball.png"), "--size", size);
    expect(differingShare(picture, decode(readFileSync(scratchPath("ball.png"))))).toBeLessThan(0.01);
  });

  await test.step("animate it", async () => {
    await goToLine(page, "ball.glib", "uStripeColor");
    await typeLine("Timer 4");
    await typeLine("#+ Keytimes");
    await expectDrawn(page);
    const before = await look(page);
    await expect.poll(async () => differingShare(await look(page), before)).toBeGreaterThan(0.03);
    await expect(problem).toBeEmpty();
  });

  await test.step("make a video", async () => {
    await press(page, "Record");
    for (let count = 0; count < 10; count++) await frames(page);
    const video = await downloadOf(page, () => press(page, "Stop recording"));
    expect(video.name).toBe("ball.webm");
    const { width } = await look(page);
    const blank = await context.newPage();
    const playedWidth = await blank.evaluate(async (base64) => {
      const player = Object.assign(document.createElement("video"), { muted: true });
      player.src = `data:video/webm;base64,${base64}`;
      await player.play();
      return player.videoWidth;
    }, video.bytes.toString("base64"));
    expect(Math.abs(playedWidth - width)).toBeLessThanOrEqual(2);
  });

  await test.step("hand it in", async () => {
    const { name, bytes } = await downloadOf(page, () => pressKey(page, "Control+d"));
    await visit(page, urlOf(writeFile(name, bytes)));
    await press(page, "Source");
    await expect(editor(page)).toContainText("Keytimes uWave");
  });
});
