// Finds the toolbar's and the panels' parts by their roles and names, as a screen reader does.

import { expect, type Locator, type Page } from "@playwright/test";

export const slider = (page: Page, name: string): Locator => page.getByRole("slider", { name, exact: true });
export const numberField = (page: Page, name: string): Locator => page.getByRole("spinbutton", { name, exact: true });
export const problems = (page: Page): Locator => page.getByRole("region", { name: "Problems" });
export const inspector = (page: Page): Locator => page.getByRole("region", { name: "Inspector" });
export const announcements = (page: Page): Locator => page.getByRole("log", { name: "Announcements" });

/** A way to work a button, a tab or a link. */
export type Activate = (element: Locator) => Promise<void>;

export const byMouse: Activate = (element) => element.click();
export const byFinger: Activate = (element) => element.tap();

const hasFocus = (element: Locator) => element.evaluate((node) => node === document.activeElement);

/** Presses Tab until the element has the focus. In a list of tabs or a menu, the arrow keys go the rest of the way. */
export async function tabTo(element: Locator): Promise<void> {
  const { keyboard } = element.page();
  await expect(element).toBeVisible();
  for (let count = 0; count < 100; count++) {
    const key = await element.evaluate((node) => {
      const focused = document.activeElement;
      if (focused === node) return undefined;
      if (node.closest("[role=tablist], [role=menu]")?.contains(focused)) return "ArrowRight";
      const isBehind = focused && focused.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING;
      return `${focused?.closest(".cm-editor") ? "Escape " : ""}${isBehind ? "Shift+" : ""}Tab`;
    });
    if (!key) break;
    for (const part of key.split(" ")) await keyboard.press(part);
  }
  expect(await hasFocus(element), `the keyboard reaches ${String(element)}`).toBe(true);
}

export const byKeyboard: Activate = async (element) => {
  await tabTo(element);
  await element.page().keyboard.press("Enter");
};

/** Runs a command of the toolbar, which is in its menu if the page is too narrow for its button. */
export async function choose(page: Page, name: string, activate = byMouse): Promise<void> {
  const toolbar = page.getByRole("banner");
  const [button, more] = [
    toolbar.getByRole("button", { name, exact: true }),
    toolbar.getByRole("button", { name: "More" }),
  ];
  await expect(more).toBeVisible();
  if (await button.isVisible()) return activate(button);
  await activate(more);
  await activate(page.getByRole("menuitem", { name, exact: true }));
}
