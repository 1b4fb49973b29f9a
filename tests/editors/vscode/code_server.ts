// Real VS Code for the tests: code-server, with only the packed extension, on a port of this machine.

import { test as base } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { inRepository } from "../../web/support/files";
import { Workbench } from "./workbench";

const settings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "files.autoSave": "off",
  "editor.fontSize": 12,
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "telemetry.telemetryLevel": "off",
};

async function serve(use: (address: string) => Promise<void>): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "glibview-vscode-"));
  mkdirSync(join(home, "code-server/User"), { recursive: true });
  writeFileSync(join(home, "code-server/User/settings.json"), JSON.stringify(settings));
  const env = { ...process.env, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, EXTENSIONS_GALLERY: "{}" };
  const common = ["--disable-telemetry", "--disable-update-check", "--extensions-dir", join(home, "extensions")];
  execFileSync("code-server", [...common, "--install-extension", inRepository("build-web/glibview.vsix")], { env });

  const options = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy", "--disable-workspace-trust"];
  const server = spawn("code-server", [...common, ...options], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const hasExited = once(server, "exit");
  try {
    let address: string | undefined;
    for await (const line of createInterface(server.stdout)) if ((address = /http:\/\/127\S+/.exec(line)?.[0])) break;
    if (!address) throw new Error("code-server has not started");
    server.stdout.resume();
    await use(address);
  } finally {
    if (server.pid) process.kill(-server.pid, "SIGKILL"); // Its extension hosts are in its group.
    await hasExited;
    rmSync(home, { recursive: true, force: true });
  }
}

export const test = base.extend<{ code: Workbench }, { address: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  address: [({}, use) => serve(use), { scope: "worker" }],
  code: ({ page, address }, use) => use(new Workbench(page, address)),
});
