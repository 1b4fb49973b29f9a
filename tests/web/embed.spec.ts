import { readdirSync, readFileSync } from "node:fs";
import { decode, differingShare } from "./support/canvas";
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

test("frames in a lecturer's notes each draw, even sandboxed", async ({ page }) => {
  exported(`${writeFolder("scene", swatch)}/swatch.glib`);
  const frame = (more: string) => `<iframe src="exported.html#embed" width="90" height="90" ${more}></iframe>`;
  await page.goto(urlOf(writeFile("notes.html", frame("") + frame("") + frame('sandbox="allow-scripts"'))));
  for (const index of [0, 1, 2])
    await expect(page.locator("iframe").nth(index).contentFrame().locator("html")).toHaveAttribute(
      "data-state",
      "drawn",
    );
});

test("an embed that can't be drawn says why, and its state is error", async ({ page }) => {
  await page.goto(`${pageUrl}#embed`);
  await expectState(page, "error");
  await expect(page.getByRole("alert")).toContainText("This page holds no scene");

  await page.goto(`${pageUrl}#embed&example=oval&time=soon`);
  await expect(page.getByRole("alert")).toContainText("must be a number of seconds");
  await expectState(page, "error");
});
