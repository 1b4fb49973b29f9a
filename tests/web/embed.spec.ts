import { readdirSync, readFileSync } from "node:fs";
import { seriousViolations } from "./support/accessibility";
import { blue, colourAt, decode, differingShare, expectChange, lookAt, picture } from "./support/canvas";
import {
  exported,
  glibview,
  inRepository,
  pageUrl,
  scratchPath,
  swatch,
  urlOf,
  writeFile,
  writeFolder,
} from "./support/files";
import { expect, test } from "./support/test";
import { expectState, visit } from "./support/user";

const size = { width: 320, height: 240 };
test.use({ viewport: size });

function rendered(scene: string, time: string) {
  const options = ["--size", `${size.width}x${size.height}`, "--time", time];
  glibview("render", inRepository(`scenes/${scene}`), "-o", scratchPath("rendered.png"), ...options);
  return decode(readFileSync(scratchPath("rendered.png")));
}

test("#embed&time=T is what render gives at that time", async ({ page }) => {
  await page.addInitScript(() => {
    new MutationObserver((changes) => {
      for (const { oldValue } of changes) console.log(`was ${oldValue}`);
    }).observe(document, { subtree: true, attributeFilter: ["data-state"], attributeOldValue: true });
  });
  const earlierStates = new Set<string>();
  page.on("console", (message) => message.text().startsWith("was ") && earlierStates.add(message.text()));
  await visit(page, `${exported(inRepository("scenes/oval-keytimes.glib"))}#embed&time=4.5`);
  const picture = decode(await page.screenshot());
  expect(differingShare(picture, rendered("oval-keytimes.glib", "4.5"))).toBeLessThan(0.01);
  expect(differingShare(picture, rendered("oval-keytimes.glib", "0"))).toBeGreaterThan(0.1);
  expect(earlierStates).toContain("was loading");
  expect(earlierStates).not.toContain("was error");
});

test("the example that computes says what a browser lacks", async ({ page }) => {
  await page.goto(`${pageUrl}#embed&example=particles`);
  await expect(page.getByRole("alert")).toContainText("a browser can't");
  expect(await seriousViolations(page)).toEqual([]);
});

/** Surfaces that fight, and blades thinner than a pixel, come out in each driver's own way. */
const looserShares: Record<string, number> = { "depth.glib": 0.08, "grass.glib": 0.04 };
const isDrawable = (name: string) => name.endsWith(".glib") && name !== "particles.glib";

for (const scene of readdirSync(inRepository("scenes")).filter(isDrawable)) {
  test(`the example ${scene} is the desktop's picture`, async ({ page }) => {
    await page.goto(`${pageUrl}#embed&time=1&example=${scene.replace(".glib", "")}`);
    await expect(page.locator("html")).not.toHaveAttribute("data-state", "loading");
    await expect(page.getByRole("alert")).toHaveCount(0);
    const most = looserShares[scene] ?? 0.02;
    expect(differingShare(decode(await page.screenshot()), rendered(scene, "1"))).toBeLessThan(most);
  });
}

/** Returns the address of a page of notes that holds these frames. */
function notes(frames: string[]): string {
  const text = `<!doctype html><body style="margin: 0">${frames.join("")}<div style="height: 3000px"></div>`;
  return urlOf(writeFile("notes.html", text));
}

const frame = (width: number, height: number, more = "") =>
  `<iframe src="exported.html#embed" width="${width}" height="${height}" style="border: 0" ${more}></iframe>`;

test("the notes scroll over a frame until the reader chooses it, and Reset undoes what they did", async ({ page }) => {
  exported(inRepository("scenes/oval.glib"));
  await page.goto(notes([frame(300, 230)]));
  const figure = page.locator("iframe");
  const inside = figure.contentFrame();
  const reset = inside.getByRole("button", { name: "Reset" });
  const scrolled = () => page.evaluate(() => scrollY);
  await expect(inside.locator("html")).toHaveAttribute("data-state", "drawn");
  await page.mouse.move(150, 100);
  await page.mouse.wheel(0, 20);
  await expect.poll(scrolled).toBe(20);
  await expect(reset).toHaveCount(0);
  await page.evaluate(() => scrollTo(0, 0));

  await picture(inside).click();
  await expect(inside.getByRole("button", { name: "Done" })).toBeVisible();
  const before = await lookAt(figure);
  await page.mouse.wheel(0, 500);
  await expectChange(figure, before);
  expect(await scrolled()).toBe(0);
  await reset.click();
  await expect.poll(async () => differingShare(await lookAt(figure), before)).toBe(0);

  await page.keyboard.press("Escape");
  await expect(inside.getByRole("button", { name: "Turn and zoom" })).toBeVisible();
  await page.mouse.move(150, 100);
  await page.mouse.wheel(0, 20);
  await expect.poll(scrolled).toBe(20);
});

test("twenty frames each draw when they are in sight, even if sandboxed", async ({ page }) => {
  exported(`${writeFolder("scene", swatch)}/swatch.glib`);
  await page.goto(
    notes(Array.from({ length: 20 }, (_, index) => frame(75, 110, index % 7 ? "" : 'sandbox="allow-scripts"'))),
  );
  for (const index of [...Array(20).keys(), 0]) {
    const figure = page.locator("iframe").nth(index);
    await figure.scrollIntoViewIfNeeded();
    await expect.poll(async () => colourAt(await lookAt(figure), 0.5, 0.2)).toEqual(blue);
  }
});

test("an embed that can't be drawn says why, and its state is error", async ({ page }) => {
  await page.goto(`${pageUrl}#embed`);
  await expectState(page, "error");
  await expect(page.getByRole("alert")).toContainText("This page holds no scene");

  await page.goto(`${pageUrl}#embed&example=oval&time=soon`);
  await expect(page.getByRole("alert")).toContainText("must be a number of seconds");
  await expectState(page, "error");
});
