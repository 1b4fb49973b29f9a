import * as canvas from "./support/canvas";
import { writeFile, type Files } from "./support/files";
import { expect, test } from "./support/test";
import * as user from "./support/user";

const pair = {
  "toon.vert": "void main() { gl_Position = vec4(gl_Vertex.xy, 0., 1.); }\n",
  "toon.frag": "uniform float uAlpha;\nvoid main() { gl_FragColor = vec4(0., uAlpha, 0., 1.); }\n",
};

test("shaders without a scene are drawn with guessed values, and saved as one", async ({ page }) => {
  await user.startWith(page, pair);
  await canvas.expectColour(page, canvas.green);
  await user.press(page, "Save as scene");
  await expect(user.tab(page, "toon.glib")).toBeVisible();
  await canvas.expectColour(page, canvas.green);
  expect(String((await user.downloadedFiles(page))["toon.glib"])).toContain("uAlpha <0 1 1>");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(user.tab(page, "toon.glib")).toHaveCount(0);
  await user.expectDrawn(page);
});

test("a Shadertoy shader is drawn", async ({ page }) => {
  const shader = "void mainImage(out vec4 c, vec2 p) { c = vec4(iResolution.z, 0., iTime >= 0., 0.); }";
  await user.startWith(page, { "toy.frag": shader });
  await canvas.expectColour(page, canvas.magenta);
});

const corners = [0, 0, 0, 4, 0, 0, 0, 4, 0];
const floats = Buffer.from(new Float32Array(corners).buffer);
const models: Files = {
  "m.ply":
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
    `element face 1\nproperty list uchar int vertex_indices\nend_header\n${corners.join(" ")}\n3 0 1 2\n`,
  "m.stl": Buffer.concat([Buffer.alloc(80), Buffer.from([1, 0, 0, 0]), Buffer.alloc(12), floats, Buffer.alloc(2)]),
  "m.gltf": JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: `data:application/octet-stream;base64,${floats.toString("base64")}`, byteLength: 36 }],
  }),
};

for (const [name, content] of Object.entries(models)) {
  test(`a dropped ${name} takes the sphere's place, and keeps it after a reload`, async ({ page }) => {
    // The triangle is flat, and the sphere's near side is not.
    await user.startWith(page, {
      "toon.vert": `varying float z;\nvoid main() { z = gl_Vertex.z; gl_Position = vec4(mat2(2.) * gl_Vertex.xy + 1., 0., 1.); }`,
      "toon.frag": "varying float z;\nvoid main() { gl_FragColor = vec4(0., z == 0., z != 0., 1.); }",
    });
    await user.drop(page, writeFile(name, content));
    await canvas.expectColour(page, canvas.green);
    await user.expectKeeping(page, "kept");
    await page.reload();
    await user.expectDrawn(page);
    await canvas.expectColour(page, canvas.green);
  });
}

const cyanPictures: Files = {
  "a.tga": Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 255, 0]),
  "a.gif": Buffer.from("47494638396101000100800000" + "00ffff000000" + "2c00000000010001000002024401003b", "hex"),
  "a.hdr": Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x00\x80\x80\x81", "latin1"),
};

test("TGA, GIF and Radiance pictures are read", async ({ page }) => {
  await user.startWith(page, {
    ...cyanPictures,
    "a.glib":
      "Texture2D 5 a.tga\nTexture2D 6 a.gif\nTexture2D 7 a.hdr\nFragment a.frag\nProgram A a 5 b 6 c 7\nScreenQuad\n",
    "a.frag":
      "uniform sampler2D a, b, c;\n" +
      "void main() { vec2 st = vec2(.5); gl_FragColor = texture2D(a, st) * texture2D(b, st) * texture2D(c, st); }",
  });
  await canvas.expectColour(page, [0, 255, 255]);
});
