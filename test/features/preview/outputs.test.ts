import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeWav } from "../../../src/encode/wav.js";
import { root, succeed, tempFolder, trace } from "../../support/cli.js";
import { readPng } from "../../support/decode.js";
import {
  canvasBytes,
  enter,
  eventually,
  openPreview,
  PLAYABLE,
  paste,
  pausedAt,
  playLive,
  playOn,
  save,
  showFrame,
  textOf,
  useBrowser,
} from "./tab.js";

useBrowser();

/** Presses Render, and gives the file that was written. */
async function render(page, kind, cwd, name) {
  await page.getByText(kind, { exact: true }).click();
  await page.click("#render");
  await textOf(page, "render-status").toContain(`Wrote out/${name}`);
  return join(cwd, "out", name);
}

async function moveTo(page, x, y) {
  const box = await page.locator("#picture").boundingBox();
  await page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 2 });
}

const SLIDER = `export default {
  size: [96, 64], duration: 1, params: { pace: 1 },
  init: ({ random }) => ({ x: 9 * random(), trail: Array.from({ length: 70 }, (_, i) => ({ i })), note: "<b>" }),
  step(state, { params, tick }) { state.x += params.pace; while (tick === 290); },
  draw(ctx, { x }) { ctx.fillStyle = "red"; ctx.fillRect(x, 20, 9, 9); },
}`;
const DIRECTIONS = `
- { at: 0.2, set: { pace: 3 }, over: 0.2 }
- { at: 0.3, speed: 0.5 }
- { at: 0.1, view: [0, 8, 60, 40], over: 0.5 }
- { at: 0, caption: Go, for: 0.1 }`;

test("a directed clip is the same in the picture, the command and the file that Render writes", async () => {
  const cwd = tempFolder({ "slider.js": SLIDER, "direct.yaml": DIRECTIONS, "out/slider-1.png": "mine" });
  const flags = ["--input", "direct.yaml", "--speed", "2", "--hold", "0.5s", "--fit", "cover", "--size", "200x160"];
  const { page } = await openPreview(["slider.js", ...flags, "--vary", "pace=1,2", "--seeds", "2"], cwd);
  await showFrame(page, 44);
  await enter(page, "caption", "it's <b> & more");
  await enter(page, "speed", "1.5");
  await eventually(() => page.url()).toContain("speed=1.5");
  await page.reload();
  await pausedAt(page, 44);
  expect([await page.inputValue("#caption"), await page.inputValue("#vary")]).toEqual(["it's <b> & more", "pace=1,2"]);

  const still = await render(page, "This frame", cwd, "slider-2.png");
  expect((await canvasBytes(page)) === readPng(still).data.join()).toBe(true);
  expect(readFileSync(join(cwd, "out/slider-1.png"), "utf8")).toBe("mine");
  const gif = await render(page, "GIF", cwd, "slider-1.gif");
  await paste(`${await page.textContent("#command")} -o pasted.gif`, cwd);
  expect(readFileSync(gif).equals(readFileSync(join(cwd, "pasted.gif")))).toBe(true);
});

test("the state of the paused frame unfolds, a dragged rectangle becomes the view, and a render can be cancelled", async () => {
  const cwd = tempFolder({ "slider.js": SLIDER });
  const { page } = await openPreview(["slider.js", "--time-limit", "1h"], cwd);
  await showFrame(page, 7);
  const [first, second] = await trace(["slider.js", "--start", 7, "--frames", 2], { cwd });
  const lines = () => eventually(() => page.locator("#state > *").allTextContents());
  await page.click("#state-section summary");
  await lines().toEqual([`x${first.state.x}`, "trail(70) [{…}, {…}, {…}, {…}, …]", 'note"<b>"']);
  await page.getByRole("button", { name: /^trail/ }).click();
  await page.getByRole("button", { name: "20 more" }).click();
  await page.keyboard.press("ArrowRight");
  await lines().toEqual(expect.arrayContaining([`x${second.state.x}`, "69{ i: 69 }"]));

  await page.click("#directing summary");
  await page.click("#pick-view");
  await moveTo(page, 0.75, 0.5);
  await page.mouse.down();
  await moveTo(page, 0.25, 0.25);
  await page.mouse.up();
  await textOf(page, "command").toBe("motionsim render ./slider.js --view 24,16,48,16");
  await textOf(page, "pixels").toBe("48 × 16");

  // The scene hangs near this length's end, so by then some chunks are finished, of which none may stay.
  await enter(page, "duration", "10s");
  await page.click("#render");
  await textOf(page, "render-status").toMatch(/^Rendering out\/slider-1.mp4: 2\d\d of 300$/);
  await eventually(() => readdirSync(join(cwd, "out"), { recursive: true }).join()).toMatch(/part-\d+[\\/]/);
  await page.click("#cancel");
  await textOf(page, "render-status").toContain("Cancelled");
  expect(readdirSync(join(cwd, "out"))).toEqual([]);

  // Nor does a step that never ends hold up the next wish.
  await page.keyboard.press("End");
  await page.waitForSelector("#waiting");
  await page.keyboard.press("Home");
  await pausedAt(page, 0);
});

test("a play reaches every panel of a zoomed grid, and keeps the script's directions", async () => {
  const cwd = tempFolder({
    "toy.js": PLAYABLE,
    "direct.yaml": "[{ at: 0, view: [100, 50, 100, 50] }, { at: 0.05, speed: 3 }]",
  });
  const { page } = await openPreview(["toy.js", "--input", "direct.yaml", "--seeds", "2", "--speed", "0.5"], cwd);
  await showFrame(page, 0);
  await page.click("#record");
  await moveTo(page, 0.7, 0.7);
  await page.keyboard.down("ArrowUp");
  await playLive(page, 8);
  await page.locator("#play").dispatchEvent("click");
  await textOf(page, "hash").toMatch(/\w{16}/);
  const [live, hash] = [await canvasBytes(page), await page.textContent("#hash")];
  await page.keyboard.press("Escape");
  await textOf(page, "command").toContain("--input ./toy-play-1.yaml");
  const script = readFileSync(join(cwd, "toy-play-1.yaml"), "utf8");
  expect(script).toContain("view: [100, 50, 100, 50]");
  const [x, y] = [...script.matchAll(/pointer: \[([\d.]+), ([\d.]+)\]/g)].at(-1).slice(1).map(Number);
  expect([x > 105 && x < 195, y > 52 && y < 98]).toEqual([true, true]);
  expect(live === readPng(await render(page, "This frame", cwd, "toy-1.png")).data.join()).toBe(true);
  // By now the page shows the saved file.
  expect(await page.textContent("#hash")).toBe(hash);
});

const SKETCH = `let size = 10;
function setup() { createCanvas(windowWidth, windowHeight); background(PAPER); noStroke(); }
function draw() { fill(keyIsPressed ? "yellow" : "white"); circle(mouseX + frameCount, mouseY, size); }`;

test("a p5 page has sliders, takes the pointer and keys, goes back, and reloads with any of its files", async () => {
  const cwd = tempFolder({
    "dots/index.html": ["p5.js", "paper.js", "sketch.js"].map((file) => `<script src="${file}"></script>`).join(""),
    "dots/p5.js": readFileSync(join(root, "node_modules/p5-v1/lib/p5.min.js")),
    "dots/paper.js": `const PAPER = "#" + "00f";`,
    "dots/sketch.js": SKETCH,
  });
  const { page } = await openPreview(["./dots", "--window", "80x60"], cwd);
  await showFrame(page, 0);
  expect(await page.textContent("#name")).toBe("dots");
  await page.getByRole("slider", { name: "size" }).fill("100");
  await textOf(page, "command").toContain("--set size=15");
  await moveTo(page, 0.25, 0.5);
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.down("a");
  await playLive(page, 12);
  await page.keyboard.press("Escape");
  await showFrame(page, 10);
  expect(await canvasBytes(page)).toContain("255,255,0,255");
  // The play is not saved, and is rendered all the same.
  const still = readPng(await render(page, "This frame", cwd, "dots-1.png"));
  expect([still.width, (await canvasBytes(page)) === still.data.join()]).toEqual([80, true]);
  await page.getByText("GIF").click();
  expect(await page.textContent("#command")).toMatch(/--window 80x60 --duration [\d.]+s --format gif$/);

  save(cwd, "dots/paper.js", `const PAPER = "#" + "0f0";`);
  await eventually(() => canvasBytes(page)).toMatch(/,0,255,0,255$/);
});

const CHIME = `import { synth } from "motionsim";
const ding = synth.tone({ frequency: 440, seconds: 0.8 });
export default { size: [8, 8], duration: 60, step(_, { tick, cue }) { if (tick % 9 === 0) cue(ding, { gain: 0.1, pan: -0.5 }); }, draw() {} }`;

/** Runs in the page: keeps the left channel of each piece of sound that is started, and when. */
function overhear() {
  globalThis.pieces = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    globalThis.pieces.push(this.buffer.getChannelData(0));
    start.call(this, when);
  };
}

test("what plays is the soundtrack of a render, music included, until it is muted", async () => {
  const cwd = tempFolder({ "chime.js": CHIME });
  writeWav(join(cwd, "hum.wav"), 48_000, [new Float32Array(96_000).fill(0.25)]);
  const { page } = await openPreview(["chime.js", "--audio", "hum.wav"], cwd, overhear);
  await showFrame(page, 1);
  const answers = [];
  page.on("response", (response) => response.url().endsWith("/frame") && answers.push(response.body()));
  await page.click("#play");
  await playOn(page, 30);
  await page.keyboard.press("m");
  expect(await page.getAttribute("#sound", "aria-pressed")).toBe("false");
  await playOn(page, 3);
  const count = await page.evaluate(() => globalThis.pieces.length);
  await playOn(page, 10);
  await page.click("#play");
  expect(await page.evaluate(() => globalThis.pieces.length)).toBe(count);

  // Each piece is laid where its frame said that it starts, which no stall of this machine changes.
  const infos = (await Promise.all(answers)).map((body) => /\{"width.*$/.exec(body.toString("latin1"))?.[0] ?? "{}");
  const starts = infos.flatMap((info) => JSON.parse(info).sound?.starts ?? []);
  const [from, length] = [starts[0] + 9600, 4800];
  const heard = await page.evaluate(
    ([starts, from, length]) => {
      const sampleAt = (at) => globalThis.pieces.reduce((sum, piece, i) => sum + (piece[at - starts[i]] ?? 0), 0);
      return Array.from({ length }, (_, i) => sampleAt(from + 5 * i));
    },
    [starts, from, length],
  );
  await succeed(["render", "chime.js", "--audio", "hum.wav", "--duration", "9", "-o", "chime.wav"], { cwd });
  const wav = readFileSync(join(cwd, "chime.wav"));
  const errors = heard.map((sample, i) => Math.abs(sample - wav.readInt16LE(44 + 4 * (from + 5 * i)) / 32_767));
  expect(Math.max(...errors)).toBeLessThan(1e-4);
  expect(Math.max(...heard) - Math.min(...heard)).toBeGreaterThan(0.01);
});
