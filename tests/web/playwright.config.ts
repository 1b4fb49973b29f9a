import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser";
import { inRepository } from "./support/files";

export default defineConfig({
  outputDir: inRepository("interpreter/web/page/test-results"),
  reporter: "list",
  workers: 1,
  // A browser on a loaded machine can drop an event. A test that needs its second try is listed as flaky.
  retries: 1,
  forbidOnly: !!process.env.CI,
  // These only end a test that would wait for ever.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1280, height: 640 },
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
    launchOptions,
  },
});
