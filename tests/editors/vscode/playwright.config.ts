import { defineConfig } from "@playwright/test";
import pageConfig from "../../web/playwright.config";
import { inRepository } from "../../web/support/files";

const launchOptions = pageConfig.use?.launchOptions;
/** VS Code has pages of its own that it would fetch, so the browser can reach nothing but this machine. */
const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

export default defineConfig(pageConfig, {
  outputDir: inRepository("interpreter/web/vscode/test-results"),
  timeout: 400_000,
  use: {
    viewport: { width: 1280, height: 760 },
    launchOptions: { ...launchOptions, args: [...(launchOptions?.args ?? []), offline] },
  },
});
