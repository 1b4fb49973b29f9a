import { expect } from "@playwright/test";
import { writeFile } from "../../web/support/files";
import { test } from "./code_server";

const files = {
  "scenes/wave.glib":
    "Vertex ../shaders/wave.vert\nFragment ../shaders/Wave.frag\nProgram Wave uHeight <0 .2 1>\nSphere\n",
  "shaders/wave.vert": `#version 330 compatibility
uniform float uHeight;
out vec3 vNormal;
void main() {
    vNormal = normalize(gl_NormalMatrix * gl_Normal);
    gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(0., uHeight, 0., 0.));
}
`,
  "shaders/wave.frag": `#version 330 compatibility
#include "../../library/tint.glsl"
uniform float uHeight;
in vec3 vNormal;
void main() {
    /* 🌊 */ gl_FragColor = vec4(tint(vNormal) * uHeigt, 1.);
}
`.replaceAll("\n", "\r\n"),
};

test("a quick fix, a hover, and a rename across three files", async ({ code, page }) => {
  writeFile("library/tint.glsl", "vec3 tint(vec3 normal) { return abs(normal); }\n");
  await code.start(files);
  await code.open("wave.frag");
  await code.run("View: Focus Problems");

  await test.step("the shader is read as its scene uses it, with an include from outside the workspace", async () => {
    await expect(code.problems).toHaveText([/'uHeigt' undeclared; did you mean 'uHeight'/]);
  });

  await test.step("take the fix", async () => {
    await code.goTo("wave.frag", "uHeigt");
    await code.takeQuickFix("uHeight");
    await expect(code.problems).toHaveCount(0);
  });

  await test.step("hover", async () => {
    await code.goTo("wave.frag", "tint(vNorm");
    await code.run("Show or Focus Hover");
    await expect(page.locator(".monaco-hover:visible")).toContainText(/comes from the vertex shader/);
    await expect(page.locator(".monaco-hover:visible")).toContainText(/eye space/);
  });

  await test.step("rename", async () => {
    await code.goTo("wave.frag", "float uHei");
    await page.keyboard.press("F2");
    await page.locator(".rename-box input").fill("uLift");
    await page.keyboard.press("Enter");
    await expect(code.editor).toContainText("uLift");
    await code.run("File: Save All Files");
    for (const [name, text] of Object.entries(files))
      await expect.poll(() => code.textOnDisk(name)).toBe(text.replace(/uHeigh?t/g, "uLift"));
  });

  await test.step("a file that changes on the disk is read again", async () => {
    writeFile("library/tint.glsl", "vec3 shade(vec3 normal) { return abs(normal); }\n");
    await expect(code.problems).toHaveText([/'tint'/]);
  });
});
