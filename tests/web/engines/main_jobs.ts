// The page's main jobs, in the engines of Firefox and Safari. The other tests do them all in Chromium.

import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Key } from "selenium-webdriver";
import { blue, decode, magenta, yellow } from "../support/canvas";
import { pagePath, swatch, writeFile, writeZip } from "../support/files";
import { Browser, type Engine } from "./browser";

interface Fixtures {
  user: Browser;
  /** Puts a page on a static host, and returns its address. */
  publish: (html: Buffer | string) => string;
}

const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  user: async ({}, use, info) => {
    const browser = await Browser.start(info.project.name as Engine);
    await use(browser);
    const screen = Buffer.from(await browser.driver.takeScreenshot(), "base64");
    await info.attach("the last screen", { body: screen, contentType: "image/png" });
    await browser.close();
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  publish: async ({}, use) => {
    const pages: (Buffer | string)[] = [];
    const server = createServer((request, response) => {
      response.setHeader("Content-Type", "text/html").end(pages[Number(request.url?.slice(1))]);
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use((html) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/${pages.push(html) - 1}`);
    server.closeAllConnections();
    server.close();
  },
});

async function openSwatch(user: Browser, url: string): Promise<void> {
  await user.visit(url);
  await user.pick("Open files or a zip", writeZip("work.zip", swatch));
  await user.expectColour(blue);
}

const slideToEnd = async (user: Browser) => (await user.find("slider", "uRed")).sendKeys(Key.END);

test("a work is opened, edited, tuned, inspected, kept and exported", async ({ user, publish }) => {
  await openSwatch(user, publish(readFileSync(pagePath)));
  await slideToEnd(user);
  await user.expectColour(magenta);

  await user.press("swatch.frag", "tab");
  await user.press("swatch.frag", "textbox");
  const typing = user.driver.actions().keyDown(Key.CONTROL).sendKeys(Key.END).keyUp(Key.CONTROL);
  await typing.sendKeys(Key.UP, Key.UP, Key.END, " gl_FragColor.g += 1.; gl_FragColor.b = 0.; ").perform();
  await user.expectColour(yellow);

  await user.press("Inspect");
  await user.press(/picture/i, "application");
  await user.find("button", "doubled = 2");

  await expect.poll(async () => (await user.find("status", "Storage")).getText()).toBe("Kept in this browser");
  await user.driver.navigate().refresh();
  await user.expectColour(yellow);

  const exported = await user.download("Export");
  expect(exported.name).toBe("swatch.html");
  await user.visit(publish(exported.bytes));
  await user.expectColour(yellow);
});

test("a still scene is recorded for as long as the user waits", async ({ user, publish }) => {
  await openSwatch(user, publish(readFileSync(pagePath)));
  await user.press("Record");
  const stop = await user.find("button", /Stop recording/);
  const recordedSeconds = async () => Number((await stop.getText()).replace(/[^]*:/, ""));
  await expect.poll(recordedSeconds).toBeGreaterThanOrEqual(2);
  await slideToEnd(user);
  await user.expectColour(magenta);
  await expect.poll(recordedSeconds).toBeGreaterThanOrEqual((await recordedSeconds()) + 2);
  const { name, bytes } = await user.download(/Stop recording/);

  // ffmpeg gives the middle pixel of four frames in each second.
  const options = "-v error -vf fps=4,crop=2:2,scale=1:1 -pix_fmt rgb24 -f rawvideo -".split(" ");
  const decoded = execFileSync("ffmpeg", ["-i", writeFile(name, bytes), ...options]);
  const levels = [...decoded].map((level) => (level < 128 ? 0 : 255));
  expect([levels.slice(0, 3), levels.slice(-3)]).toEqual([blue, magenta]);
  expect(levels.length / 3 / 4).toBeGreaterThan(3);
});

test("an example with a geometry shader draws, and the Textures tab shows a picture", async ({ user, publish }) => {
  const colourCount = async (role: string, name: RegExp) => {
    const { data } = decode(Buffer.from(await (await user.find(role, name)).takeScreenshot(), "base64"));
    return new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size;
  };
  await user.visit(`${publish(readFileSync(pagePath))}#example=spikes`);
  await expect.poll(() => colourCount("application", /picture/i)).toBeGreaterThan(200);
  await user.visit(`${publish(readFileSync(pagePath))}#example=lens`);
  await user.press("Textures", "tab");
  await expect.poll(() => colourCount("img", /unit/i)).toBeGreaterThan(200);
});
