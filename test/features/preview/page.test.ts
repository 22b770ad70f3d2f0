import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../support/browser.js";
import { launcher, startProgram, succeed, tempFolder, trace } from "../../support/cli.js";
import { readPng } from "../../support/decode.js";
import { startPreview } from "./start-preview.js";

const browser = await launchBrowser();
afterAll(() => browser.close());

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 25 });

async function openPreview(args, cwd) {
  const { url } = await startPreview(args, { cwd, env: { npm_command: "" } });
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const textOf = (page, id) => eventually(() => page.textContent(`#${id}`));
const frameOf = async (page) => Number(await page.textContent("#frame"));

async function showFrame(page, frame) {
  await textOf(page, "pixels").toContain("×");
  await page.fill("#scrubber", `${frame}`);
  await eventually(async () => [await frameOf(page), await page.textContent("#hash")]).toEqual([
    frame,
    expect.stringMatching(/\w{16}/),
  ]);
}

async function playOn(page, frames) {
  const from = await frameOf(page);
  await eventually(() => frameOf(page)).toBeGreaterThan(from + frames);
}

const canvasBytes = (page) =>
  page.$eval("#picture", (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.join(),
  );
const cornerOf = (page) => eventually(async () => (await canvasBytes(page)).split(",", 3).join());

/** Runs the page's command through a shell, as someone who pastes it would. */
async function paste(command, cwd) {
  const script = `motionsim() { "$NODE" "$LAUNCHER" "$@"; }; ${command}`;
  const env = { NODE: process.execPath, LAUNCHER: launcher };
  const { code, stdout, stderr } = await startProgram("sh", ["-c", script], { cwd, env }).finished;
  expect(code, stderr).toBe(0);
  return stdout;
}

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
  const name = "my <b>scene.js";
  const cwd = tempFolder({ [name]: TUNABLE });
  const page = await openPreview([name, "--set", "SPEED=2"], cwd);
  await showFrame(page, 10);
  expect(await page.inputValue("#param-speed")).toBe("2");
  expect([await page.textContent("#name"), await page.textContent("#description")]).toEqual([name, MARKUP]);
  expect(await page.textContent(".param p")).toBe(MARKUP);
  expect(await page.locator("img, h1 b").count()).toBe(0);

  await page.selectOption("#preset", "quick");
  expect(await page.inputValue("#param-speed")).toBe("3");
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
  for (const [id, value] of Object.entries(typed)) {
    await page.fill(`#${id}`, value);
    await page.press(`#${id}`, "Enter");
  }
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

  await page.fill("#param-speed", "9");
  await page.press("#param-speed", "Enter");
  await textOf(page, "fault-message").toContain("from 0 to 4");
  await page.click("#reset");
  await page.waitForSelector("#fault", { state: "hidden" });
  expect(await page.textContent("#command")).not.toContain("--set");
  await page.keyboard.press("Space");
  await playOn(page, 3);
});

test("a save reloads at the same frame, and errors show their place until they are fixed", async () => {
  const scene = (step = "", params = "{ gone: 1 }") =>
    `import { color } from "./lib/color.js";\nexport default { size: [16, 16], params: ${params},\n` +
    `step(_, { tick }) { ${step} },\ndraw(ctx) { ctx.fillStyle = color; ctx.fillRect(0, 0, 16, 16); } };`;
  const cwd = tempFolder({ "scene.js": scene(), "lib/color.js": `export const color = "#f00";` });
  // As editors do: by way of another file.
  const save = (name, text) => {
    const draft = join(cwd, dirname(name), "draft");
    writeFileSync(draft, text);
    renameSync(draft, join(cwd, name));
  };
  const page = await openPreview(["scene.js", "--set", "gone=2", "--time-limit", "2"], cwd);
  await showFrame(page, 40);
  await cornerOf(page).toBe("255,0,0");
  save("lib/color.js", `export const color = "#0f0";`);
  await cornerOf(page).toBe("0,255,0");

  save("scene.js", scene("const = 1"));
  await textOf(page, "fault-message").toMatch(/^scene\.js:3:\d+: /);
  save("scene.js", scene(`if (tick === 25) throw new Error(${JSON.stringify(MARKUP)})`));
  await textOf(page, "fault-message").toMatch(/^scene\.js:3:\d+, in step 25: <img/);
  expect(await page.locator("img").count()).toBe(0);
  save("scene.js", scene("for (;;);"));
  await page.waitForSelector("#waiting");
  await textOf(page, "fault-message").toContain("time limit of 2 s in step 0");

  // Mended by a file that did not exist before, and without the parameter that was set.
  save("scene.js", scene("", "{}").replace("color.js", "blue.js"));
  await textOf(page, "fault-message").toContain("blue.js");
  save("lib/blue.js", `export const color = "#00f";`);
  await cornerOf(page).toBe("0,0,255");
  expect([await page.isVisible("#fault"), await frameOf(page)]).toEqual([false, 40]);
});

const PLAYABLE = `export default {
  size: [200, 100],
  warmup: 0.2,
  init: () => ({ sum: 0, up: 0, space: 0, down: 0, x: 0, y: 0, hasInput: false }),
  step(state, { pointer: { x, y, down }, keys, hasInput, tick }) {
    state.up += keys.has("ArrowUp");
    state.space += keys.has("Space");
    state.down += down;
    state.sum += tick * (x + 3 * y + 5 * down + 7 * keys.size);
    Object.assign(state, { x, y, hasInput });
  },
  draw(ctx, { x, y }) { ctx.fillStyle = "white"; ctx.fillRect(x, y, 4, 4); },
}`;

test("a recording replays to the state that was played live, at any size", async () => {
  const cwd = tempFolder({ "toy.js": PLAYABLE, "toy-play-1.yaml": "an earlier play" });
  // A letterbox, so that the pointer has to be mapped to the stage.
  const page = await openPreview(["toy.js", "--size", "100x100", "--seed", "4"], cwd);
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
    `motionsim render ./toy.js --seed 4 --size 100x100 --frames ${frame + 1} --input ./toy-play-2.yaml`,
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
  const page = await openPreview(["snow", "--scale", "0.2"], cwd);
  await showFrame(page, 5);
  const ownHash = await page.textContent("#hash");
  await page.click("#picture", { position: { x: 5, y: 5 } });
  await playOn(page, 12);
  await page.keyboard.press("Escape");
  await showFrame(page, 5);
  const hash = await page.textContent("#hash");
  expect(hash).not.toBe(ownHash);
  await page.click("#save");
  await textOf(page, "input").toBe("./snow-play-1.yaml");
  const { stdout } = await succeed(["trace", "snow", "--input", "snow-play-1.yaml", "--start", 5, "--frames", 1], {
    cwd,
  });
  expect(JSON.parse(stdout).hash).toBe(hash);
  await page.click("#drop");
  await textOf(page, "hash").toBe(ownHash);
  expect(await page.textContent("#command")).toBe("motionsim render snow --scale 0.2");
});
