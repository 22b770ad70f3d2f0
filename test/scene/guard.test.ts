import { join } from "node:path";
import { expect, test } from "vitest";
import { loadScene } from "../../src/render/load-scene.js";
import { outlineHere } from "../../src/render/outline-here.js";
import { parseOptions } from "../../src/render/recipe/options.js";
import { resolveSpec } from "../../src/render/recipe/resolve-spec.js";
import { assetsOf } from "../../src/scene/assets.js";
import { Painter } from "../../src/scene/painter.js";
import { startSimulation } from "../../src/scene/start-simulation.js";
import { requireObservable } from "../../src/sim/state/observable.js";
import { fail, succeed, tempFolder } from "../support/cli.js";
import { counterWasm, start } from "./support.js";

const PACKAGE = {
  "node_modules/pen/index.js": `let calls = 0;
    export const counter = (n = 0) => () => n++;
    export class Pen { uses = 0; x = 0; at(x) { this.uses += ++calls; return x; } move() { return this.x += 2; } }`,
};
const sceneOf = (top, x, fields = "") =>
  `import { Pen } from "pen"; ${top}
  export default { size: [64, 4], ${fields} draw(ctx, state, { time, random, prepared }) {
    ctx.fillStyle = "red"; ctx.fillRect((${x}) % 60, 0, 2, 4); } };`;

/** Draws some frames of a scene in this process, and returns its simulation. */
async function draw(code, frames) {
  const loaded = await loadScene(join(tempFolder({ "scene.ts": code, ...PACKAGE }), "scene.ts"), outlineHere);
  const spec = await resolveSpec(loaded, parseOptions({}));
  const painter = new Painter(
    startSimulation(loaded.source, spec, { timeLimit: Infinity }),
    spec,
    assetsOf(loaded.source),
  );
  for (const frame of frames) painter.draw({ frame, tick: frame, time: frame / 30, alpha: 1 });
  return painter.simulation;
}

const STILL = [100];
const CLIP = [0, 1, 2, 3];

test.each([
  ["x", "let x = 0;", "x += 2"],
  ["n", "let n = 0;", "n++ > 500 ? 9 : 0"],
  ["stars", "let stars;", "(stars ??= [random() * 60])[0]"],
  ["last", "let last = 0; const swap = (now) => ([last, now] = [now, last])[1];", "swap(time * 60)"],
  ["trail.length", "const trail = [];", "trail.push(time)"],
  ["count", "const next = (() => { let count = 0; return () => count++; })();", "next()"],
  ["dot.x", "class Dot { x = 0; move() { return this.x++; } } const dot = new Dot();", "dot.move()"],
  ["Dot.made", "class Dot { static made = 0; id = Dot.made++; }", "new Dot().id"],
  ["a private field", "class Dot { #x = 0; move() { return this.#x++; } } const dot = new Dot();", "dot.move()"],
  ["next.n", 'import { counter } from "pen"; const next = counter();', "next()"],
  [
    "stream.source.generator.s01",
    'import { createRandom } from "motionsim"; const stream = createRandom(1);',
    "60 * stream()",
  ],
  ["this.x", "", "this.x++", "x: 0,"],
  ["shared", "globalThis.shared = 0;", "globalThis.shared++"],
  ["prepared.x", "", "prepared.x++", "prepare: () => ({ x: 0 }),"],
  ["pen.x", "const pen = new Pen();", "pen.move()"],
  ["state.pen.x", "", "state.pen.move()", "init: () => ({ pen: new Pen() }), observe: () => 1,"],
  ["state.hidden", "", "state.hidden = 5", "init: () => ({ x: 1, hidden: 0 }), observe: ({ x }) => x,"],
  ["state[0][0].x", "", "[...state.keys()][0].x = 5", "init: () => new Map([[{ x: 0 }, 1]]),"],
])("a draw that changes %s is refused, in a still and in a clip", async (path, top, x, fields) => {
  for (const frames of [STILL, CLIP]) {
    const error = await draw(sceneOf(top, x, fields), frames).catch((error) => error);
    expect(error.message).toContain(`draw changed ${path} at frame`);
    expect(error.message).toContain("persist: true");
  }
});

test.each([
  ["a cache", "const roots = new Map();", "roots.get(time) ?? roots.set(time, Math.sqrt(time)).get(time)"],
  ["a value made once", "let shade;", "(shade ??= ctx.createLinearGradient(0, 0, 9, 9), time)"],
  ["scratch space", "let i; const at = { x: 0 }; let list;", "(i = time, at.x = random() * i, list = [at.x])[0]"],
  ["a variable that holds the context", "let g;", "(g = ctx, g.canvas.width + time)"],
  ["a package's counters", "const pen = new Pen();", "pen.at(time)"],
  [
    "a package's counters in the state",
    "",
    "state.pen.at(time)",
    "init: () => ({ pen: new Pen() }), observe: () => 1,",
  ],
  ["anything, with persist", "let x = 0;", "x += 2 + state.n++", "persist: true, init: () => ({ n: 0 }),"],
])("a draw may change %s", async (_what, top, x, fields) => {
  for (const frames of [STILL, CLIP]) {
    expect((await draw(sceneOf(top, x, fields), frames)).tick).toBe(frames.at(-1));
  }
});

test("a still refuses a draw that counts, and the test's second run logs nothing", async () => {
  const cwd = tempFolder({
    ...PACKAGE,
    "counts.ts": sceneOf("let x = 0;", "x += 2"),
    "caches.ts": sceneOf("let x;", "(console.log('drawn'), x ??= 2)"),
  });
  expect(await fail(1, ["still", "counts.ts", "--frame", 100], { cwd })).toMatch(/draw changed x at frame 100/);
  expect((await succeed(["still", "caches.ts", "--frame", 100], { cwd })).stderr.match(/drawn/g)).toHaveLength(1);
});

/** Hashes the third state, as a golden of that one frame would. */
async function hashOf(top, fields, x = "0") {
  const simulation = await start(sceneOf(top, x, fields), { ...PACKAGE, "a.wasm": counterWasm() });
  simulation.advanceTo(3);
  requireObservable(simulation);
  return simulation.hash();
}

const WASM = 'import bytes from "./a.wasm"; const { instance } = await WebAssembly.instantiate(bytes);';

test.each([
  [/state.ball hides its data in private/, "class Ball { x = 0; #v = 1; }", "init: () => ({ ball: new Ball() }),"],
  [/state.ages hides its data in a WeakMap/, "", "init: () => ({ ages: new WeakMap() }),"],
  [/WebAssembly keeps its data/, WASM, "step() { instance.exports.bump(); },"],
  [/: y changes .* not in the state/, "let y = 0;", "init: () => ({ t: 0 }), step(s) { s.t++; y += 2; },", "y"],
  [/balls\[0\].y changes/, "const balls = [{ y: 0 }];", "step() { balls[0].y++; },", "balls[0].y"],
  [/: y changes/, "let y = 0; setInterval(() => y++, 10);", "", "y"],
  [
    /: v changes/,
    "",
    "init() { let v = 0; return { n: 1, kick: () => v++, at: () => v }; }, step: (s) => s.kick(),",
    "state.at()",
  ],
])("the hash asks for observe: %s", async (message, top, fields, x) => {
  await expect(hashOf(top, fields, x)).rejects.toThrow(message);
  await expect(hashOf(top, fields, x)).rejects.toThrow(/observe\(state\)/);
  expect(await hashOf(top, `${fields} observe: () => 1,`, x)).toHaveLength(16);
});

test("the hash is that of the state alone where variables are constant, unseen, scratch or in the state too", async () => {
  const fields = "init: () => ({ balls: world.balls }), step() { tmp.x = ++ids; world.balls[0].y += G[0]; },";
  const top = "const G = [2], tmp = { x: 0 }, world = { balls: [{ y: 0 }] }; let ids = 0;";
  const plain = await hashOf("", "init: () => ({ balls: [{ y: 6 }] }),");
  expect(await hashOf(top, fields, "(tmp.x = world.balls[0].y + G[0], tmp.x)")).toBe(plain);
});

test("WebAssembly's memory is hashed where it is in the state", async () => {
  const after = (calls) => hashOf(WASM, `init: () => instance.exports, step(s) { ${"s.bump();".repeat(calls)} },`);
  expect(await after(1)).not.toBe(await after(2));
});

test("a NaN gets a note with its path and step", async () => {
  const notesOf = async (fields, frames) => (await draw(sceneOf("", "0", fields), frames)).notices.join();
  const mistyped = "params: { speed: 1 }, init: () => ({ x: new Float32Array(2), y: 0 }),";
  const step = (target) => `${mistyped} step(s, { tick, params }) { if (tick >= 20) ${target} += params.sped; },`;
  expect(await notesOf(step("s.x[1]"), STILL)).toMatch(/^scene.ts: state.x\[1\] is NaN after step 20\. Look/);
  expect(await notesOf(step("s.y"), [...Array(23).keys()])).toMatch(/^scene.ts: state.y is NaN after step 20\. Look/);
  expect(await notesOf(`persist: true, ${step("s.y")}`, STILL)).toMatch(/state.y is NaN after step 20/);
  expect(await notesOf("init: () => ({ x: NaN }),", CLIP)).toMatch(/state.x is NaN from the start/);
  expect(await notesOf("init: () => [Object.assign(new Pen(), { x: NaN })],", CLIP)).toBe("");
});

test("a step that returns the next state is refused, and one that only happens to return is not", async () => {
  const run = async (state, step) =>
    (await start(`export default { init: () => (${state}), step: ${step}, draw() {} };`)).advanceTo(4);
  const refused = [
    ["{ x: 0 }", "(s) => ({ x: s.x + 5 })"],
    ["{ x: 0, y: 0 }", "(s) => ({ x: s.x + 5 })"],
    ["{ x: 0, v: 0 }", "(s) => { s.v++; return { ...s, x: s.x + s.v }; }"],
    ["[{ x: 0 }]", "(s) => s.map(({ x }) => ({ x: x + 1 }))"],
    ["[1]", "async (s) => [...s, 2]"],
    ["0", "(n) => n + 1"],
    ["0", "(n) => { n += 1; }"],
  ];
  for (const [state, step] of refused) await expect(run(state, step), step).rejects.toThrow(/step cannot|new state/);
  await run("{ x: 0 }", "(s) => s.x++");
  await run("{ x: 0 }", "(s) => Object.assign(s, { x: 1 })");
  await run("{ x: 0, trail: [{ x: 0 }] }", "(s) => (s.trail.push({ x: ++s.x }), s.trail.shift())");
  await run("[1, 2]", "(s) => s.map((x, i) => (s[i] = x + 1))");
});

test("the fields of other tools are refused by our names for them, unless the scene uses them itself", async () => {
  const foreign = "export default { fps: 60, width: 800, clear: false, setup() {}, update() {}, render() {} };";
  const { message } = await start(foreign).catch((error) => error);
  const pairs = [...message.matchAll(/"(\w+)"\. Did you mean "(\w+)"/g)].map(([, theirs, ours]) => `${theirs} ${ours}`);
  expect(pairs).toEqual(["fps rate", "width size", "clear persist", "setup init", "update step", "render draw"]);
  expect((await start("export default { width: 8, draw() { this.width; } };")).tick).toBe(0);
});
