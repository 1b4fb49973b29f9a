import type { Page } from "@playwright/test";
import { seriousViolations } from "./support/accessibility";
import * as canvas from "./support/canvas";
import { swatch } from "./support/files";
import { byFinger, choose, inspector, problems, slider } from "./support/panels";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const files = {
  ...swatch,
  "swatch.frag": `uniform float uRed;
float twice(float x) {
    return 2. * x;
}
void main() {
    float sum = uRed;
    for (int i = 0; i < 4; i++)
        sum += twice(float(i));
    gl_FragColor = vec4(0., 0., sum, 1.);
}
`,
};

const variable = (page: Page, name: string) =>
  page.getByRole("region", { name: "Variables" }).getByRole("button", { name: new RegExp(`^${name} `) });
const origin = (page: Page) => page.getByRole("region", { name: "Where did this come from?" });
const iterations = (page: Page) => page.getByRole("table", { name: "Iterations" });

test("the debugger steps, tabulates a loop, follows a slider, and finds where a value came from", async ({ page }) => {
  const currentLine = user.editor(page).locator("[aria-current=step]");
  await user.startWith(page, files);
  await canvas.pressKey(page, "Enter");
  await user.press(page, "Step through");
  await expect(currentLine).toContainText("float sum");
  await user.goToLine(page, "swatch.frag", "sum +=");
  await user.press(page, "To cursor");
  await expect(currentLine).toContainText("sum +=");
  await page.keyboard.press("F7");
  await expect(page.getByRole("radio", { name: "twice():3" })).toBeChecked();
  await expect(iterations(page).getByRole("row")).toHaveCount(5);
  await expect(page.getByRole("img", { name: "sum lies between 0 and 12, over 4 iterations" })).toBeVisible();

  await slider(page, "Timeline").press("End");
  await user.press(page, "Back");
  await slider(page, "uRed").press("End");
  await expect(variable(page, "sum")).toContainText("13");
  await variable(page, "sum").press("Enter");
  await expect(origin(page)).toContainText("swatch.frag:8 computed it from:");
  expect(await seriousViolations(page)).toEqual([]);
  await origin(page).getByRole("button", { name: "twice(float(i)) 6" }).click();
  await expect(currentLine).toContainText("return 2. * x");

  const expression = page.getByRole("textbox", { name: "Expression" });
  await expression.fill("vec2(0., summ)");
  await expression.press("Enter");
  await expect(expression).toHaveAccessibleDescription(/did you mean 'sum'/);
  await expression.fill("vec2(0., sum)");
  await expression.press("Enter");
  await canvas.expectColour(page, canvas.green);
});

test("the checks' findings join the problems, and lead to a pixel", async ({ page }) => {
  const shader =
    "uniform float uRed;\nvoid main() {\n  gl_FragColor = vec4(sqrt(uRed - gl_FragCoord.x), 0., 1., 1.);\n}\n";
  await user.startWith(page, { ...swatch, "swatch.frag": shader });
  await expect(problems(page)).toContainText("sqrt()");
  await user.press(page, "Mark its pixels");
  await expect(page.getByText("Click a striped pixel")).toBeVisible();
  await canvas.picture(page).click();
  await expect(page.getByRole("radio", { name: "main():3" })).toBeChecked();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true });

  test("the debugger fits in the inspector", async ({ page }) => {
    await user.startWith(page, files);
    await choose(page, "Inspect", byFinger);
    await canvas.picture(page).tap();
    await user.buttonNamed(page, "Run to line 8").tap();
    await user.buttonNamed(page, "Into").tap();
    await expect(inspector(page).getByRole("region", { name: "Steps" })).toContainText("return 2. * x;");
    await iterations(page).getByRole("rowheader", { name: "3" }).tap();
    await expect(variable(page, "sum")).toContainText("6");
    expect(await seriousViolations(page)).toEqual([]);
  });
});
