// Works VS Code as a user does, with the keys and the pointer.

import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { picture } from "../../web/support/canvas";
import { inRepository, writeFolder, type Files } from "../../web/support/files";

export class Workbench {
  folder = "";
  readonly preview: FrameLocator;
  readonly picture: Locator;
  /** The rows of the Problems panel. */
  readonly problems: Locator;
  readonly editor: Locator;

  constructor(
    readonly page: Page,
    private readonly address: string,
  ) {
    this.preview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    this.picture = picture(this.preview);
    this.problems = page.locator(".markers-panel .monaco-list-row:has(.marker-message)");
    this.editor = page.locator(".editor-group-container .view-lines").first();
  }

  /** Writes the files, and opens their folder `work` as the workspace. */
  async start(files: Files): Promise<void> {
    this.folder = writeFolder("work", files);
    await this.page.goto(`${this.address}?folder=${encodeURIComponent(this.folder)}`);
    await expect(this.page.locator(".explorer-folders-view")).toBeVisible();
  }

  textOnDisk(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Types into the box at the top, and takes its first choice once that has the text. */
  private async pick(typed: string, text: string): Promise<void> {
    await expect(async () => {
      await this.page.locator(".command-center-center").click();
      await this.page.locator(".quick-input-box input").fill(typed, { timeout: 5000 });
      await expect(this.page.locator(".quick-input-list .focused")).toContainText(text, { timeout: 5000 });
    }).toPass();
    await this.page.mouse.move(0, 400); // Otherwise the box's tooltip appears.
    await this.page.keyboard.press("Enter");
  }

  async run(command: string): Promise<void> {
    await this.pick(`>${command}`, command);
  }

  async open(name: string): Promise<void> {
    if (await this.editor.isVisible()) await this.editor.click();
    await this.pick(name, name);
    await expect(this.page.locator(".editor-group-container.active .tab.active")).toContainText(name);
    await expect(this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`)).toBeVisible();
  }

  /** Puts the cursor just after the first `text` of a file. */
  async goTo(name: string, text: string): Promise<void> {
    await this.open(name);
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.press("Control+f");
    await this.page.getByRole("textbox", { name: "Find" }).fill(text);
    await expect(this.page.locator(".find-widget .matchesCount").first()).toContainText("1 of");
    await this.page.locator(".find-widget.visible").getByRole("button", { name: "Close" }).click();
    await expect(this.page.locator(".find-widget.visible")).toBeHidden();
    await this.page.keyboard.press("ArrowRight");
  }

  async addLine(text: string): Promise<void> {
    await this.page.keyboard.press("Control+Enter");
    await this.page.keyboard.insertText(text);
  }

  async takeQuickFix(title: string): Promise<void> {
    // VS Code drops the request if it is about to look for fixes by itself, as it does after the cursor has moved.
    await expect(async () => {
      await this.page.keyboard.press("Control+.");
      await expect(this.page.locator(".action-widget .focused")).toContainText(title, { timeout: 8000 });
    }).toPass();
    await this.page.keyboard.press("Enter");
  }

  async expectDrawn(): Promise<void> {
    await expect(this.preview.locator("html")).toHaveAttribute("data-state", "drawn");
    await expect(this.picture).toBeVisible();
  }

  /** Accepts the name that the dialog for saving offers. */
  async saveAsOffered(name: string): Promise<void> {
    await expect(this.page.locator(".quick-input-box input")).toHaveValue(join(this.folder, name));
    await this.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await expect(this.page.locator(".notifications-toasts")).toContainText(`Saved ${name}.`);
  }

  /** With GLIBVIEW_WRITE_PICTURES set, this makes a picture of the manual again. */
  async illustrate(name: string): Promise<void> {
    if (process.env.GLIBVIEW_WRITE_PICTURES)
      await this.page.screenshot({ path: inRepository(`docs/images/${name}.png`) });
  }
}
