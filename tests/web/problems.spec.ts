import { blue, expectColour, magenta } from "./support/canvas";
import { plainShader, swatch } from "./support/files";
import { announcements, problems, slider } from "./support/panels";
import { expect, test } from "./support/test";
import * as user from "./support/user";

test.beforeEach(({ page }) => user.startWith(page, swatch));

test("a problem's code opens its page with no network, and its related place takes the editor there", async ({
  page,
}) => {
  await user.retype(page, "swatch.glib", `Variable uSize 1\nVariable uSize 2\n${swatch["swatch.glib"]}`);
  await problems(page).getByRole("button", { name: "named-twice" }).click();
  const dialog = page.getByRole("dialog", { name: "named-twice" });
  await expect(dialog.getByRole("heading", { level: 3 })).toContainText([/Wrong/, /Right/]);
  await expect(dialog.getByRole("paragraph").first()).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);

  await user.tab(page, "swatch.frag").click();
  await problems(page).getByRole("button", { name: "swatch.glib:1" }).click();
  await expect(user.editor(page)).toBeFocused();
  await page.keyboard.type("x");
  await expect(user.editor(page)).toContainText("Variable xuSize 1");
});

test("a new problem is announced, the last good picture follows its slider, and a fix mends it", async ({ page }) => {
  await user.retype(page, "swatch.frag", plainShader("uRde, 0., 1."));
  await expect(announcements(page)).toContainText("error: swatch.frag:4 'uRde' undeclared");
  await user.expectState(page, "error");
  await expectColour(page, blue);
  await slider(page, "uRed").press("End");
  await expectColour(page, magenta);

  await problems(page).getByRole("button", { name: "uRed" }).click();
  await expect(announcements(page)).toHaveText("1 note"); // The swatch has no LookAt.
  await expect(problems(page)).toHaveCount(0);
  await user.expectDrawn(page);
});
