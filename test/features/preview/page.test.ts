import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../../scene/page/support.js";
import { succeed, tempFolder, trace } from "../../support/cli.js";
import { readPng } from "../../support/decode.js";
import {
  canvasBytes,
  cornerOf,
  enter,
  eventually,
  frameOf,
  openPreview,
  PLAYABLE,
  paste,
  playOn,
  save,
  showFrame,
  textOf,
  useBrowser,
} from "./tab.js";

useBrowser();

const MARKUP = "<img src=x onerror=\"document.title='run'\">";
const TUNABLE = `export default {
  description: ${JSON.stringify(MARKUP)},
  size: [96, 64],
  trails: 0.2,
  params: {
    speed: { default: 1, min: 0, max: 4, help: ${JSON.stringify(MARKUP)} },
    color: "#ff0000", round: false, words: "hi", offsets: [1, 2],
    side: { default: "top", choices: ["top", "bottom"] },
  },
  presets: { quick: { speed: 3 } },
  init: ({ random }) => ({ x: 10 * random() }),
  step(state, { params }) { state.x += params.speed; },
  draw(ctx, { x }, { params }) {
    ctx.fillStyle = params.color;
    ctx.roundRect(x, params.side === "top" ? 4 : 40, 16, 16, params.round ? 8 : 0);
    ctx.fill();
    ctx.fillText(params.words, ...params.offsets);
  },
}`;

test("the controls change the picture, and the copied command renders those very pixels", async () => {
  // Windows allows no angle brackets in a name.
  const name = process.platform === "win32" ? "my &lt;b&gt;scene.js" : "my <b>scene.js";
  const cwd = tempFolder({ [name]: TUNABLE });
  const { page } = await openPreview([name, "--set", "SPEED=2"], cwd);
  await showFrame(page, 10);
  expect(await page.inputValue("#param-speed")).toBe("2");
  expect([await page.textContent("#name"), await page.textContent("#description")]).toEqual([name, MARKUP]);
  expect(await page.textContent(".param p")).toBe(MARKUP);
  expect(await page.locator("img, h1 b").count()).toBe(0);

  await page.selectOption("#preset", "quick");
  await eventually(() => page.inputValue("#param-speed")).toBe("3");
  await page.getByRole("slider", { name: "speed" }).fill("80");
  await page.check("#param-round");
  await page.selectOption("#param-side", "bottom");
  const typed = {
    "param-color": "#00ff88",
    "param-words": "it's $HOME",
    "param-offsets": "4, 30",
    seed: "plum",
    size: "150x120",
    motionBlur: "3",
  };
  for (const [id, value] of Object.entries(typed)) await enter(page, id, value);
  await page.click("#forward");
  await page.keyboard.press("Shift+ArrowRight");
  await page.click("#back");
  await textOf(page, "frame").toBe("20");
  await page.getByText("This frame").click();
  await textOf(page, "command").toMatch(/--set speed=1\.\d\d? .*--motion-blur 3 --frame 20$/);
  await page.click("#copy");
  await paste(`${await page.evaluate(() => navigator.clipboard.readText())} -o still.png`, cwd);
  const rendered = readPng(join(cwd, "still.png"));
  expect([rendered.width, rendered.height]).toEqual([150, 120]);
  await eventually(async () => (await canvasBytes(page)) === rendered.data.join()).toBe(true);

  // The keys still work after a click on a tab, and a slider tells its value.
  await page.getByText("GIF").click();
  await page.keyboard.press("ArrowRight");
  await textOf(page, "frame").toBe("21");
  expect(await page.textContent("#command")).toMatch(/--format gif$/);
  expect(await page.getByRole("slider", { name: "speed" }).getAttribute("aria-valuetext")).toBe(
    await page.inputValue("#param-speed"),
  );
  expect(await page.getAttribute("#scrubber", "aria-valuetext")).toBe("Frame 21 of 299");

  await page.click("#reset");
  await textOf(page, "command").not.toContain("--set");
  await page.keyboard.press("Space");
  await playOn(page, 3);
});

test("a save reloads at the same frame, and errors show their place until they are fixed", async () => {
  const scene = (step = "", params = "{ gone: 1 }") =>
    `import { color } from "./lib/color.js";\nexport default { size: [16, 16], params: ${params},\n` +
    `step(_, { tick }) { ${step} },\ndraw(ctx) { ctx.fillStyle = color; ctx.fillRect(0, 0, 16, 16); } };`;
  const cwd = tempFolder({ "scene.js": scene(), "lib/color.js": `export const color = "#f00";` });
  const { page } = await openPreview(["scene.js", "--set", "gone=2", "--time-limit", "2"], cwd);
  await showFrame(page, 40);
  await cornerOf(page).toBe("255,0,0");
  save(cwd, "lib/color.js", `export const color = "#0f0";`);
  await cornerOf(page).toBe("0,255,0");

  save(cwd, "scene.js", scene("const = 1"));
  await textOf(page, "fault-message").toMatch(/^scene\.js:3:\d+: /);
  expect(await page.textContent("#last")).toBe("299");
  save(cwd, "scene.js", scene(`if (tick === 25) throw new Error(${JSON.stringify(MARKUP)})`));
  await textOf(page, "fault-message").toMatch(/^scene\.js:3:\d+, in step 25: <img/);
  expect(await page.locator("img").count()).toBe(0);
  save(cwd, "scene.js", scene("for (;;);"));
  await page.waitForSelector("#waiting");
  await textOf(page, "fault-message").toContain("time limit of 2 s in step 0");

  // Mended by a file that did not exist before, and without the parameter that was set.
  save(cwd, "scene.js", scene("", "{}").replace("color.js", "blue.js"));
  await textOf(page, "fault-message").toContain("blue.js");
  save(cwd, "lib/blue.js", `export const color = "#00f";`);
  await cornerOf(page).toBe("0,0,255");
  expect([await page.isVisible("#fault"), await frameOf(page)]).toEqual([false, 40]);
  expect(await page.textContent("#command")).toBe("motionsim render ./scene.js");
  expect(await page.textContent("#absent")).toContain("gone = 2");

  save(cwd, "scene.js", scene());
  await textOf(page, "command").toBe("motionsim render ./scene.js --set gone=2");
  expect(await page.inputValue("#param-gone")).toBe("2");
});

test("a recording replays to the state that was played live, at any size", async () => {
  const cwd = tempFolder({ "toy.js": PLAYABLE, "toy-play-1.yaml": "an earlier play" });
  // A letterbox, so that the pointer has to be mapped to the stage.
  const { page } = await openPreview(["toy.js", "--size", "100x100", "--seed", "4"], cwd);
  await showFrame(page, 0);
  const box = await page.locator("#picture").boundingBox();
  const moveTo = (x, y) => page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 5 });
  await page.click("#record");
  await page.keyboard.down("ArrowUp");
  await moveTo(0.1, 0.3);
  await page.mouse.down();
  await playOn(page, 4);
  await moveTo(0.75, 0.375);
  await page.mouse.up();
  await page.keyboard.press("Space");
  await page.keyboard.up("ArrowUp");
  await playOn(page, 4);
  // Paused but still live, this is the state that the play itself led to.
  await page.locator("#play").dispatchEvent("click");
  await textOf(page, "hash").toMatch(/\w{16}/);
  const [frame, hash] = [await frameOf(page), await page.textContent("#hash")];
  await page.keyboard.press("Escape");
  await textOf(page, "command").toBe(
    `motionsim render ./toy.js --seed 4 --input ./toy-play-2.yaml --size 100x100 --frames ${frame + 1}`,
  );
  expect(readFileSync(join(cwd, "toy-play-1.yaml"), "utf8")).toBe("an earlier play");
  expect(readFileSync(join(cwd, "toy-play-2.yaml"), "utf8")).toMatch(
    /^version: 1\nevents:\n {2}- \{ at: 0, pointer: \[100, 50\] \}/m,
  );

  const flags = ["toy.js", "--seed", 4, "--input", "toy-play-2.yaml", "--start", frame, "--frames", 1];
  const [line] = await trace([...flags, "--size", "720p"], { cwd });
  expect(line.hash).toBe(hash);
  expect(line.state).toMatchObject({ hasInput: true, x: expect.closeTo(150, 0), y: expect.closeTo(25, 0) });
  expect(Math.min(line.state.up, line.state.down)).toBeGreaterThan(2);
  expect(line.state.space).toBeGreaterThan(0);
  await paste(`${await page.textContent("#command")} -o frames/`, cwd);
  const last = readPng(join(cwd, `frames/frame-${`${frame}`.padStart(6, "0")}.png`));
  expect((await canvasBytes(page)) === last.data.join()).toBe(true);
});

test("a play of a built-in scene can be scrubbed, and saved afterwards", async () => {
  const cwd = tempFolder();
  const { page } = await openPreview(["snow", "--scale", "0.2"], cwd);
  await showFrame(page, 5);
  const ownHash = await page.textContent("#hash");
  await page.click("#picture", { position: { x: 5, y: 5 } });
  await playOn(page, 12);
  await page.keyboard.press("Escape");
  await showFrame(page, 5);
  const hash = await page.textContent("#hash");
  expect(hash).not.toBe(ownHash);
  await page.click("#save");
  await eventually(() => page.inputValue("#input")).toBe("./snow-play-1.yaml");
  const { stdout } = await succeed(["trace", "snow", "--input", "snow-play-1.yaml", "--start", 5, "--frames", 1], {
    cwd,
  });
  expect(JSON.parse(stdout).hash).toBe(hash);
  await page.selectOption("#input", "");
  await textOf(page, "hash").toBe(ownHash);
  expect(await page.textContent("#command")).toBe("motionsim render snow --scale 0.2");
});

test("a p5 sketch has controls for its variables, and shows the pixels of a still", async () => {
  const sketch = `let side = 4;
    function setup() { createCanvas(48, 32); background(0); }
    function draw() { square(random(48), random(32), side); }`;
  const cwd = project({ "dots/sketch.js": sketch });
  const { page } = await openPreview(["./dots"], cwd);
  await showFrame(page, 10);
  await enter(page, "param-side", "9");
  await succeed(["still", "./dots", "--frame", 10, "--set", "side=9", "-o", "still.png"], { cwd });
  await eventually(() => canvasBytes(page)).toBe(readPng(join(cwd, "still.png")).data.join());
});
