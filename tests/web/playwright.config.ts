import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { inRepository } from "./support/files";

function chromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  if (!found) throw new Error("install Debian's chromium, or name a browser in CHROMIUM");
  return found;
}

export default defineConfig({
  outputDir: inRepository("interpreter/web/page/test-results"),
  reporter: "list",
  workers: 1,
  forbidOnly: !!process.env.CI,
  // These only end a test that would wait for ever.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1280, height: 640 },
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromium(),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    },
  },
});
