import * as canvas from "./support/canvas";
import { swatch } from "./support/files";
import { test } from "./support/test";
import * as user from "./support/user";

// The picture never shows `color`, so that can only be the swatch beside its value in the listing.
const shader = `uniform float uRed;
void main() {
    vec3 color = vec3(uRed, 1., 0.);
    gl_FragColor = vec4(0., 0., color.g, 1.);
}
`;

test("a pixel's values are listed, and follow a slider", async ({ page }) => {
  await user.startWith(page, { ...swatch, "swatch.frag": shader });
  await canvas.pressKey(page, "i");
  await canvas.dragAlong(page, await canvas.onPage(page, canvas.inPicture));
  await canvas.find(page, canvas.green, 6);
  await canvas.slideToEnd(page);
  await canvas.find(page, canvas.yellow, 6);
  await canvas.expectColour(page, canvas.blue);
});
