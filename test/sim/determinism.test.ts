import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, run, succeed, tempFolder, testScene, trace } from "../support/cli.js";
import { framePath, renderIn, sceneFolder } from "../support/scene.js";

const hazards = testScene("hazards");

test("random, clock, timers and math give one pinned state, in any time zone", async () => {
  const [line] = await trace([hazards, "--start", 300, "--frames", 1], { env: { TZ: "Asia/Kolkata" } });
  expect(line.state).toMatchObject({ id: 0, fired: false, big: "717897987691852588770249" });
  expect(line.state.clock.slice(0, 2)).toEqual([Date.UTC(2000, 0, 1) + 9966, 0]);
  // The same on x64 and arm64, and under Node 20 and 26.
  expect(line.hash).toMatchInlineSnapshot(`"9b76f9fb52cdee97"`);
});

test("the seed decides the run, however it is written", async () => {
  const hash = async (seed) => (await trace([hazards, "--start", 5, "--frames", 1, "--seed", seed]))[0].hash;
  const [seven, padded, eight, word] = await Promise.all(["7", "007", "8", "seven"].map(hash));
  expect(padded).toBe(seven);
  expect(new Set([seven, eight, word]).size).toBe(3);
});

test("frame 30 at 30 fps and frame 60 at 60 fps are one state", async () => {
  const [[slow], [fast]] = await Promise.all(
    [30, 60].map((fps) => trace([hazards, "--fps", fps, "--start", fps, "--frames", 1])),
  );
  expect(fast).toEqual({ ...slow, frame: 60 });
});

test.each(["out/", "out.gif", "out.mp4"])("%s has the same bytes on 1, 2 and 5 workers", async (out) => {
  const outputs = [];
  for (const jobs of [1, 2, 5]) {
    const path = join(tempFolder(), out);
    await succeed(["render", hazards, "--frames", 410, "--jobs", jobs, "-o", path]);
    outputs.push(
      Buffer.concat(
        (out === "out/" ? readdirSync(path).map((name) => join(path, name)) : [path]).map((file) => readFileSync(file)),
      ),
    );
  }
  expect(outputs[0].length).toBeGreaterThan(10_000);
  expect(outputs.map((bytes) => bytes.equals(outputs[0]))).toEqual([true, true, true]);
});

test("a range and a still are the very files of the full render", async () => {
  const cwd = tempFolder();
  await succeed(["render", hazards, "--frames", 120, "--jobs", 8, "-o", "all/"], { cwd });
  await succeed(["render", hazards, "--start", 100, "--frames", 10, "--jobs", 3, "-o", "range/"], { cwd });
  await succeed(["still", hazards, "--frame", 105, "-o", "still.png"], { cwd });
  const frame = (folder, number) => readFileSync(framePath(join(cwd, folder), number));
  expect(readdirSync(join(cwd, "range"))).toHaveLength(10);
  for (let number = 100; number < 110; number++) expect(frame("range", number)).toEqual(frame("all", number));
  expect(readFileSync(join(cwd, "still.png"))).toEqual(frame("all", 105));
});

test("a still of frame 10,000 draws once, and a scene's log stays off stdout", async () => {
  const cwd = sceneFolder(`step() {}, draw() { console.log("drawn"); }`);
  const { stdout, stderr } = await succeed(["still", "scene.ts", "--frame", 10_000, "--json"], { cwd });
  expect(stderr.match(/drawn/g)).toHaveLength(1);
  expect(JSON.parse(stdout).frames).toBe(1);
});

test("a draw that changes state even once is an error that names the path", async () => {
  const cwd = sceneFolder(
    `init: () => ({ balls: [{ x: 0 }] }), draw(ctx, state, { time }) { if (time === 1.9) state.balls[0].x++; }`,
  );
  expect(await fail(1, ["render", "scene.ts", "-o", "f/", "--size", "32x32"], { cwd })).toMatch(
    /draw changed state.balls\[0\].x at frame 57/,
  );
});

test.each([1, 2])(
  "a draw that counts its calls where no guard looks is refused at a seam, on %i workers",
  async (jobs) => {
    const cwd = sceneFolder(
      `size: [400, 8], draw(ctx) { ctx.fillStyle = "red"; ctx.fillRect(0, 0, Buffer.calls++, 8); }`,
      {},
      "Buffer.calls = 0;",
    );
    expect(await fail(1, ["render", "scene.ts", "-o", "f/", "--jobs", jobs], { cwd })).toMatch(/in two different ways/);
    expect(readdirSync(cwd)).toEqual(["scene.ts"]);
  },
);

test("a scene that ignores alpha is told that its frames repeat", async () => {
  const notices = async (parameters) => {
    const cwd = sceneFolder(`size: [8, 8], step() {}, draw(${parameters}) {}`);
    return (await run(["render", "scene.ts", "--fps", 60, "--frames", 4, "-o", "f/"], { cwd })).stderr;
  };
  expect(await notices("ctx")).toMatch(/does not use "alpha".*frames repeat/);
  expect(await notices("ctx, state, { alpha }")).toBe("");
});

test("the content hash follows the sources, not their folder or line endings", async () => {
  const hash = async (helper) => {
    const cwd = sceneFolder("draw: () => speed", { "lib/speed.ts": helper }, 'import { speed } from "./lib/speed";');
    await renderIn(cwd, "f/", "--frames", 1);
    return JSON.parse((await succeed(["info", "scene.ts", "--json"], { cwd })).stdout).hash;
  };
  const clean = await hash("export const speed = 1;\n");
  expect(await hash("\uFEFFexport const speed = 1;\r\n")).toBe(clean);
  expect(await hash("export const speed = 2;\n")).not.toBe(clean);
});

test("imported text is the same with a byte order mark and CRLF", async () => {
  const cwd = sceneFolder(
    "init: () => rows, draw() {}",
    { "Rows.CSV": "\uFEFFa,b\r\n1,2\r\n" },
    'import rows from "./Rows.CSV";',
  );
  expect((await trace(["scene.ts", "--frames", 1], { cwd }))[0].state).toBe("a,b\n1,2\n");
});

test("trace asks for observe where state hides in closures", async () => {
  const fields =
    "init() { let x = 0; return { move: () => x++, x: () => x }; }, step: (state) => state.move(), draw() {},";
  expect(await fail(2, ["trace", "scene.ts"], { cwd: sceneFolder(fields) })).toMatch(/observe/);
  const lines = await trace(["scene.ts", "--frames", 3], {
    cwd: sceneFolder(`${fields} observe: (state) => state.x()`),
  });
  expect(lines.map(({ state }) => state)).toEqual([0, 1, 2]);
});
