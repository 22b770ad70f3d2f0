import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { frames, render, SceneError, simulate, still, UsageError } from "motionsim";
import { describe, expect, test } from "vitest";
import ballObject from "../scenes/ball.js";
import { root, startProgram, succeed, tempFolder, testScene, trace } from "../support/cli.js";
import { pixelAt, readPng } from "../support/decode.js";

const ball = testScene("ball");
const sceneFile = (code) => join(tempFolder({ "scene.js": `export default ${code}` }), "scene.js");
const samePixels = (a, b) => Buffer.from(a.data).equals(Buffer.from(b.data));

async function collect(iterator) {
  const items = [];
  for await (const item of iterator) items.push(item);
  return items;
}

describe("the same results as the command line", () => {
  test("render, frames, still and simulate agree with it and with each other, all at once", async () => {
    const folder = tempFolder();
    const options = { seed: "plum", set: { gravity: 1 }, scale: 0.5 };
    const flags = [ball, "--seed", "plum", "--set", "gravity=1", "--scale", 0.5];
    const range = { ...options, start: 3, frames: 12 };
    const progress = [];
    const snapshots = [];
    const [result, drawn, one, last, lines] = await Promise.all([
      render(ball, { ...range, out: `${folder}/frames/`, onProgress: (step) => progress.push(step) }),
      collect(frames(pathToFileURL(ball), range)),
      still(pathToFileURL(ball).href, { ...options, frame: 9, out: `${folder}/library.png` }),
      simulate(ball, { ...range, onFrame: (snapshot) => snapshots.push(snapshot) }),
      trace([...flags, "--start", 3, "--frames", 12]),
      succeed(["still", ...flags, "--frame", 9, "-o", `${folder}/cli.png`]),
    ]);
    expect(result).toMatchObject({ format: "png", width: 160, height: 90, frames: 12 });
    expect(progress.at(-1)).toEqual({ done: 12, total: 12 });
    const files = readdirSync(`${folder}/frames`).map((name) => readPng(`${folder}/frames/${name}`));
    expect(drawn.map((frame, i) => samePixels(frame, files[i]))).toEqual(Array(12).fill(true));
    expect(drawn.map(({ frame, hash }) => [frame, hash])).toEqual(lines.map(({ frame, hash }) => [frame, hash]));
    expect(snapshots).toMatchObject(lines);
    expect(last).toMatchObject({ ...lines[11], params: { gravity: 1, radius: 12 } });
    expect(one).toMatchObject({ width: 160, height: 90, frame: 9, hash: lines[6].hash, recipe: { seed: "plum" } });
    expect(samePixels(one, files[6])).toBe(true);
    expect(readFileSync(`${folder}/library.png`)).toEqual(readFileSync(`${folder}/cli.png`));
    expect(readdirSync(folder).sort()).toEqual(["cli.png", "frames", "library.png"]);
  });

  test("simulate reaches a far frame without onFrame", async () => {
    const counter = sceneFile("{ init: () => ({ n: 0 }), step(s) { s.n++ }, observe: (s) => s.n, draw() {} }");
    const last = await simulate(counter, { frames: 100_001, fps: 15 });
    expect(last).toMatchObject({ frame: 100_000, tick: 200_000, state: { n: 200_000 }, observed: 200_000 });
  });

  test("frames follows a loop, and pixels are not premultiplied", async () => {
    const hashes = (await collect(frames(ball, { frames: 6, loop: "pingpong" }))).map(({ hash }) => hash);
    expect(hashes.slice(4)).toEqual([hashes[2], hashes[1]]);
    const veil = sceneFile(
      `{ size: [4, 4], draw(c) { c.fillStyle = "rgb(200 100 50 / 0.5)"; c.fillRect(0, 0, 4, 4) } }`,
    );
    const pixel = pixelAt(await still(veil, { transparent: true }), 1, 1);
    for (const [i, level] of [200, 100, 50, 128].entries()) expect(Math.abs(pixel[i] - level)).toBeLessThanOrEqual(1);
  });
});

describe("errors", () => {
  test.each([
    [() => render(ball, { motionBlur: 0 }), /^motionBlur must be a whole number/],
    [() => render(ball, { frames: 2, duration: 1 }), /^Give frames or duration, not both/],
    [() => render(ball, { maxSise: "1MB" }), /Did you mean "maxSize"/],
    [() => render(ball, { out: "a.xyz" }), /or give format\.$/],
    [() => frames(ball, { out: "a.gif" }).next(), /Unknown option of frames "out"/],
    [() => still(ball, { frame: -1 }), /^frame must be/],
    [() => still(ball, { out: "a.gif" }), /a\.gif is the name of a GIF/],
    [() => still(ball, { onProgress: true }), /onProgress must be a function/],
    [() => still(ball, "a.png"), /must be an object/],
    [() => simulate(ball, { set: { gravty: 1 } }), /Did you mean "gravity"/],
    [() => simulate(ballObject), /simulate<typeof scene>\(new URL\("\.\/scene\.ts", import\.meta\.url\)/],
    [() => simulate(new URL("data:text/javascript,1")), /must begin with file:/],
    [() => simulate(), /not undefined/],
  ])("wrong usage %#", async (call, message) => {
    const error = await call().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(message);
  });

  test("a scene's fault names its line and step", async () => {
    const faulty = sceneFile(`{\nstep(_, { tick }) { if (tick === 5) throw new Error("boom") }, draw() {} }`);
    const error = await collect(frames(faulty, { size: "8x8" })).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SceneError);
    expect(error.message).toMatch(/scene\.js:2:\d+, in step 5: boom/);
  });

  test("a signal stops every call, even in an endless step, and nothing is written", async () => {
    const stuck = sceneFile("{ size: [8, 8], step() { for (;;); }, draw() {} }");
    const folder = tempFolder();
    const signal = AbortSignal.timeout(500);
    const outcomes = await Promise.allSettled([
      render(stuck, { signal, out: `${folder}/frames/`, jobs: 1 }),
      still(stuck, { signal, frame: 1, out: `${folder}/a.png` }),
      collect(frames(stuck, { signal })),
      simulate(stuck, { signal }),
    ]);
    for (const { reason } of outcomes) expect(reason).toBe(signal.reason);
    expect(readdirSync(folder)).toEqual([]);
    await expect(still(ball, { signal })).rejects.toBe(signal.reason);
  });
});

test("a program prints nothing, keeps its globals and exits, even with an iterator left open", async () => {
  const program = `
    import assert from "node:assert";
    import { frames, render, simulate, still } from ${JSON.stringify(pathToFileURL(join(root, "dist/index.js")))};
    const globals = () => [
      Math.random, Math.sin, Date, setTimeout, console.log, Object.keys(globalThis), { ...process.env },
      ["SIGINT", "SIGTERM", "uncaughtException"].map((name) => process.listenerCount(name)),
    ];
    const before = globals();
    assert(!process.report.getReport().sharedObjects.some((file) => file.includes("skia")), "the import is not light");
    const ball = ${JSON.stringify(ball)};
    const notices = [];
    await render(ball, { frames: 4, fps: 60, out: "frames/", onNotice: (notice) => notices.push(notice) });
    assert.match(notices.join(), /alpha/);
    await Promise.all([still(ball), simulate(ball)]);
    for await (const _ of frames(ball)) break;
    await frames(ball).next();
    assert.deepStrictEqual(globals(), before);
  `;
  const cwd = tempFolder({ "program.mjs": program });
  const { code, stdout, stderr } = await startProgram(process.execPath, ["program.mjs"], { cwd }).finished;
  expect({ code, stdout, stderr }).toEqual({ code: 0, stdout: "", stderr: "" });
  expect(readdirSync(cwd).sort()).toEqual(["frames", "program.mjs"]);
});
