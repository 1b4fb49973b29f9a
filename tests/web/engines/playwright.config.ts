// Playwright only runs these tests. It can't drive a stock Firefox or WebKitGTK, so WebDriver does that.

import { defineConfig } from "@playwright/test";
import { inRepository } from "../support/files";

export default defineConfig({
  testMatch: "main_jobs.ts",
  outputDir: inRepository("interpreter/web/page/test-results"),
  reporter: "list",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
