import fc from "fast-check";
import { expect, test } from "vitest";
import { Timers } from "../../src/scene/sandbox/inside/timers.js";
import { fail } from "../support/cli.js";
import { sceneFolder } from "../support/scene.js";
import { firstState, start } from "./support.js";

test("a scene has a global scope of its own", async () => {
  const expression = `[x, Function("return Math.random")() === Math.random, (0, eval)("Date.now()"),
    new TextEncoder().encode("a") instanceof Uint8Array, {} instanceof Array]`;
  expect(await firstState(expression, "globalThis.x = 1;")).toEqual([1, true, Date.UTC(2000, 0), true, false]);
  expect([globalThis.x, await firstState("typeof x")]).toEqual([undefined, "undefined"]);
});

test("promises, timers and animation frames run between steps, in a browser's order", async () => {
  const simulation = await start(`
    const log = [];
    const note = (what) => log.push(what + " " + Math.round(performance.now()));
    export default {
      rate: 10,
      init() {
        const interval = setInterval(() => note("interval"), 80);
        setTimeout(() => { note("timeout"); queueMicrotask(() => note("its promise")); }, 80);
        setTimeout(() => clearInterval(interval), 170);
        clearTimeout(setTimeout(note, 0, "cleared"));
        requestAnimationFrame(function frame() { note("frame"); requestAnimationFrame(frame); });
        return log;
      },
      step() { Promise.resolve().then(() => note("promise")); note("step"); },
      draw() {},
    };`);
  simulation.isolated("in draw", ["draw"], 0, () => simulation.host.global.setTimeout(() => simulation.state.pop()));
  simulation.advanceTo(3);
  expect(simulation.state.join(", ")).toBe(
    "step 0, promise 0, interval 80, timeout 80, its promise 80, frame 100, " +
      "step 100, promise 100, interval 160, frame 200, step 200, promise 200, frame 300",
  );
});

test("timers fire by their time, and then in the order that they were set, however the clock is stepped", () => {
  const delays = fc.array(fc.nat(50), { maxLength: 30 });
  fc.assert(
    fc.property(delays, fc.integer({ min: 1, max: 200 }), (delays, steps) => {
      const ambient = { seconds: 0 };
      const timers = new Timers(ambient, () => {});
      const fired = [];
      for (const [i, delay] of delays.entries()) {
        timers.globals().setTimeout(() => fired.push([Math.round(ambient.seconds * 1000), i]), delay);
      }
      for (let step = 1; step <= steps; step++) timers.runUntil((0.05 * step) / steps);
      expect(fired).toEqual(delays.map((delay, i) => [delay, i]).sort((a, b) => a[0] - b[0]));
    }),
    { seed: 1 },
  );
});

test("a rejection fails the step that it happens in, unless it is handled", async () => {
  const run = async (code) => {
    const simulation = await start(`async function boom(wait) {\n await wait; throw new RangeError("boom"); }
      export default { step(_, { tick }) { if (tick === 2) { ${code} } }, draw() {} };`);
    simulation.advanceTo(9);
  };
  for (const code of ["boom(1)", "boom({ then: (go) => go() })", "boom().then(() => {})", "Promise.all([boom()])"]) {
    await expect(run(code), code).rejects.toThrow(/scene.ts:2:\d+, in step 2: RangeError: boom/);
  }
  await expect(run("boom(new Promise((go) => setTimeout(go, 90)))")).rejects.toThrow(/in step 4: RangeError/);
  await run(`boom().catch(() => {}); Promise.allSettled([boom()]); Promise.race([1, boom()]);
    (async () => { try { await boom(); } catch {} })(); (async () => boom())().catch(() => {});`);
});

test("a callback that never yields meets the time limit, and a chain of timers lets time pass", async () => {
  const cwd = sceneFolder("draw() {}", {}, "setTimeout(async () => { for (;;) await 0; }, 50);");
  const message = await fail(1, ["trace", "scene.ts", "--time-limit", 0.3], { cwd });
  expect(message).toMatch(/time limit of 0.3 s in step 1/);
  const simulation = await start(`const state = { calls: 0 };
    (function again() { state.calls++; setTimeout(again); })();
    export default { init: () => state, draw() {} };`);
  simulation.advanceTo(30);
  expect(simulation.state.calls).toBe(257);
});
