import { expect, test } from "vitest";
import { fail, run, succeed, tempFolder, testScene, trace } from "../../support/cli.js";

/** A sound scene, with `broken` code put in at the named places. */
function sceneWith({ top = "", fields = "", init = "", step = "", draw = "" }) {
  const source = `${top}
export default {
  size: [32, 8], duration: 1, ${fields}
  init() { const state = { dots: [{ x: 0 }, { x: 1 }] }; ${init}; return state; },
  step(state, { tick }) { state.dots[0].x += 1; ${step} },
  draw(ctx, state) { ctx.fillStyle = "#fff"; ctx.fillRect(state.dots[0].x, 0, 1, 1); ${draw} },
};`;
  return { cwd: tempFolder({ "scene.js": source }) };
}

/** The thread's own global object, which a scene reaches only on purpose. */
const OUTSIDE = 'const outside = Buffer.constructor("return globalThis")()';
const PATH = "state.dots[1].x";

test("a sound scene passes, and ends on the hash that trace gives", async () => {
  const args = [testScene("ball"), "--frames", 20, "--start", 5, "--fps", 60];
  const result = JSON.parse((await succeed(["verify", ...args, "--jobs", 2, "--json"])).stdout);
  const { tick, hash } = (await trace(args)).at(-1);
  expect(result).toMatchObject({ ok: true, frames: 20, workers: 2, tick, hash });
});

test("Math.random, the clock, trails and a counter that only step uses are deterministic", async () => {
  const step = `${PATH} = Math.random() + crypto.getRandomValues(new Uint8Array(1))[0] + Date.now() + count++`;
  const scene = sceneWith({
    top: "let count = 0",
    fields: "trails: 0.2, warmup: 0.1,",
    step,
    draw: "ctx.fillRect(32 * Math.random(), 4, 1, 1)",
  });
  expect((await succeed(["verify", "scene.js", "--start", 3], scene)).stdout).toContain("scene.js is deterministic");
});

test.each([
  [
    "a draw that writes to state",
    { draw: `if (state.dots[0].x === 9) ${PATH} = 5` },
    { kind: "draw", frame: 9, tick: 9, path: PATH, values: ["1", "5"] },
    `draw changed ${PATH} from 1 to 5 at frame 9`,
  ],
  [
    "a module-level variable that draw writes and step reads",
    { top: "let drawn = 0", step: `if (tick >= 12) ${PATH} = drawn`, draw: "drawn = state.dots[0].x" },
    { kind: "state", run: "drawn", tick: 13, step: 12, path: PATH, values: ["0", "12"] },
    "never drawn and one that is at tick 13, after step 12",
  ],
  [
    "a module-level counter that only draw uses",
    { top: "let draws = 0", draw: "ctx.fillRect(draws++, 4, 1, 1)" },
    { kind: "draw", run: "drawn", frame: 3, path: "draws" },
    "persist: true",
  ],
  [
    "a mark that draw leaves late in the run",
    { top: "let seen = 0", draw: "if (state.dots[0].x === 20) seen = 1; ctx.fillRect(0, 4, seen, 1)" },
    { kind: "pixels", frame: 21 },
    "The pixels of frame 21",
  ],
  [
    "a value from outside in step",
    { top: OUTSIDE, step: `if (tick === 20) ${PATH} = outside.Math.random()` },
    { kind: "state", run: "twice", tick: 21, step: 20, path: PATH },
    `${PATH} differs between two runs at tick 21, after step 20`,
  ],
  [
    "a value from outside in init",
    { top: OUTSIDE, init: "state.id = outside.Math.random()" },
    { tick: 0, step: null, path: "state.id" },
    "as the run begins",
  ],
  [
    "state that depends on the thread",
    { top: `${OUTSIDE}; outside.mark ??= outside.Math.random()`, step: `if (tick === 4) ${PATH} = outside.mark` },
    { kind: "state", run: "spread", tick: 5, path: PATH },
    "one worker and several",
  ],
  [
    "a NaN that lasts one step",
    { step: `${PATH} = tick === 6 ? 0 / 0 : 1` },
    { kind: "nan", tick: 7, step: 6, path: PATH },
    `${PATH} is NaN at tick 7, after step 6`,
  ],
  [
    "a NaN in a typed array during the warm-up",
    { fields: "warmup: 1,", init: "state.heat = new Float32Array(4)", step: "if (tick === -10) state.heat[2] = NaN" },
    { kind: "nan", step: -10, path: "state.heat[2]" },
    "(warm-up)",
  ],
])("it finds %s", async (_what, broken, fault, words) => {
  const { code, stdout, stderr } = await run(["verify", "scene.js", "--json"], sceneWith(broken));
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, fault });
  expect(stderr).toContain(words);
});

test("a NaN that is there from the start gets a note, and is no fault", async () => {
  const { stderr } = await succeed(
    ["verify", "scene.js", "--frames", 3, "--jobs", 1],
    sceneWith({ init: "state.z = NaN" }),
  );
  expect(stderr).toContain("state.z is NaN from the start");
});

test("a scene that throws, or hides its state, gets the usual message", async () => {
  expect(await fail(1, ["verify", "scene.js"], sceneWith({ draw: "missing()" }))).toMatch(
    /scene\.js:6:\d+, in draw at frame 0/,
  );
  expect(await fail(2, ["verify", "scene.js"], sceneWith({ init: "return () => state" }))).toContain("observe");
});
