import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseTask } from "../../src/render/pool/choose-task.js";
import { succeed, tempFolder, withOutside } from "../support/cli.js";
import { digest } from "../support/farm.js";

const scene = (fields) => `const beep = { seconds: 0.3, synthesize: (samples) => samples.fill(0.1) };
  export default { size: [48, 32], ${fields}
    init: () => ({ x: 0 }),
    step(state, { random, tick, cue }) { state.x = (state.x + 3 * random()) % 48; if (tick % 7 === 0) cue(beep); },
    draw(ctx, { x }, { time }) {
      globalThis.outside?.append("draws", outside.pid + "\\n");
      ctx.fillStyle = \`hsl(\${90 * time} 80% 60% / 0.5)\`;
      ctx.fillRect(x, 8, 6, 16);
    } };`;

/** Renders with so many workers. Returns the output's digest, and the process that made each call of draw. */
async function render(code, out, jobs, ...flags) {
  const cwd = tempFolder({ "s.js": code });
  await succeed(["render", "s.js", "-o", out, "--frames", 110, "--jobs", jobs, ...flags], { cwd, env: withOutside() });
  return { bytes: digest(join(cwd, out)), draws: readFileSync(join(cwd, "draws"), "utf8").trim().split("\n") };
}

test("with more workers than a video has chunks, all of them draw, and the bytes are those of one", async () => {
  const [one, four] = [
    await render(scene(""), "a.mp4", 1, "--hold", 0.1),
    await render(scene(""), "a.mp4", 4, "--hold", 0.1),
  ];
  expect([new Set(one.draws).size, new Set(four.draws).size]).toEqual([1, 4]);
  expect(four.bytes).toEqual(one.bytes);
});

test.each(["a.gif", "a.mp4", "a/"])("a kept canvas is drawn once for %s, however many encode it", async (out) => {
  const [one, three] = [await render(scene("persist: true,"), out, 1), await render(scene("persist: true,"), out, 3)];
  expect([new Set(three.draws).size, three.draws.length]).toEqual([1, one.draws.length]);
  expect(one.draws.length).toBeLessThanOrEqual(111);
  expect(three.bytes).toEqual(one.bytes);
});

test("workers of any speeds finish every task, and mostly go on from their last", () => {
  const speeds = fc.array(fc.integer({ min: 2, max: 5 }), { minLength: 1, maxLength: 8 });
  const property = fc.property(fc.integer({ min: 1, max: 200 }), speeds, (count, seconds) => {
    const series = {};
    let queued = Array.from({ length: count }, (_, index) => ({ place: { series, index } }));
    const workers = seconds.map((each) => ({ each, task: undefined, last: undefined, until: 0 }));
    let jumps = 0;
    for (let now = 0; queued.length; now++) {
      expect(now).toBeLessThanOrEqual(5 * count);
      for (const worker of workers.filter(({ until }) => until <= now)) worker.task = undefined;
      for (const worker of workers.filter(({ task }) => !task)) {
        const task = chooseTask(
          queued,
          workers.flatMap((other) => other.task ?? []),
          worker.last,
        );
        if (!task) continue;
        if (task.place.index !== worker.last?.index + 1) jumps++;
        Object.assign(worker, { task, last: task.place, until: now + worker.each });
        queued = queued.filter((other) => other !== task);
      }
    }
    expect(jumps).toBeLessThanOrEqual(seconds.length * Math.max(1, Math.log2(count)));
  });
  fc.assert(property, { seed: 1 });
});
