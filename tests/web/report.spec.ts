import type { Page } from "@playwright/test";
import { zipSync } from "fflate";
import { PNG } from "pngjs";
import {
  asBuffers,
  glibview,
  plainShader,
  scratchPath,
  swatch,
  urlOf,
  writeFile,
  writeFolder,
  writeZip,
  type Files,
} from "./support/files";
import { seriousViolations } from "./support/accessibility";
import { expect, test } from "./support/test";

const longLine = `void main() { /* ${"a long comment ".repeat(7)}*/ gl_FragColor = first; }`;
const brokenShader = `${longLine}\nvoid f() { second; }\nvoid g() { third; }\nvoid h() { fourth; }\nvoid i() { fifth; }\n`;

function handedIn(prefix: string, shader: string): Files {
  const files = {
    ...swatch,
    "swatch.glib": swatch["swatch.glib"].replace("0 0 1", "0 0 0.875"),
    "swatch.frag": shader,
  };
  return Object.fromEntries(Object.entries(files).map(([name, text], upload) => [`${prefix}_${upload}_${name}`, text]));
}

async function openReport(page: Page, ...options: string[]): Promise<void> {
  const download = writeZip("class.zip", {
    ...handedIn("abbott_101", brokenShader),
    ...handedIn("baker_LATE_102", plainShader("oops")),
    ...handedIn("muñoz_103", plainShader("uRed, gl_FragCoord.x / 64., 1.")),
    "young_104_9_notes.txt": "",
  });
  // Some fail, and so does the command.
  expect(() => glibview("check", download, "--size=64x64", "--report", scratchPath("out"), ...options)).toThrow();
  await page.goto(urlOf(scratchPath("out/index.html")));
}

const students = (page: Page) => page.locator(".who b:visible");

const clipped = (page: Page) =>
  page.locator("html, .student, pre").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length);

for (const viewport of [
  { width: 390, height: 780 },
  { width: 1280, height: 720 },
]) {
  test.describe(`the report, ${viewport.width} pixels wide`, () => {
    test.use({ viewport });

    test("filters by names and messages, and keeps its filter", async ({ page }) => {
      await openReport(page);
      const filter = page.getByRole("searchbox");
      await expect(students(page)).toHaveText(["abbott", "baker", "young", "muñoz"]);
      await filter.fill("Baker");
      await expect(students(page)).toHaveText(["baker"]);
      await filter.fill("munoz");
      await expect(students(page)).toHaveText(["muñoz"]);
      await filter.fill("0.875");
      await expect(students(page)).toHaveCount(0);
      await expect(page.locator("#matches")).toHaveText("Nothing matches “0.875”.");

      await filter.fill("fifth");
      await page.goto("about:blank");
      await page.goBack();
      await expect(filter).toHaveValue("fifth");
      await expect(students(page)).toHaveText(["abbott"]);
    });

    test("steps through enlarged pictures by keys and buttons", async ({ page }) => {
      await openReport(page);
      const first = page.locator("button.picture").first();
      const look = async () => PNG.sync.read(await first.screenshot()).data;
      const unfocused = await look();
      while (!(await first.evaluate((button) => button === document.activeElement))) await page.keyboard.press("Tab");
      expect((await look()).equals(unfocused)).toBe(false);

      const caption = page.locator("#caption");
      await page.keyboard.press("Enter");
      await expect(caption).toHaveText("abbott: swatch.glib (1 of 3)");
      await page.keyboard.press("ArrowLeft");
      await expect(caption).toHaveText("muñoz: swatch.glib (3 of 3)");
      await page.getByRole("button", { name: "Previous" }).click();
      await expect(caption).toContainText("baker");
      await page.getByRole("button", { name: "Next" }).click();
      await expect(page.getByRole("button", { name: "Close" })).toBeInViewport();
      await page.keyboard.press("Escape");
      await expect(page.locator("button.picture").last()).toBeFocused();
    });

    test("shows whole source lines, and prints what is folded", async ({ page }) => {
      await openReport(page);
      const failed = page.locator("article").first();
      await expect(failed.locator("mark").first()).toHaveText("first");
      expect(await clipped(page)).toBe(0);
      const picture = await failed.locator(".picture").boundingBox();
      expect(picture?.height).toBeLessThan(viewport.height / 3);

      const last = failed.locator(".message", { hasText: "fifth" });
      await expect(last).toBeHidden();
      await page.emulateMedia({ media: "print" });
      await expect(last).toBeVisible();
      expect(await clipped(page)).toBe(0);
      await page.emulateMedia({ media: "screen" });
      await failed.locator("summary").click();
      await expect(last).toBeVisible();
    });

    test("has the instructor's picture beside each, and a strip for each slider", async ({ page }) => {
      await openReport(page, "--sliders", "--scene", `${writeFolder("mine", swatch)}/swatch.glib`);
      const passed = page.locator("article").last();
      await expect(passed.locator("img.reference")).toHaveJSProperty("naturalWidth", 64);
      await expect(passed.locator(".trial")).toContainText("uRed changes 100% of the picture");
      await expect(passed.locator(".strip small")).toHaveText(["0", "0.25", "0.5", "0.75", "1"]);
      expect(await clipped(page)).toBe(0);
      await passed.locator(".picture").click();
      await expect(page.locator("dialog img")).toHaveCount(2);
      await expect(page.locator("dialog img").last()).toBeInViewport({ ratio: 0.99 });
    });
  });
}

test.describe("the report of a Canvas class", () => {
  test.beforeEach(async ({ page }) => {
    const download = writeZip("class.zip", {
      ...handedIn("liwei_201", plainShader("uRed, 0., 1.")),
      ...handedIn("doejane_202", brokenShader),
      "roesam_203_1_work.zip": Buffer.from(
        zipSync(
          asBuffers({
            "swatch.glib": "Fragment a/swatch.frag\nProgram A\nSphere\nFragment b/swatch.frag\nProgram B\nSphere\n",
            "a/swatch.frag": plainShader("1., 0., 1."),
            "b/swatch.frag": plainShader("oops"),
          }),
        ),
      ),
    });
    const options = ["--size=64x64", "--sliders", "--report", scratchPath("out")];
    expect(() => glibview("check", download, ...options)).toThrow();
    await page.goto(urlOf(scratchPath("out/index.html")));
  });

  test("filters by each word on its own, names first, and gives a file's folder", async ({ page }) => {
    const filter = page.getByRole("searchbox");
    for (const [typed, names] of Object.entries({
      Li: ["liwei"],
      Watch: [],
      "Jane Doe": ["doejane"],
      "Doe, Jane": ["doejane"],
      "oops sam": ["roesam"],
      "oops jane": [],
      "b/swatch.frag": ["roesam"],
      "(": [],
    })) {
      await filter.fill(typed);
      await expect(students(page), typed).toHaveText(names);
    }
  });

  test("prints every error with its student's name, whatever the screen shows", async ({ page }) => {
    await page.getByLabel("Pictures only").check();
    await page.locator("button.picture").first().click();
    const last = page.locator(".finding", { hasText: "'fifth'" });
    await expect(last).toBeHidden();
    await page.emulateMedia({ media: "print" });
    await expect(page.locator("dialog")).toBeHidden();
    await expect(last).toBeVisible();
    expect(await last.evaluate((finding) => getComputedStyle(finding, "::before").content)).toBe('"doejane"');
  });

  test("has no serious fault of accessibility", async ({ page }) => {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      expect(await seriousViolations(page)).toEqual([]);
    }
    await page.locator("button.picture").first().click();
    expect(await seriousViolations(page)).toEqual([]);
  });
});

test.describe("the report with a rubric", () => {
  const rubric = `title = "Red"
size = 16
[uniforms]
uRed = []
[pictures]
half = { uRed = 0.5 }
[[criterion]]
name = "Is blue"
points = 5
require = "blue(half) > 0.9"
[[criterion]]
name = "Follows uRed"
points = 10
require = "near(red(half), 0.5, 0.01)"
review_if = "red(half) > 0.9"
`;

  async function openScores(page: Page, ...options: string[]): Promise<void> {
    const download = writeZip("class.zip", {
      ...handedIn("abbott_101", plainShader("uRed, 0., 1.")),
      ...handedIn("baker_102", plainShader("0., uRed, 1.")),
      ...handedIn("chen_103", plainShader("doubled, 0., 1.")),
      ...handedIn("diaz_104", plainShader("doubled, 1., 1.")),
    });
    const files = ["--rubric", writeFile("rubric.toml", rubric), "--report", scratchPath("out")];
    glibview("check", download, "--size=64x64", ...files, ...options);
    await page.goto(urlOf(scratchPath("out/index.html")));
  }

  test("is reviewed by keyboard, and the next run keeps the saved file", async ({ page }) => {
    await openScores(page);
    const totals = page.locator(".who .total");
    await expect(students(page)).toHaveText(["chen", "diaz", "baker", "abbott"]);
    await expect(totals).toHaveText(["up to 15 / 15", "up to 15 / 15", "5 / 15", "15 / 15"]);
    await expect(page.locator(".criterion").first()).toContainText("red(half) is 1");

    await page.getByRole("button", { name: "Next to review" }).press("Enter");
    await page.keyboard.type("99\n");
    await expect(totals.first()).toHaveText("up to 15 / 15");
    await page.keyboard.press("Escape");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("7.5");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Twice <too> strong\n");
    await expect(page.getByLabel("Points for Follows uRed, for diaz")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(totals).toHaveText(["12.5 / 15", "15 / 15", "5 / 15", "15 / 15"]);
    await expect(page.locator("#side-by-side .total")).toHaveText(["15 / 15", "5 / 15", "12.5 / 15", "15 / 15"]);

    page.on("dialog", (dialog) => void dialog.accept());
    await page.reload();
    await expect(page.locator("#reviewing")).toContainText("Nothing to review; not saved");
    const [saved] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("ControlOrMeta+s")]);
    await saved.saveAs(scratchPath(`out/${saved.suggestedFilename()}`));

    await openScores(page);
    await expect(students(page)).toHaveText(["baker", "chen", "abbott", "diaz"]);
    await expect(totals).toHaveText(["5 / 15", "12.5 / 15", "15 / 15", "15 / 15"]);
    await expect(page.getByLabel("Comment on Follows uRed, for chen")).toHaveValue("Twice <too> strong");
    await expect(page.locator("#reviewing [role=status]")).toHaveText("Nothing to review");
  });

  test("fits a phone, filters the class's pictures, and has no serious fault of accessibility", async ({ page }) => {
    await openScores(page);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      expect(await seriousViolations(page)).toEqual([]);
    }
    await page.setViewportSize({ width: 390, height: 780 });
    expect(await clipped(page)).toBe(0);
    await page.getByRole("searchbox").fill("baker");
    await expect(page.locator("#side-by-side b:visible")).toHaveText(["baker"]);
    await expect(page.locator("#side-by-side img:visible")).toHaveJSProperty("naturalWidth", 16);
    await page.goto(urlOf(scratchPath("out/feedback/baker_102.html")));
    await expect(page.locator(".total")).toHaveText("5 / 15");
    expect(await seriousViolations(page)).toEqual([]);
  });
});
