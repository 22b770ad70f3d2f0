import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { still } from "motionsim";
import { expect, test } from "vitest";
import { codeBlocks } from "../../docs/code-blocks.js";
import { root, succeed } from "../../support/cli.js";
import { decodeFrames, pixelAt, psnr, readPng } from "../../support/decode.js";
import { canvasPage, outline, P5_1, P5_2, project, startPage } from "./support.js";

test("top-level literals and controls with an id are parameters", async () => {
  const controls = `<input id="speed" type="range" max="9" value="2" oninput="heard.push(this.value)"><input id="trail" type="checkbox">
    <select id="mode"><option>calm<option value="w">wild</select><input id="go" type="button">`;
  const code = `const count = 5, tint = ["red", "blue"]; let gravity = -0.5, label = "a"
    var area = count * 2, heard = [], first = speed.value;
    function inner() { let hidden = 1; }
    var read = () => [area, [...tint], gravity, first, trail.checked, mode.value, [...heard]];`;
  const path = join(project({ "a.html": canvasPage(code, controls) }), "a.html");
  const { params } = await outline(path);
  expect(params).toMatchObject({
    gravity: { default: -0.5 },
    speed: { default: 2, min: 0, max: 9, integer: true },
    mode: { default: "calm", choices: ["calm", "w"] },
  });
  expect(Object.keys(params)).toEqual(["count", "tint", "gravity", "label", "speed", "trail", "mode"]);

  const set = { count: "7", tint: "green", gravity: "3", speed: "8", trail: "on", mode: "w" };
  const { simulation, global } = await startPage(path, { set, input: [{ at: 0.05, set: { gravity: 4, speed: 1 } }] });
  expect(structuredClone(global.read())).toEqual([14, ["green"], 3, "8", true, "w", ["8"]]);
  simulation.advanceTo(9);
  expect(structuredClone(global.read())).toEqual([14, ["green"], 4, "8", true, "w", ["8", "1"]]);
});

test("the state hash is that of the drawing: it follows the seed, and not the output's size", async () => {
  const code =
    "(function frame() { ctx.fillRect(Math.random() * 60, 1.1 ** performance.now(), 3, 3); requestAnimationFrame(frame); })()";
  const folder = project({ "index.html": canvasPage(code) });
  const hashOf = async (spec) => {
    const { simulation } = await startPage(folder, spec);
    simulation.advanceTo(5);
    return simulation.hash();
  };
  const usual = await hashOf({});
  expect(await hashOf({ width: 180, height: 120 })).toBe(usual);
  expect(await hashOf({ seed: "2" })).not.toBe(usual);
});

test("atan2 has a browser's last bit left of the y axis, and the standard's special values", async () => {
  const { global } = await startPage(project({ "index.html": canvasPage("") }));
  // Mirrored in Math.PI, it would end in 5387.
  expect(global.Math.atan2(3, -1)).toBe(1.892546881191539);
  const special = [0, -0, 1, -1, 1e-300, -1e-300, -1e300, Infinity, -Infinity, NaN];
  for (const y of special)
    for (const x of special) expect(global.Math.atan2(y, x), `${y}, ${x}`).toBe(Math.atan2(y, x));
});

test.each([
  [1, P5_1],
  [2, P5_2],
])("p5 %i runs its named filters without WebGL, on the canvas and on a layer", async (_, p5) => {
  const sketch = `function setup() {
    createCanvas(60, 40); background(0, 55, 255); filter(INVERT);
    const layer = createGraphics(30, 40);
    layer.background(0); layer.noStroke(); layer.rect(15, 0, 15, 40); layer.filter(BLUR);
    image(layer, 0, 0);
  }`;
  const cwd = project({ "index.html": `${p5}<script>${sketch}</script>` });
  expect((await succeed(["still", "./index.html", "-o", "a.png"], { cwd })).stderr).toContain("without WebGL");
  const picture = readPng(join(cwd, "a.png"));
  expect(pixelAt(picture, 45, 20)).toEqual([255, 200, 0, 255]);
  // These lie within the shader's default blur of the edge.
  const [dark, light] = [11, 18].map((x) => pixelAt(picture, x, 20)[0]);
  expect([dark > 10 && dark < 100, light > 155 && light < 245]).toEqual([true, true]);
});

test.each(["window.Worker", "typeof Worker !== 'undefined'", "'Worker' in window"])(
  "a page that tests %s finds no workers, with a note",
  async (check) => {
    const { simulation, global } = await startPage(project({ "index.html": canvasPage(`found = !!(${check})`) }));
    expect([global.found, simulation.notices]).toEqual([false, [expect.stringContaining("asks for Worker")]]);
  },
);

test("sound is silent, with a note, and its measurements are zero", async () => {
  const sketch = `let song, fft;
    function preload() { song = loadSound("song.mp3"); }
    class Beep extends AudioContext { twice() { return 2; } }
    function setup() {
      createCanvas(30, 20);
      song.loop();
      new p5.Oscillator("sine").freq(midiToFreq(69));
      const audio = new Beep();
      audio.createOscillator().connect(audio.createGain()).gain.setValueAtTime(1, audio.currentTime);
      new Audio("song.mp3").play();
      window.heard = [song.isPlaying(), new p5.FFT(0.8, 16).analyze().join(""), new p5.Amplitude().getLevel(), audio.twice()];
    }`;
  const { simulation, global } = await startPage(project({ "sketch.js": sketch }));
  expect([...global.heard]).toEqual([true, "0".repeat(16), 0, 2]);
  expect(simulation.notices).toEqual([expect.stringContaining("silent")]);
});

test("a page's own fonts are used, from a style sheet or from a script", async () => {
  const code = `document.fonts.add(new FontFace("'Quoted Face'", "url(own.ttf)"));
    var widthIn = (family) => { ctx.font = "100px " + family; return Math.round(ctx.measureText("i").width); };`;
  const styles = '<style>@font-face { font-family: "Own Face"; src: url(own.eot), url(own.ttf) }</style>';
  const font = readFileSync(join(root, "fonts/JetBrainsMono-Regular.ttf"));
  const { global } = await startPage(project({ "index.html": canvasPage(code, styles), "own.ttf": font }));
  expect(["Own Face", `"'Quoted Face'"`, "Quoted Face", "Other"].map(global.widthIn)).toEqual([60, 60, 60, 24]);
});

test("frame 0 waits for a setup that takes time", async () => {
  const sketch = "async function setup() { await new Promise((done) => setTimeout(done, 500)); createCanvas(33, 22); }";
  expect((await outline(project({ "sketch.js": sketch }))).source.page.defaults.stage.size).toEqual([33, 22]);
});

test("the largest canvas is rendered over its background, unless another is chosen or the output is transparent", async () => {
  const markup = `<style>body { background: #00f } .small { background: lime }</style>
    <canvas class="small" width="8" height="6"></canvas><canvas width="900" hidden></canvas>`;
  const code = "ctx.fillRect(0, 0, 5, 5); setTimeout(() => { document.body.style.background = 'red'; }, 100);";
  const folder = project({ "index.html": canvasPage(code, markup) });
  const look = async (options) => {
    const frame = await still(folder, options);
    return [frame.width, pixelAt(frame, 1, 1), pixelAt(frame, 7, 5)];
  };
  const [black, green] = [
    [0, 0, 0, 255],
    [0, 255, 0, 255],
  ];
  expect(await look({})).toEqual([60, black, [0, 0, 255, 255]]);
  expect(await look({ frame: 9 })).toEqual([60, black, [255, 0, 0, 255]]);
  expect(await look({ transparent: true })).toEqual([60, black, [0, 0, 0, 0]]);
  expect(await look({ canvas: ".small" })).toEqual([8, green, green]);
});

test("a sketch goes through the commands under its folder's name, and gives the frames of one run", async () => {
  const sketch =
    "function setup() { createCanvas(48, 32); background(0); }\nfunction draw() { circle(random(48), random(32), 6); }";
  const cwd = project({ "dots/sketch.js": sketch });
  const { stdout } = await succeed(["render", "dots/sketch.js", "--format", "gif", "--duration", "1s"], { cwd });
  expect(stdout).toContain("30 frames at 30 fps");
  expect(readdirSync(join(cwd, "out"))).toEqual(["dots.gif"]);
  await succeed(["still", "./dots", "--frame", 58, "-o", "last.png"], { cwd });
  expect(psnr([readPng(join(cwd, "last.png"))], decodeFrames(join(cwd, "out/dots.gif")).slice(-1))).toBeGreaterThan(35);
  await succeed(["reproduce", "out/dots.gif", "--scene", "./dots", "--check"], { cwd });
  await succeed(["verify", "./dots", "--frames", 6], { cwd });
});

test("the commands of the docs run on their sketch", async () => {
  const blocks = codeBlocks("docs/pages.md");
  const cwd = project({ "sketch.js": blocks.find(({ file }) => file === "sketch.js").code });
  const commands = blocks
    .find(({ tag }) => tag === "sh")
    .code.trim()
    .split("\n");
  const results = [];
  for (const command of commands) results.push(await succeed(command.split(" ").slice(2), { cwd }));
  expect(decodeFrames(join(cwd, "sketch.gif"))).toHaveLength(30);
  expect(results.at(-1).stdout).toMatch(/count +40/);
});
