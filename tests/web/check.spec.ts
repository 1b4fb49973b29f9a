import type { Page } from "@playwright/test";
import { seriousViolations } from "./support/accessibility";
import * as canvas from "./support/canvas";
import { exported, glibview, plainShader, swatch, writeFile, writeFolder, type Files } from "./support/files";
import { byKeyboard, choose } from "./support/panels";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const rubric = (title: string, points = 10) => `title = "${title}"
size = 16
[uniforms]
uRed = []
[pictures]
half = { uRed = 0.5 }
[[criterion]]
name = "Follows uRed"
points = ${points}
require = "near(red(half), 0.5, 0.02)"
[[criterion]]
name = "Has green"
points = 5
require = "green(half) > 0.9"
hint = "Add green."
`;

const checkTab = (page: Page) => page.getByRole("tabpanel", { name: "Check" });
const score = (page: Page) => page.getByRole("status", { name: "Score" });

function assignment(title: string, changes: Files = {}): string {
  const files = { ...swatch, "swatch.frag": plainShader("?????"), "rubric.toml": rubric(title), ...changes };
  return exported(`${writeFolder("assignment", files)}/swatch.glib`, "--rubric");
}

async function visitAssignment(page: Page, url: string, state: "drawn" | "error"): Promise<void> {
  await page.goto(url);
  await user.expectState(page, state);
  await user.expectKeeping(page, "kept");
}

test("Check my work scores the files by keyboard, and leaves the picture as it is", async ({ page }) => {
  await user.startWith(page, { ...swatch, "rubric.toml": rubric("Swatch") });
  await canvas.slideToEnd(page);
  await choose(page, "Check my work", byKeyboard);
  await expect(score(page)).toContainText("10 of 15 points");
  await expect(checkTab(page).getByText("Add green.")).toBeVisible();
  await expect(checkTab(page).getByText("green(half) is 0", { exact: true })).toBeVisible();
  expect(canvas.colourAt(await canvas.lookAt(checkTab(page).getByRole("img")), 0.5, 0.5)[2]).toBe(255);
  await canvas.expectColour(page, canvas.magenta);
  expect(await seriousViolations(page)).toEqual([]);

  await user.retype(page, "rubric.toml", "titel = 'Swatch'");
  await expect(score(page)).toContainText("Your files have changed");
  await page.keyboard.press("ControlOrMeta+k");
  await expect(checkTab(page).getByRole("button", { name: "rubric.toml:1" })).toBeVisible();
  await user.retype(page, "swatch.frag", plainShader("0., 1., 0."));
  await canvas.expectColour(page, canvas.green);
});

test("an assignment keeps a student's work through a newer version, and its zip gets the same score", async ({
  page,
}) => {
  const answer = plainShader("uRed, 0., 1.");
  await visitAssignment(page, assignment("Week 1"), "error");
  await user.retype(page, "swatch.frag", answer);
  await user.expectState(page, "drawn");
  await user.expectKeeping(page, "kept");

  await visitAssignment(page, assignment("Week 2"), "error");
  const [starter, newRubric] = [`// Corrected.\n${plainShader("?????")}`, rubric("Week 1", 20)];
  await visitAssignment(page, assignment("Week 1", { "swatch.frag": starter, "rubric.toml": newRubric }), "drawn");
  await expect(page.getByRole("alert").filter({ hasText: "swatch-new.frag" })).toBeVisible();
  await choose(page, "Check my work");
  await expect(score(page)).toContainText("20 of 25 points");

  const { name, bytes } = await user.downloadOf(page, () => choose(page, "Download zip"));
  const printed = glibview("check", writeFile(name, bytes), "--rubric", writeFile("rubric.toml", newRubric));
  expect(printed).toContain("20 of 25 points");
  await page.reload();
  await user.expectState(page, "drawn");
  await expect(page.getByRole("alert").filter({ hasText: "another version" })).toBeHidden();
});
