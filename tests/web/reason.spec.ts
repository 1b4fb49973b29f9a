import * as canvas from "./support/canvas";
import { plainShader, swatch } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

test("a black picture's reason is marked on its line, and goes when a slider fixes it", async ({ page }) => {
  await user.startWith(page, { ...swatch, "swatch.frag": plainShader("0., doubled, 0.") });
  await user.tab(page, "swatch.frag").click();
  const mark = page.locator(".cm-lintRange-warning");
  await expect(mark).toHaveText("uRed");
  await canvas.slideToEnd(page);
  await canvas.expectColour(page, canvas.green);
  await expect(mark).toHaveCount(0);
});
