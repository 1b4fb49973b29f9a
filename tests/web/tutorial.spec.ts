// Part 1 of docs/students/tutorial.md, done in the page alone, with the lines that it gives.

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { decode, differingShare, expectChange, look, picture, swipe } from "./support/canvas";
import { glibview, inRepository, readZip, scratchPath, urlOf, writeFile, writeFolder } from "./support/files";
import { byFinger, byKeyboard, choose, numberField, problems, slider, tabTo, type Activate } from "./support/panels";
import { expect, test } from "./support/test";
import { buttonNamed, downloadOf, editor, expectDrawn, tab, visit } from "./support/user";
import { decodeVideo } from "./support/video";

const tutorial = readFileSync(inRepository("docs/students/tutorial.md"), "utf8").split("\n");

function lineWith(text: string): string {
  const line = tutorial.find((line) => line.trim().startsWith(text));
  if (!line) throw new Error(`the tutorial no longer has a line "${text}"`);
  return line.trim();
}

interface Student {
  activate: Activate;
  /** Gives a field or the editor the focus. */
  focus: Activate;
  turnTheBall: () => Promise<void>;
  /** On a phone, the source and the picture take turns. */
  switchSides: () => Promise<void>;
}

async function doTutorial(page: Page, { activate, focus, turnTheBall, switchSides }: Student): Promise<void> {
  const { keyboard } = page;
  const run = (command: string) => choose(page, command, activate);
  const addLine = async (start: string) => {
    await keyboard.press("Enter");
    await keyboard.insertText(lineWith(start));
  };
  const goToEndOfLine = async (file: string, text: string) => {
    await activate(tab(page, file));
    await focus(page.getByRole("textbox", { name: file }));
    await keyboard.press("ControlOrMeta+f");
    await keyboard.type(text);
    for (const key of ["Enter", "Escape", "End"]) await keyboard.press(key);
  };

  await test.step("start a scene, and turn it", async () => {
    await visit(page);
    await activate(buttonNamed(page, "New scene"));
    await activate(buttonNamed(page, "Create"));
    await expectDrawn(page);
    await expect(slider(page, "uStripes")).toBeVisible();
    const before = await look(page);
    await turnTheBall();
    await expectChange(picture(page), before);
  });

  await test.step("change the shader", async () => {
    await switchSides();
    await goToEndOfLine("ball.frag", "uniform float uWidth;");
    await addLine("uniform float uWave");
    await goToEndOfLine("ball.frag", "fract(vST.t * float(uStripes))");
    await keyboard.press("ControlOrMeta+Shift+k");
    await goToEndOfLine("ball.frag", "void main");
    for (const start of ["float wave", "float across"]) await addLine(start);
    await expect(problems(page)).toContainText("ball.frag:7 'uWave' is used but never given a value");
  });

  await test.step("add a slider", async () => {
    await goToEndOfLine("ball.glib", "uWidth");
    await addLine("uWave   ");
    await expect(problems(page)).toHaveCount(0);
    await switchSides();
    await expect(slider(page, "uWave")).toHaveAttribute("aria-valuenow", "0.2");
    await focus(numberField(page, "uWave"));
    await keyboard.type(".4");
    await run("Save to file");
    await expect(buttonNamed(page, "Reset uWave")).toHaveCount(0);
    await expect(slider(page, "uWave")).toHaveAttribute("aria-valuenow", "0.4");
  });

  await test.step("save a picture, which is the desktop's", async () => {
    await activate(tab(page, "View"));
    await activate(buttonNamed(page, "Reset the view"));
    await run("Hardcopy");
    const hardcopy = await downloadOf(page, () => activate(buttonNamed(page, "Save")));
    expect(hardcopy.name).toMatch(/^ball.*\.png$/);
    const saved = decode(hardcopy.bytes);
    const folder = writeFolder("ball", readZip((await downloadOf(page, () => run("Download zip"))).bytes));
    glibview(
      "render",
      `${folder}/ball.glib`,
      "-o",
      scratchPath("ball.png"),
      "--size",
      `${saved.width}x${saved.height}`,
    );
    expect(differingShare(saved, decode(readFileSync(scratchPath("ball.png"))))).toBeLessThan(0.01);
  });

  await test.step("animate it", async () => {
    await switchSides();
    await goToEndOfLine("ball.glib", "uStripeColor");
    for (const start of ["Timer 4", "#+ Keytimes"]) await addLine(start);
    await switchSides();
    await expect(slider(page, "Time")).toBeVisible();
    await expectChange(picture(page), await look(page));
    await activate(buttonNamed(page, "Pause"));
  });

  await test.step("make a video", async () => {
    await run("Record");
    await expect(buttonNamed(page, "Stop recording")).not.toHaveText(/0:0[01]/);
    const { bytes } = await downloadOf(page, () => run("Stop recording"));
    const { width } = await decodeVideo(page.context(), bytes);
    expect(Math.abs(width - (await look(page)).width)).toBeLessThanOrEqual(2);
  });

  await test.step("hand it in", async () => {
    const { name, bytes } = await downloadOf(page, () => run("Export"));
    await visit(page, urlOf(writeFile(name, bytes)));
    await run("Source");
    await expect(editor(page)).toContainText("Keytimes uWave");
  });
}

test("a student does the tutorial by keyboard alone", async ({ page }) => {
  await doTutorial(page, {
    activate: byKeyboard,
    focus: tabTo,
    async turnTheBall() {
      await tabTo(picture(page));
      for (let count = 0; count < 3; count++) await page.keyboard.press("Shift+ArrowUp");
    },
    switchSides: () => Promise.resolve(),
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true });

  test("a student does the tutorial by touch", async ({ page }) => {
    await doTutorial(page, {
      activate: byFinger,
      focus: byFinger,
      turnTheBall: () => swipe(page, [200, 200], [200, 260]),
      switchSides: () => choose(page, "Source", byFinger),
    });
  });
});
