import * as canvas from "./support/canvas";
import { exported, swatch, writeFolder } from "./support/files";
import { announcements, choose, inspector, numberField, slider } from "./support/panels";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const files = {
  ...swatch,
  "swatch.frag": `uniform float uRed;
void main() {
    vec3 color = vec3(uRed, 1., 0.);
    if (uRed > .5)
        color.g = 2.;
    gl_FragColor = vec4(0., 0., color.g, 1.);
}
`,
};

test("a pixel's values stand at the ends of their lines, follow a slider, and paint the scene", async ({ page }) => {
  const line = (text: string) => user.editor(page).locator(".cm-line", { hasText: text });
  await user.startWith(page, files);
  await choose(page, "Inspect");
  await canvas.picture(page).hover();
  await expect(page.getByRole("tooltip")).toContainText("(0, 0, 1, 1)");
  await canvas.picture(page).click();
  await expect(inspector(page)).toContainText("swatch.glib:4 QuadXY 0 1");
  await expect(line("vec3 color").getByRole("button")).toHaveText("color = (0, 1, 0)");
  await expect(line("color.g = 2.")).toContainText("didn't run");

  await slider(page, "uRed").press("End");
  await expect(line("vec3 color").getByRole("button")).toHaveText("color = (1, 1, 0)");
  await expect(line("color.g = 2.")).not.toContainText("didn't run");
  await line("vec3 color").getByRole("button").click();
  await canvas.expectColour(page, canvas.yellow);
  await expect(page.getByRole("figure", { name: "Legend" })).toContainText("color");

  await inspector(page).getByRole("radio", { name: "Vertex" }).check();
  await expect(line("gl_Position").getByRole("button")).toContainText(["gl_Position = ("]);
  await user.press(page, "Close the inspector");
  await expect(user.editor(page).getByRole("button")).toHaveCount(0);
  await canvas.expectColour(page, canvas.blue);
});

test("in an exported page, the keyboard picks a pixel and paints with a line's value", async ({ page }) => {
  await user.visit(page, exported(`${writeFolder("scene", files)}/swatch.glib`));
  await canvas.pressKey(page, "Enter");
  await expect(user.editor(page).getByRole("button", { name: "color = (0, 1, 0)" })).toBeVisible();
  await expect(announcements(page)).toContainText("colour (0, 0, 1, 1), QuadXY 0 1");
  const x = await numberField(page, "Pixel x").inputValue();
  await canvas.pressKey(page, "ControlOrMeta+ArrowRight");
  await expect(numberField(page, "Pixel x")).not.toHaveValue(x);

  await user.editor(page).press("ControlOrMeta+Home");
  for (const key of ["ArrowDown", "ArrowDown", "Alt+Enter"]) await page.keyboard.press(key);
  await canvas.expectColour(page, canvas.green);
});
