import type { Page } from "@playwright/test";
import { seriousViolations } from "./support/accessibility";
import * as canvas from "./support/canvas";
import { pageUrl, swatch } from "./support/files";
import { choose, inspector, problems } from "./support/panels";
import { expect, test } from "./support/test";
import * as user from "./support/user";

/** A scene with every kind of control, a clock, a render target, a message box and a warning. */
const everything = {
  ...swatch,
  "swatch.glib": `MessageBox "Hello"
Texture2D 6 16 16
RenderToTexture 6
QuadXY 0 1
RenderToTexture
Vertex swatch.vert
Fragment swatch.frag
Program Swatch uRed <0 0 1> uColor {0 0 1 1} uIsOn <true> uMore [0 0 0]
#+ Keytimes uRed 0 0 5 1
QuadXY 0 1
`,
  "swatch.frag": `uniform float uRed;
uniform vec4 uColor;
uniform bool uIsOn;
uniform vec3 uMore;
void main() {
    vec4 color = uColor + vec4(uMore.x + uRed, 1 / 2, 0., 0.);
    if (!uIsOn)
        color = vec4(0.);
    gl_FragColor = color;
}
`,
};

/** Lists what sticks out of the page sideways, or is cut off in a box that doesn't scroll that way. */
function overflowing(page: Page): Promise<string[]> {
  return page.evaluate(() =>
    [...document.querySelectorAll("button, input, select, dd, [role=tooltip]")]
      .filter((element) => !element.closest("[role=tablist]"))
      .filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        return left < 0 || right > innerWidth + 0.5;
      })
      .map((element) => `${element.tagName} ${element.ariaLabel ?? element.textContent}`),
  );
}

const screens = [
  { title: "a dark laptop", colorScheme: "dark", viewport: { width: 1366, height: 650 } },
  { title: "a light phone 320 pixels wide", colorScheme: "light", viewport: { width: 320, height: 568 } },
] as const;

for (const { title, ...options } of screens) {
  test.describe(`on ${title}`, () => {
    test.use(options);

    test("every panel and dialog fits, and axe finds nothing serious", async ({ page }) => {
      const expectSound = async (screen: string) => {
        expect(await seriousViolations(page), screen).toEqual([]);
        expect(await overflowing(page), screen).toEqual([]);
      };
      await user.startWith(page, everything);
      await user.press(page, "Pause");
      await page.getByRole("button", { name: "uColor #" }).click();
      await expect(problems(page)).toContainText("integer-division");
      await expectSound("Controls");
      await user.press(page, "OK");

      for (const [name, text] of [
        ["View", "Multisample"],
        ["Textures", "Unit 6"],
        ["Pipeline", "QuadXY"],
      ] as const) {
        await user.tab(page, name).click();
        await expect(page.getByRole("tabpanel", { name })).toContainText(text);
        await expectSound(name);
      }

      await canvas.pressKey(page, "Enter");
      await inspector(page).getByRole("combobox", { name: "Paint with" }).selectOption("color");
      await expect(page.getByRole("figure", { name: "Legend" })).toBeVisible();
      await expectSound("Inspector");
      await user.press(page, "Show them in the source");
      await expect(user.editor(page)).toContainText("didn't run");
      await user.press(page, "More");
      await expectSound("Source and the menu");
      await page.keyboard.press("Escape");

      for (const name of ["Hardcopy", "Keys"]) {
        await choose(page, name);
        await expect(page.getByRole("dialog", { name })).toBeVisible();
        await expectSound(name);
        await page.keyboard.press("Escape");
      }
    });
  });
}

test("with less motion asked for, an animated scene opens paused", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await user.visit(page, `${pageUrl}#embed&example=oval-keytimes`);
  await user.press(page, "Play");
  await expect(user.buttonNamed(page, "Pause")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true });

  test("Back closes a dialog and then the source, and only then leaves the work; it closes a notice too", async ({
    page,
  }) => {
    await user.startWith(page, swatch);
    await choose(page, "Source");
    await choose(page, "Keys");
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.goBack();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(user.editor(page)).toBeVisible();
    await page.goBack();
    await expect(canvas.picture(page)).toBeVisible();
    await page.goBack();
    await expect(page.getByRole("heading", { name: "Examples" })).toBeVisible();

    await page.goto(`${pageUrl}#work=unknown`);
    await expect(page.getByRole("alert")).toBeVisible();
    await page.goBack();
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});
