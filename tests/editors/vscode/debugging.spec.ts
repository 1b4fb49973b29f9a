import { expect } from "@playwright/test";
import { swatch } from "../../web/support/files";
import { test } from "./code_server";

const files = {
  "rings.glib": "Vertex rings.vert\nFragment rings.frag\nProgram Rings uGain <0 .5 1>\nQuadXY 0 1\n",
  "rings.vert": `#version 330 compatibility\nout vec2 vPoint;\n${swatch["swatch.vert"].replace("{", "{ vPoint = gl_Vertex.xy;")}`,
  "rings.frag": `#version 330 compatibility
uniform float uGain;
in vec2 vPoint;

float ring(float frequency) {
    return .5 + .5 * cos(frequency * length(vPoint));
}

void main() {
    float sum = 0.;
    float weight = 1.;
    for (int i = 0; i < 4; i++) {
        weight *= uGain;
        sum += weight * ring(float(8 << i));
    }
    gl_FragColor = vec4(sum, .6 * sum, 1. - sum, 1.);
}
`,
};

test("a pixel is stepped through, and back through a loop", async ({ code, page }) => {
  const frames = page.locator(".debug-call-stack .stack-frame");
  const variable = (name: string) =>
    page.locator(".debug-variables .expression", { hasText: new RegExp(`^${name} =`) });
  const press = (name: string) =>
    page
      .locator(".debug-toolbar")
      .getByRole("button", { name: new RegExp(`^${name}`) })
      .click();
  const expectLoop = async (i: number, weight: number) => {
    await expect(variable("i").locator(".value")).toHaveText(String(i));
    await expect(variable("weight").locator(".value")).toHaveText(String(weight));
  };
  await code.start(files);

  await test.step("stop at a breakpoint with a condition", async () => {
    await code.goTo("rings.frag", "sum +=");
    await code.run("Debug: Add Conditional Breakpoint");
    await expect(page.locator(".breakpoint-widget .monaco-editor.focused")).toBeVisible();
    await page.keyboard.insertText("i >= 1");
    await page.keyboard.press("Enter");
    await code.run("glibview: Debug This Pixel");
    await code.expectDrawn();
    await expect(code.preview.getByRole("button", { name: "Inspect", exact: true })).toHaveAttribute(
      "aria-pressed",
      "true",
    );
    await code.picture.click({ position: { x: 60, y: 90 } });
    await expectLoop(1, 0.25);
  });

  await test.step("step into a function, and out", async () => {
    await press("Step Into");
    await expect(frames).toHaveText([/^ring.*6:5/, /^main.*14:9/]);
    await expect(variable("frequency")).toContainText("16");
    await press("Continue");
    await expectLoop(2, 0.125);
    await expect(code.editor).toContainText("weight = 0.125");
    await code.illustrate("vscode-debugger");
  });

  await test.step("go back", async () => {
    await press("Step Back");
    await expectLoop(2, 0.25);
    await press("Reverse");
    await expectLoop(1, 0.25);
    await press("Step Back");
    await expectLoop(1, 0.5);
  });

  await test.step("a slider keeps the place", async () => {
    await code.preview.getByRole("tab", { name: "Controls" }).click();
    await code.preview.getByRole("slider", { name: "uGain" }).press("End");
    await expectLoop(1, 1);
  });

  await test.step("closing the preview ends the session", async () => {
    await page.getByRole("tab", { name: /^Preview/ }).click({ button: "middle" });
    await expect(page.locator(".debug-toolbar")).toBeHidden();
  });
});
