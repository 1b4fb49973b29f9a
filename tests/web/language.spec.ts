// tests/language checks the language server's answers. These check that the editor asks for them, and uses them.

import type { Page } from "@playwright/test";
import { expectColour, green } from "./support/canvas";
import { asBuffers, plainShader, swatch } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const word = (page: Page, text: string) => user.editor(page).getByText(text, { exact: true });

async function countColours(page: Page, ...words: string[]): Promise<number> {
  const colourOf = (text: string) =>
    word(page, text)
      .first()
      .evaluate((token) => getComputedStyle(token).color);
  return new Set(await Promise.all(words.map(colourOf))).size;
}

test("both languages are coloured, described and completed", async ({ page }) => {
  const comment = "How red <img src=x> it is.";
  await user.startWith(page, {
    ...swatch,
    "swatch.glib": `# note\nColor 1 .5 0\n${swatch["swatch.glib"]}`,
    "swatch.frag": `// ${comment}\n${swatch["swatch.frag"]}`,
  });
  expect(await countColours(page, "# note", "Vertex", "swatch.vert", "uRed", ".5")).toBe(5);
  await user.editor(page).getByTitle("Colour").fill("#00ff00");
  await expect(user.editor(page)).toContainText("Color 0.0 1.0 0.0");

  await user.tab(page, "swatch.frag").click();
  expect(await countColours(page, "uniform", "float", "gl_FragColor", "2.", "doubled", "uRed")).toBe(6);
  await word(page, "uRed").last().click();
  await page.keyboard.press("F4");
  await expect(user.shownFile(page).getByText(comment, { exact: true })).toBeVisible();

  await user.goToLine(page, "swatch.frag", "doubled");
  await page.keyboard.type(" doubled = smoothst");
  await page.getByRole("option", { name: "smoothstep" }).click();
  await page.keyboard.type("(");
  await expect(user.editor(page)).toContainText("doubled = smoothstep(");
  await expect(user.shownFile(page).getByText("smoothstep(T low").first()).toBeVisible();
});

test("a name is found and renamed across files, as one step to undo", async ({ page }) => {
  const files = {
    ...swatch,
    "swatch.vert": `uniform float uRed;\n${swatch["swatch.vert"].replace("0.,", "uRed * .1,")}`,
  };
  await user.startWith(page, files);
  await word(page, "uRed").click();
  await page.keyboard.press("Shift+F12");
  await expect(page.getByRole("listbox", { name: "Reference list" }).getByRole("option")).toHaveCount(6);
  await page.keyboard.press("Escape");
  await page.keyboard.press("F12");
  await expect(user.editor(page)).toHaveAccessibleName(/swatch\.(vert|frag)/);

  await page.keyboard.press("F2");
  await user.answer(page, "uWarmth");
  await expect(page.getByRole("slider", { name: "uWarmth" })).toBeVisible();
  const renamed = Object.entries(files).map(([path, text]) => [path, text.replaceAll("uRed", "uWarmth")] as const);
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(Object.fromEntries(renamed)));
  await user.editor(page).press("ControlOrMeta+z");
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(files));
});

test("a quick fix and a new slider are offered at the cursor", async ({ page }) => {
  await user.startWith(page, swatch);
  await user.retype(page, "swatch.frag", `uniform float uBlue;\n${plainShader("/* 😀 */ uRde, 1., uBlue * uRed")}`);
  await user.goToLine(page, "swatch.frag", "uRde");
  await expect(user.shownFile(page).getByRole("button", { name: "Write 'uRed'", exact: true })).toBeVisible();
  await page.keyboard.press("ControlOrMeta+.");
  await page.getByRole("menuitem", { name: "Write 'uRed'" }).press("Enter");
  await expectColour(page, green);

  await word(page, "uBlue").last().click();
  await user.shownFile(page).getByRole("button", { name: "Add a slider for this" }).click();
  await user.tab(page, "swatch.glib").click();
  await expect(user.editor(page)).toContainText("uBlue <");
});
