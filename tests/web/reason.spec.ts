import * as canvas from "./support/canvas";
import { plainShader, swatch } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

test("a black picture says why, leads to the line, and is mended by a slider", async ({ page }) => {
  await user.startWith(page, { ...swatch, "swatch.frag": plainShader("0., doubled, 0.") });
  const reason = page.getByRole("region", { name: "Why the picture is empty" });
  await expect(reason).toContainText("multiplied by 'uRed'");
  await reason.getByRole("button", { name: "swatch.frag:3" }).click();
  await expect(user.editor(page)).toContainText("float doubled");
  await canvas.slideToEnd(page);
  await canvas.expectColour(page, canvas.green);
  await expect(reason).toHaveCount(0);
});
