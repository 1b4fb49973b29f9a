import type { Page } from "@playwright/test";
import { randomBytes } from "node:crypto";
import { expectColour, green, yellow } from "./support/canvas";
import { asBuffers, pageUrl, plainShader, readZip, swatch, urlOf, writeFile, writeZip } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";
import sample from "./stored-1.json";

/** Writes the sample as the first format has it, without the page's code. */
async function storeSample(page: Page, version: number): Promise<void> {
  await page.goto(urlOf(writeFile("blank.html", "")));
  await page.evaluate(
    ({ version, projects, files }) =>
      new Promise((resolve) => {
        const request = indexedDB.open("glibview", version);
        request.onupgradeneeded = () => {
          const projectStore = request.result.createObjectStore("projects", { keyPath: "id" });
          const fileStore = request.result.createObjectStore("files", { keyPath: ["project", "path"] });
          for (const project of projects) projectStore.put(project);
          for (const file of files) fileStore.put({ ...file, bytes: new TextEncoder().encode(file.bytes) });
        };
        request.onsuccess = resolve;
      }),
    { ...sample, version },
  );
}

test("a changed example becomes work that outlasts a reload, other work and the example itself", async ({ page }) => {
  await user.visit(page, `${pageUrl}#example=oval`);
  await user.goToLine(page, "oval.frag", "#version");
  await page.keyboard.type("\n// mine");
  await user.expectKeeping(page, "kept");
  await page.reload();
  await expect(user.editor(page)).toContainText("// mine");

  await user.drop(page, writeZip("oval.zip", swatch));
  await expect(user.tab(page, "swatch.glib")).toBeVisible();
  await user.goHome(page);
  await page.getByRole("link", { name: "Elliptical dots" }).click();
  await user.tab(page, "oval.frag").click();
  await expect(user.editor(page)).toContainText("#version");
  await expect(user.editor(page)).not.toContainText("// mine");

  await user.goHome(page);
  await expect(user.workList(page)).toHaveText(["oval 2", "oval"]);
  await user.press(page, "Delete oval 2");
  await user.press(page, "Delete");
  await expect(user.workList(page)).toHaveText(["oval"]);
  const zip = await user.downloadOf(page, () => user.press(page, "Download oval as a zip"));
  expect(zip.name).toBe("oval.zip");
  expect(String(readZip(zip.bytes)["oval.frag"])).toContain("// mine");
});

test("work stored in format 1 opens", async ({ page }) => {
  await storeSample(page, sample.version);
  await user.visit(page);
  await page.getByRole("link", { name: "kept long ago" }).click();
  await user.expectDrawn(page);
  await expectColour(page, yellow);
  const files = Object.fromEntries(sample.files.map(({ path, bytes }) => [path, bytes]));
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(files));
});

test("work stored by a newer page is left alone", async ({ page }) => {
  await storeSample(page, 1000);
  await user.visit(page);
  await expect(page.getByRole("alert")).toContainText("belongs to a newer glibview page");
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([{ name: "glibview", version: 1000 }]);
});

test("two tabs that edit the same work both keep their text", async ({ page, context }) => {
  await user.startWith(page, swatch);
  const other = await context.newPage();
  await user.visit(other, page.url());
  await user.retype(page, "swatch.frag", plainShader("uRed, 1., 0."));
  await user.expectKeeping(page, "kept");
  await user.retype(other, "swatch.frag", plainShader("1., 1., uRed"));
  await expect(other.getByRole("alert")).toContainText('yours goes on as "work 2"');
  await user.expectKeeping(other, "kept");

  for (const [tab, colour] of [
    [page, green],
    [other, yellow],
  ] as const) {
    await tab.reload();
    await user.expectDrawn(tab);
    await expectColour(tab, colour);
  }
});

test("a tab takes up another's changes when the user comes back to it", async ({ page, context }) => {
  await user.startWith(page, swatch);
  const other = await context.newPage();
  await user.visit(other, page.url());
  await user.retype(other, "swatch.frag", plainShader("uRed, 1., 0."));
  await user.expectKeeping(other, "kept");
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(page.getByRole("tabpanel")).toBeVisible();
  await expect.poll(async () => String((await user.downloadedFiles(page))["swatch.frag"])).toContain("uRed, 1., 0.");
});

test("full storage is said, and the work is kept once there is room", async ({ page, context, host }) => {
  const session = await context.newCDPSession(page);
  const origin = new URL(host.url).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200_000 });
  const files = asBuffers({ ...swatch, "large.bin": randomBytes(1_000_000) });
  await user.startWith(page, files, host.url);
  await user.expectKeeping(page, "failed");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect((await user.downloadedFiles(page))["large.bin"]?.length).toBe(1_000_000);

  // A refused write may count against the quota until the browser compacts its log, so deleting isn't enough.
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await user.tab(page, "large.bin").click();
  await user.press(page, "Delete");
  await user.press(page, "Delete");
  await user.expectKeeping(page, "kept");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  expect(await user.downloadedFiles(page)).toEqual(asBuffers(swatch));
});

test("with storage refused, work goes on, and the page objects to being closed", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
  });
  await user.startWith(page, swatch);
  await expect(page.getByRole("alert")).toContainText("refuses storage");
  await user.retype(page, "swatch.frag", plainShader("uRed, 1., 0."));
  await user.goHome(page);
  await page.getByRole("link", { name: "Not kept" }).click();
  await user.expectDrawn(page);
  await expectColour(page, green);

  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.accept();
});
