// Measures the page against a bare WebGL page, and against any older pages, in one run.
// usage: tsx speed.ts PAGE [OLDER_PAGE...]     (./dev web-speed does this)
//
// The pointer drags the oval, whose picture is 900 × 700. A frame is counted when the sphere is drawn, on whichever
// thread draws it. The bare page has the same sphere and shaders, and draws only when the pointer has moved.

import { chromium, type Browser, type Page } from "@playwright/test";
import { readFileSync, statSync } from "node:fs";
import { launchOptions } from "./support/browser";
import { inRepository, urlOf } from "./support/files";

const viewport = { width: 900, height: 700 };
const rounds = Number(process.env.ROUNDS ?? 5);
const dragSeconds = Number(process.env.SECONDS_A_DRAG ?? 3);

const asEs = (file: string, names: Record<string, string>, declarations: string) =>
  Object.entries(names).reduce(
    (text, [old, now]) => text.replaceAll(old, now),
    readFileSync(inRepository(file), "utf8").replace(
      /#version.*/,
      `#version 300 es\nprecision highp float;\n${declarations}`,
    ),
  );

const vertexShader = asEs(
  "scenes/oval.vert",
  {
    gl_ModelViewProjectionMatrix: "projection * modelView",
    gl_ModelViewMatrix: "modelView",
    gl_NormalMatrix: "mat3(modelView)",
    gl_Normal: "vertex.xyz",
    gl_Vertex: "vertex",
    gl_MultiTexCoord0: "st",
    gl_Color: "vec3(1., .9, 0.)",
  },
  "layout(location = 0) in vec4 vertex; layout(location = 1) in vec2 st; uniform mat4 modelView, projection;",
);
const fragmentShader = asEs("scenes/oval.frag", { gl_FragColor: "fragColor" }, "out vec4 fragColor;");

/** Runs in the bare page. The sphere has 50 points each way, as `Sphere 1 50 50` has. */
const bareScript = `
const canvas = document.querySelector("canvas"), gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
const program = gl.createProgram();
for (const [stage, text] of [[gl.VERTEX_SHADER, ${JSON.stringify(vertexShader)}], [gl.FRAGMENT_SHADER, ${JSON.stringify(fragmentShader)}]]) {
  const shader = gl.createShader(stage);
  gl.shaderSource(shader, text), gl.compileShader(shader), gl.attachShader(program, shader);
}
gl.linkProgram(program), gl.useProgram(program);
if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
const vertices = [], indices = [];
for (let row = 0; row < 50; row++) for (let column = 0; column < 50; column++) {
  const s = column / 49, t = row / 49, ring = Math.sin(Math.PI * t), at = 50 * row + column;
  vertices.push(-ring * Math.sin(2 * Math.PI * s), -Math.cos(Math.PI * t), -ring * Math.cos(2 * Math.PI * s), s, t);
  if (row < 49 && column < 49) indices.push(at, at + 1, at + 51, at, at + 51, at + 50);
}
for (const [target, data] of [[gl.ARRAY_BUFFER, new Float32Array(vertices)], [gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices)]])
  gl.bindBuffer(target, gl.createBuffer()), gl.bufferData(target, data, gl.STATIC_DRAW);
for (const [place, size, offset] of [[0, 3, 0], [1, 2, 12]])
  gl.vertexAttribPointer(place, size, gl.FLOAT, false, 20, offset), gl.enableVertexAttribArray(place);
const uniform = (name) => gl.getUniformLocation(program, name), modelView = uniform("modelView");
gl.uniform1f(uniform("uAd"), 0.1), gl.uniform1f(uniform("uBd"), 0.1);
gl.uniformMatrix4fv(uniform("projection"), false, [7 / 9, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.0002, -1, 0, 0, -0.2, 0]);
gl.enable(gl.DEPTH_TEST), gl.clearColor(0.07, 0.106, 0.13, 1);
let angle = 0, isDue = false;
function draw() {
  const c = Math.cos(angle), s = Math.sin(angle);
  isDue = false;
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.uniformMatrix4fv(modelView, false, [c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 0, 0, -2, 1]);
  gl.drawElementsInstanced(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0, 1);
}
canvas.addEventListener("pointermove", ({ clientX }) => {
  angle = clientX / 180;
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
});
draw(), gl.finish();
document.documentElement.dataset.state = "drawn";`;

const barePage = `<body style="margin:0;overflow:hidden"><canvas width="900" height="700"></canvas><script>${bareScript}</script>`;

const countFrames = `{
  const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
  globalThis.spheres = 0;
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (mode, count, ...rest) {
    if (count > 10000) spheres++;
    draw.call(this, mode, count, ...rest);
  };
}`;

const noteFirstPicture = `new MutationObserver(() => {
  if (document.documentElement.dataset.state === "drawn") window.drawnAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });`;

/** The moves are made in the page, more often than frames come, so that the test's own link to it sets no limit. */
const drag = `new Promise((resolve) => {
  const target = document.querySelector("canvas"), start = performance.now();
  const send = (type, clientX, buttons) => target.dispatchEvent(
    new PointerEvent(type, { clientX, clientY: 350, buttons, bubbles: true, isPrimary: true, pointerType: "mouse" }));
  send("pointerdown", 450, 1);
  const timer = setInterval(() => {
    const seconds = (performance.now() - start) / 1000;
    send("pointermove", 450 + 300 * Math.sin(seconds), 1);
    if (seconds > ${dragSeconds}) clearInterval(timer), resolve(seconds);
  }, 8);
})`;

function onEveryThread(page: Page, script: string): Promise<number[]> {
  return Promise.all([
    page.evaluate<number>(script),
    ...page.workers().map((worker) => worker.evaluate<number>(script)),
  ]);
}

async function measure(browser: Browser, url: string) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(noteFirstPicture);
  await page.goto(url);
  await page.locator("html[data-state=drawn]").waitFor({ state: "attached", timeout: 120_000 });
  const startMs = await page.evaluate<number>("drawnAt");
  await onEveryThread(page, countFrames);
  const seconds = await page.evaluate<number>(drag);
  const framesPerSecond = (await onEveryThread(page, "spheres")).reduce((sum, count) => sum + count) / seconds;
  await page.close();
  return { startMs, framesPerSecond };
}

const median = (numbers: number[]) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1] ?? NaN;

async function main(paths: string[]): Promise<void> {
  const subjects = [
    { name: "a bare WebGL page", url: `data:text/html,${encodeURIComponent(barePage)}`, bytes: barePage.length },
    ...paths.map((path) => ({ name: path, url: `${urlOf(path)}#embed&example=oval`, bytes: statSync(path).size })),
  ].map((subject) => ({ ...subject, runs: [] as Awaited<ReturnType<typeof measure>>[] }));
  const browser = await chromium.launch(launchOptions);
  // The pages take turns, so that a change in the machine's load falls on all of them.
  for (let round = 0; round < rounds; round++)
    for (const { url, runs } of subjects) runs.push(await measure(browser, url));
  await browser.close();
  const bareRuns = subjects[0]?.runs ?? [];
  console.table(
    subjects.map(({ name, bytes, runs }) => ({
      page: name,
      "frames a second": median(runs.map((run) => run.framesPerSecond)).toFixed(1),
      "of bare": median(
        runs.map((run, round) => run.framesPerSecond / (bareRuns[round]?.framesPerSecond ?? NaN)),
      ).toFixed(2),
      "first picture, ms": median(runs.map((run) => run.startMs)).toFixed(0),
      bytes,
    })),
  );
}

void main(process.argv.slice(2));
