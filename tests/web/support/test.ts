// Every test also fails if a page throws, or tries the network.

import { test as base, expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { pagePath } from "./files";

interface Fixtures {
  /** What went wrong unseen. A test that expects something takes it out. */
  faults: string[];
  /** The page on a static host, and each path that the host was asked for. */
  host: { url: string; asked: string[] };
}

export const test = base.extend<Fixtures>({
  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (message) => {
        if (/Content.Security.Policy/.test(message.text())) faults.push(message.text());
      });
      context.on("request", (request) => {
        if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) faults.push(request.url());
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  host: async ({}, use) => {
    const asked: string[] = [];
    const server = createServer((request, response) => {
      asked.push(request.url ?? "");
      response.setHeader("Content-Type", "text/html").end(readFileSync(pagePath));
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/glibview.html`, asked });
    server.closeAllConnections();
    server.close();
  },
});

export { expect };
