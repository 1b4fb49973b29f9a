import { swatch } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

test.beforeEach(async ({ page }) => {
  await user.startWith(page, swatch);
  await user.retype(page, "swatch.glib", `Variable uSize 1\nVariable uSize 2\n${swatch["swatch.glib"]}`);
  await expect(page.locator(".problem .message")).toContainText("swatch.glib:2");
});

test("a problem's code opens its entry in the index, with no network", async ({ page }) => {
  await user.press(page, "named-twice");
  const dialog = page.getByRole("dialog", { name: "named-twice" });
  await expect(dialog.getByRole("heading", { level: 3 })).toContainText([/Wrong/, /Right/]);
  await expect(dialog.locator("p").first()).toBeInViewport();
  await expect(dialog.locator("pre").first()).not.toBeEmpty();
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
});

test("a problem's related place takes the editor there", async ({ page }) => {
  await user.tab(page, "swatch.frag").click();
  await user.press(page, "swatch.glib:1");
  await expect(user.editor(page)).toBeFocused();
  await page.keyboard.type("x");
  await expect(page.locator(".cm-line").first()).toHaveText("Variable xuSize 1");
});
