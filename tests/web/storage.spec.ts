import type { BrowserContext, Page } from "@playwright/test";
import { expectColour, green, magenta, yellow } from "./support/canvas";
import { asBuffers, pageUrl, plainShader, readZip, swatch, urlOf, writeFile, writeZip } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";
import firstFormat from "./stored-1.json";
import secondFormat from "./stored-2.json";

type Sample = { version: number; localStorage?: Record<string, string> } & Record<string, unknown>;

/** Writes a sample as its format has it, without the page's code. The sample has text in the place of bytes. */
async function storeSample(page: Page, sample: Sample): Promise<void> {
  await page.goto(urlOf(writeFile("blank.html", "")));
  await page.evaluate(
    (text) =>
      new Promise((resolve) => {
        const asBytes = (key: string, value: unknown) =>
          ["bytes", "removed", "inserted"].includes(key) ? new TextEncoder().encode(String(value)) : value;
        const { version, localStorage: values = {}, ...stores } = JSON.parse(text, asBytes) as Sample;
        Object.assign(localStorage, values);
        const request = indexedDB.open("glibview", version);
        request.onupgradeneeded = () => {
          for (const [name, rows] of Object.entries(stores)) {
            const keyPath = name === "projects" ? "id" : /files/i.test(name) ? ["project", "path"] : "project";
            const store = request.result.createObjectStore(name, { keyPath });
            if (name === "files" && version > 1) store.createIndex("byRevision", ["project", "revision"]);
            for (const row of rows as object[]) store.put(row);
          }
        };
        request.onsuccess = resolve;
      }),
    JSON.stringify(sample),
  );
}

async function secondTab(context: BrowserContext, page: Page): Promise<Page> {
  await user.expectKeeping(page, "kept");
  const other = await context.newPage();
  await user.visit(other, page.url());
  return other;
}

const notice = (page: Page, text: string) => page.getByRole("alert").filter({ hasText: text });

/** Until the returned function is called, every save fails as it does when the storage is full. A real quota won't do, since Chromium counts it late. */
async function fillStorage(page: Page): Promise<() => Promise<void>> {
  const put = await page.evaluateHandle(() => Object.getOwnPropertyDescriptors(IDBObjectStore.prototype).put);
  await put.evaluate((real) => {
    IDBObjectStore.prototype.put = function (value) {
      if (this.name === "projects") throw new DOMException("full", "QuotaExceededError");
      return real.value?.call(this, value) as IDBRequest<IDBValidKey>;
    };
  });
  return () => put.evaluate((real) => void Object.defineProperty(IDBObjectStore.prototype, "put", real));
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
  const zip = await user.downloadOf(page, () => user.press(page, "Download oval as a zip"));
  expect(zip.name).toBe("oval.zip");
  expect(String(readZip(zip.bytes)["oval.frag"])).toContain("// mine");
});

test("work has a picture, and can be renamed, deleted and brought back", async ({ page, context }) => {
  await user.startWith(page, swatch);
  const home = await context.newPage();
  await user.visit(home);
  const link = home.getByRole("region", { name: "Your work" }).getByRole("link");
  await expect(async () => {
    await home.evaluate(() => window.dispatchEvent(new Event("focus")));
    expect(await link.getByRole("presentation").count()).toBe(1);
  }).toPass();

  await user.press(home, "Rename work");
  await user.answer(home, "Project 3");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Project 3");
  await user.press(home, "Delete Project 3");
  await expect(user.workList(home)).toHaveCount(0);
  await expect(user.storageStatus(page)).toHaveText("Deleted from this browser");
  await home.getByText("Deleted work (1)").click();
  await user.press(home, "Bring back Project 3");
  await user.expectKeeping(page, "kept");

  await user.press(home, "Delete Project 3");
  await home.getByText("Deleted work (1)").click();
  await user.press(home, "Erase Project 3");
  await user.press(home, "Erase");
  await expect(home.getByText("Deleted work")).toHaveCount(0);
  await user.press(page, "Keep it again");
  await link.click();
  expect(await user.downloadedFiles(home)).toEqual(asBuffers(swatch));
});

test("work stored in format 1 opens, with its values", async ({ page }) => {
  await storeSample(page, firstFormat);
  await user.visit(page);
  await page.getByRole("link", { name: "kept long ago" }).click();
  await user.expectDrawn(page);
  await expectColour(page, yellow);
  const files = firstFormat.files.filter(({ project }) => project === "4711");
  expect(await user.downloadedFiles(page)).toEqual(
    asBuffers(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes]))),
  );

  await user.goHome(page);
  await page.getByRole("link", { name: "with a value" }).click();
  await user.expectDrawn(page);
  await expectColour(page, magenta);
});

test("work stored in format 2 opens, with its history and what was deleted", async ({ page }) => {
  await storeSample(page, secondFormat);
  await user.visit(page);
  await expect(page.getByText("Deleted work (1)")).toBeVisible();
  await page.getByRole("link", { name: "kept since" }).click();
  await user.editor(page).press("ControlOrMeta+z");
  await expect(user.editor(page)).toContainText("vec4(0., 1., 0., 1.)");
  await user.press(page, "Deleted files");
  await user.press(page, "Bring back notes.txt");
  await user.press(page, "Close");
  await expect(user.editor(page)).toHaveText("Try a torus.");
});

test("work stored by a newer page is left alone", async ({ page }) => {
  await storeSample(page, { version: 1000 });
  await user.visit(page);
  await expect(notice(page, "belongs to a newer glibview page")).toBeVisible();
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([{ name: "glibview", version: 1000 }]);
});

test("typing in two tabs goes on at each cursor, and ends as one text", async ({ page, context }) => {
  await user.startWith(page, swatch);
  const other = await secondTab(context, page);
  await user.goToLine(page, "swatch.frag", "doubled");
  await user.goToLine(other, "swatch.frag", "uniform");
  await other.keyboard.type(" // one");
  await expect(user.editor(page)).toContainText("// one");
  await expect(user.editor(page)).toBeFocused();
  await Promise.all([page.keyboard.type(" // typed at once"), other.keyboard.type(" and in the other tab")]);
  const merged = swatch["swatch.frag"]
    .replace("* uRed;", "* uRed; // typed at once")
    .replace("float uRed;", "float uRed; // one and in the other tab");
  for (const tab of [page, other]) await user.expectFile(tab, "swatch.frag", merged);

  for (const tab of [page, other]) await user.expectDrawn(tab);
  await other.getByRole("slider", { name: "uRed" }).press("End");
  for (const tab of [other, page]) await expectColour(tab, magenta);
  await user.goHome(page);
  await expect(user.workList(page)).toHaveText(["work"]);
});

test("when two tabs have changed the same line, both versions are kept", async ({ page, context }) => {
  await user.startWith(page, swatch);
  const other = await secondTab(context, page);
  const makeRoom = await fillStorage(other);
  await user.retype(other, "swatch.frag", plainShader("1., 1., uRed"));
  await user.expectKeeping(other, "failed");
  await user.retype(page, "swatch.frag", plainShader("uRed, 1., 0."));
  await expect(notice(other, "changed both here and in another tab")).toBeVisible();
  await makeRoom();
  await other.evaluate(() => window.dispatchEvent(new Event("focus")));
  await user.expectFile(page, "swatch-from-tab.frag", plainShader("1., 1., uRed"));
  await user.expectFile(other, "swatch.frag", plainShader("uRed, 1., 0."));
});

test("full storage is said, and the work is kept once there is room", async ({ page }) => {
  await user.visit(page);
  const makeRoom = await fillStorage(page);
  await user.drop(page, writeZip("work.zip", swatch));
  await user.expectKeeping(page, "failed");
  const download = notice(page, "storage is full").getByRole("button", { name: "Download zip" });
  expect(readZip((await user.downloadOf(page, () => download.click())).bytes)).toEqual(asBuffers(swatch));

  await makeRoom();
  await user.retype(page, "swatch.vert", `${swatch["swatch.vert"]}\n`);
  await user.expectKeeping(page, "kept");
  await expect(notice(page, "storage is full")).toHaveCount(0);
  await page.reload();
  expect(await user.downloadedFiles(page)).toEqual(
    asBuffers({ ...swatch, "swatch.vert": `${swatch["swatch.vert"]}\n` }),
  );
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
  await expect(notice(page, "refuses storage")).toBeVisible();
  await user.retype(page, "swatch.frag", plainShader("uRed, 1., 0."));
  await user.goHome(page);
  await page.getByRole("link", { name: "Not kept" }).click();
  await user.expectDrawn(page);
  await expectColour(page, green);

  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.accept();
});

for (const [browser, userAgent, risk] of [
  ["Safari", "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/17.0 Safari/605.1.15", "for a week"],
  ["Firefox", "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0", "if you move or rename"],
] as const) {
  test.describe(() => {
    test.use({ userAgent });
    test(`${browser} is asked to keep the storage, and the user is told what it may still do`, async ({ page }) => {
      await page.addInitScript(() => {
        navigator.storage.persist = () => {
          sessionStorage.setItem("was asked", "yes");
          return Promise.resolve(false);
        };
      });
      await user.startWith(page, swatch);
      await expect(notice(page, risk).getByRole("button", { name: "Download zip" })).toBeVisible();
      expect(await page.evaluate(() => sessionStorage.getItem("was asked"))).toBe("yes");
    });
  });
}
