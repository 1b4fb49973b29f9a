// Starts Firefox or WebKitGTK, and finds things in a page by the roles and names that the browser itself computes.

import { expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { createServer, type AddressInfo } from "node:net";
import { Builder, By, type WebDriver, type WebElement } from "selenium-webdriver";
import { colourAt, decode, type Colour } from "../support/canvas";

const engines = {
  firefox: {
    program: "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: process.env.FIREFOX, prefs: { "webgl.force-enabled": true } },
    },
  },
  webkit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

export type Engine = keyof typeof engines;

/** The elements that may have a role, apart from those that state it. Each is then asked for its own. */
const elementsWithRole: Record<string, string> = {
  button: "button",
  link: "a",
  slider: "input[type=range]",
  region: "section",
  status: "output",
};

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export class Browser {
  private constructor(
    readonly driver: WebDriver,
    readonly close: () => Promise<void>,
  ) {}

  static async start(engine: Engine): Promise<Browser> {
    const { program, capabilities } = engines[engine];
    const port = await freePort();
    const server = spawn(program, [`--port=${port}`], { stdio: "ignore" });
    const address = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${address}/status`)).toPass();
    const driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
    await driver.manage().setTimeouts({ script: 60_000 });
    await driver.manage().window().setRect({ x: 0, y: 0, width: 1400, height: 800 });
    return new Browser(driver, () => driver.quit().finally(() => server.kill()));
  }

  async visit(url: string): Promise<void> {
    await this.driver.get(url);
    await this.expectDrawn();
  }

  async expectDrawn(): Promise<void> {
    await expect.poll(() => this.driver.executeScript("return document.documentElement.dataset.state")).toBe("drawn");
  }

  private async search(role: string, name: string | RegExp): Promise<WebElement | undefined> {
    const selector = [`[role=${role}]`, elementsWithRole[role]].filter(Boolean).join();
    const isWanted = async (element: WebElement) => {
      const label = (await element.getAccessibleName()).trim();
      return (typeof name === "string" ? label === name : name.test(label)) && element.isDisplayed();
    };
    // An element may have gone meanwhile, and WebKit refuses to name one that is hidden.
    for (const element of await this.driver.findElements(By.css(selector)))
      if (await isWanted(element).catch(() => false)) return element;
    return undefined;
  }

  /** Waits for a visible element. */
  find(role: string, name: string | RegExp): Promise<WebElement> {
    const message = `there is no ${role} named ${String(name)}`;
    return this.driver.wait(() => this.search(role, name), 60_000, message) as Promise<WebElement>;
  }

  async press(name: string | RegExp, role = "button"): Promise<void> {
    await (await this.find(role, name)).click();
  }

  /** Looks near the picture's left edge, where no card or label covers it. */
  async expectColour(colour: Colour): Promise<void> {
    const look = async () => {
      const box = await (await this.find("application", /picture/i)).getRect();
      const screen = decode(Buffer.from(await this.driver.takeScreenshot(), "base64"));
      return colourAt(screen, (box.x + 0.012 * box.width) / screen.width, (box.y + 0.4 * box.height) / screen.height);
    };
    await expect.poll(look).toEqual(colour);
  }

  /** Answers the dialog for files that a button opens. WebDriver can't work the dialog itself. */
  async pick(button: string, path: string): Promise<void> {
    await this.driver.executeScript("HTMLInputElement.prototype.click = function () { this.hidden = false; }");
    await this.press(button);
    await this.driver.findElement(By.css("input[type=file]")).sendKeys(path);
  }

  /** Takes what a button downloads, before the browser asks where to put it. */
  async download(button: string | RegExp): Promise<{ name: string; bytes: Buffer }> {
    await this.driver.executeScript(`
      const blobs = new Map(), create = URL.createObjectURL;
      URL.createObjectURL = (blob) => { const url = create(blob); blobs.set(url, blob); return url; };
      window.download = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          const reader = new FileReader();
          reader.onload = () => resolve([this.download, reader.result.replace(/^.*base64,/, "")]);
          reader.readAsDataURL(blobs.get(this.href));
        };
      });`);
    await this.press(button);
    const [name, base64] = await this.driver.executeScript<[string, string]>("return window.download");
    return { name, bytes: Buffer.from(base64, "base64") };
  }
}
