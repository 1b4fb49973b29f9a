import * as canvas from "./support/canvas";
import { swatch } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

// The picture never shows `hidden`, so its colour can only be the swatch beside its value in the listing.
const shader = `uniform float uRed;
void main() {
    vec3 hidden = vec3(uRed, 1., 0.);
    gl_FragColor = vec4(0., 0., hidden.g, 1.);
}
`;

test("a pixel's values are listed, follow a slider, and lead to their line", async ({ page }) => {
  await user.startWith(page, { ...swatch, "swatch.frag": shader });
  await canvas.pressKey(page, "i");
  await canvas.dragAlong(page, await canvas.onPage(page, canvas.inPicture));
  await canvas.find(page, canvas.green, 6);
  await canvas.slideToEnd(page);
  const { y } = await canvas.find(page, canvas.yellow, 6);

  await page.mouse.dblclick((await canvas.onPage(page, { x: 120, y: 0 })).x, y);
  await expect(user.editor(page)).toBeFocused();
  await expect(page.locator(".cm-activeLine")).toContainText("vec3 hidden");
});
