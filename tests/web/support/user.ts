// What a user does on the page, outside the canvas.

import { expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { pageUrl, readZip, writeZip, type Files } from "./files";

export const buttonNamed = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
export const press = (page: Page, name: string): Promise<void> => buttonNamed(page, name).last().click();
export const tab = (page: Page, name: string): Locator => page.getByRole("tab", { name, exact: true });
export const shownFile = (page: Page): Locator => page.getByRole("region", { name: "Source" }).getByRole("tabpanel");
export const editor = (page: Page): Locator =>
  shownFile(page).getByRole("textbox").and(page.locator("[aria-multiline]"));
export const workList = (page: Page): Locator =>
  page.getByRole("region", { name: "Your work" }).getByRole("heading", { level: 3 });
export const storageStatus = (page: Page): Locator => page.getByRole("status", { name: "Storage" });

export async function expectState(page: Page, state: "drawn" | "error"): Promise<void> {
  await expect(page.locator("html")).toHaveAttribute("data-state", state);
}

export async function expectDrawn(page: Page): Promise<void> {
  await expect(page.locator("canvas")).toBeAttached();
  await expectState(page, "drawn");
}

export async function expectKeeping(page: Page, keeping: "kept" | "failed"): Promise<void> {
  await expect(storageStatus(page)).toHaveAttribute("aria-busy", "false");
  await expect(storageStatus(page)).toHaveText(keeping === "kept" ? "Kept in this browser" : "Not kept");
}

export async function visit(page: Page, url = pageUrl): Promise<void> {
  await page.goto(url);
  await expectState(page, "drawn");
}

export async function goHome(page: Page): Promise<void> {
  await page.getByRole("link", { name: "your work and the examples" }).click();
  await expect(page.getByRole("heading", { name: "Examples" })).toBeVisible();
}

/** Through the browser's own drag and drop, so that folders are real ones. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

export async function pick(page: Page, button: string, paths: string | string[]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(paths);
}

/** Opens the page, and drops a zip of the files on it. */
export async function startWith(page: Page, files: Files, url = pageUrl): Promise<void> {
  await visit(page, url);
  await drop(page, writeZip("work.zip", files));
  await expectDrawn(page);
}

export async function answer(page: Page, name: string): Promise<void> {
  await page.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await page.keyboard.press("Enter");
}

export async function retype(page: Page, file: string, text: string): Promise<void> {
  await tab(page, file).click();
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Puts the cursor at the end of the first line that holds `text`. */
export async function goToLine(page: Page, file: string, text: string): Promise<void> {
  await tab(page, file).click();
  await editor(page).getByText(text).first().click();
  await page.keyboard.press("End");
}

export async function downloadOf(page: Page, action: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function downloadedFiles(page: Page): Promise<Record<string, Buffer>> {
  return readZip((await downloadOf(page, () => press(page, "Download zip"))).bytes);
}

/** Expects a file's whole text, as a zip of the work has it. */
export async function expectFile(page: Page, path: string, text: string): Promise<void> {
  await expect.poll(async () => String((await downloadedFiles(page))[path])).toBe(text);
}

export async function renameFile(page: Page, from: string, to: string): Promise<void> {
  await tab(page, from).click();
  await press(page, "Rename");
  await answer(page, to);
  await expect(tab(page, to)).toBeVisible();
}

export async function deleteFile(page: Page, path: string): Promise<void> {
  await tab(page, path).click();
  await press(page, "Delete");
}
