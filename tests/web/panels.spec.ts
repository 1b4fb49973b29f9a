import { PNG } from "pngjs";
import * as canvas from "./support/canvas";
import { pageUrl, swatch } from "./support/files";
import { choose, inspector, numberField, slider } from "./support/panels";
import { expect, test } from "./support/test";
import * as user from "./support/user";

test("a slider has its name and value, follows the keys, and saves a value that was typed without Enter", async ({
  page,
}) => {
  await user.startWith(page, swatch);
  const red = slider(page, "uRed");
  await red.press("ArrowRight");
  await expect(red).toHaveAttribute("aria-valuenow", "0.01");
  await red.press("End");
  await canvas.expectColour(page, canvas.magenta);
  await user.press(page, "Reset uRed");
  await expect(red).toBeFocused();
  await canvas.expectColour(page, canvas.blue);

  await numberField(page, "uRed").fill("9");
  await page.keyboard.press("Escape");
  await expect(numberField(page, "uRed")).toHaveValue("0");
  await numberField(page, "uRed").fill("0.75");
  await choose(page, "Save to file");
  await expect(user.editor(page)).toContainText(/uRed <0 0?\.75 1>/);
});

test("colours, checkboxes, vectors and presets set their uniforms, and the picker leaves the picture in sight", async ({
  page,
}) => {
  await user.startWith(page, {
    ...swatch,
    "swatch.glib": swatch["swatch.glib"].replace("uRed <0 0 1>", "uColor {0 0 1 1} uIsGreen <false> uMore [0 0 0]"),
    "swatch.frag": `uniform vec4 uColor;\nuniform bool uIsGreen;\nuniform vec3 uMore;
void main() { gl_FragColor = uColor + vec4(uMore, 0.) + vec4(0., uIsGreen, 0., 0.); }\n`,
  });
  await page.getByRole("button", { name: "uColor #0000ff" }).click();
  const [picture, hue] = [await canvas.boxOf(canvas.picture(page)), await canvas.boxOf(slider(page, "uColor hue"))];
  expect(hue.x).toBeGreaterThan(picture.x + picture.width);
  await slider(page, "uColor hue").fill("300");
  await canvas.expectColour(page, canvas.magenta);
  await page.getByRole("textbox", { name: "uColor in hexadecimal" }).fill("#ff0000");
  await page.getByRole("checkbox", { name: "uIsGreen" }).check();
  await canvas.expectColour(page, canvas.yellow);

  await user.press(page, "Save a preset");
  await user.answer(page, "Sunny");
  await expect(user.editor(page)).toContainText('Preset "Sunny"');
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await numberField(page, "uMore 3").fill("1");
  await page.keyboard.press("Enter");
  await canvas.expectColour(page, [255, 255, 255]);
  await user.press(page, "Sunny");
  await canvas.expectColour(page, canvas.yellow);
});

test("the keyboard turns the scene, the View tab shows by how much, and the clock stops where it is put", async ({
  page,
}) => {
  await user.visit(page, `${pageUrl}#example=oval-keytimes`);
  await user.press(page, "Pause");
  await slider(page, "Time").press("Home");
  await expect(slider(page, "Time")).toHaveAttribute("aria-valuetext", "0.00 s, Timer 0.000");
  await user.tab(page, "View").click();
  await canvas.pressKey(page, "Shift+ArrowRight");
  await expect(numberField(page, "Turn, in degrees about y")).toHaveValue(/^[45]\.\d$/);
  const solid = await canvas.look(page);
  await page.getByRole("checkbox", { name: "Wireframe" }).check();
  await canvas.expectChange(canvas.picture(page), solid);
  await user.tab(page, "Pipeline").click();
  await expect(page.getByRole("rowheader")).toContainText(["Sphere"]);
});

test("the Textures tab shows a picture the right way up, and a render target, which can be inspected", async ({
  page,
}) => {
  const flag = new PNG({ width: 1, height: 8 });
  for (let row = 0; row < 8; row++) flag.data.set([...(row < 4 ? canvas.yellow : canvas.green), 255], 4 * row);
  await user.startWith(page, {
    ...swatch,
    "flag.png": PNG.sync.write(flag),
    "swatch.glib": `Texture2D 5 flag.png\nTexture2D 6 16 16\nRenderToTexture 6\n${swatch["swatch.glib"]}RenderToTexture\nQuadXY 0 1\n`,
  });
  await user.tab(page, "Textures").click();
  const colourOf = (name: string, down: number) => async () => {
    const thumbnail = page.getByRole("img", { name });
    await thumbnail.scrollIntoViewIfNeeded();
    return canvas.colourAt(await canvas.lookAt(thumbnail), 0.5, down);
  };
  await expect.poll(colourOf("Unit 5: flag.png", 0.25)).toEqual(canvas.yellow);
  await expect.poll(colourOf("Unit 5: flag.png", 0.75)).toEqual(canvas.green);
  await expect.poll(colourOf("Unit 6", 0.5)).toEqual(canvas.blue);

  await user.press(page, "Inspect Unit 6");
  await canvas.pressKey(page, "Enter");
  await expect(numberField(page, "Pixel x")).toHaveValue("8");
  await expect(inspector(page)).toContainText("(0, 0, 1, 1)");
  await user.expectState(page, "drawn");
});
