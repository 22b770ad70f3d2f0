import fc from "fast-check";
import { expect, test } from "vitest";
import { parseInputScript } from "../../src/sim/input-script.js";
import { Timeline } from "../../src/sim/timeline.js";

const timelineOf = (input, more = {}) =>
  new Timeline(
    { fps: [30, 1], start: 0, frames: 300, blur: null, loop: null, input, ...more },
    { rate: 30, width: 200, height: 100 },
  );

const tenths = (min, max) => fc.integer({ min, max }).map((count) => count / 10);
const speedEvents = fc
  .array(
    fc.record({
      at: tenths(0, 50),
      speed: tenths(1, 80),
      over: tenths(0, 20),
      ease: fc.constantFrom("linear", "in", "out", "in-out"),
    }),
  )
  .map((events) => events.sort((a, b) => a.at - b.at));

test("under any ramps time only goes forward, and a step is heard at the frame that first shows it", () => {
  const property = fc.property(speedEvents, tenths(1, 80), (events, speed) => {
    const timeline = timelineOf(events, { speed });
    const moments = Array.from({ length: 120 }, (_, frame) => timeline.momentAt(frame));
    for (let frame = 1; frame < moments.length; frame++) {
      const { time, tick } = moments[frame];
      expect(time).toBeGreaterThan(moments[frame - 1].time);
      expect(30 * timeline.secondsOf(tick)).toBeGreaterThan(frame - 1e-3);
      expect(30 * timeline.secondsOf(tick - 1)).toBeLessThan(frame + 1e-3);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a linear ramp of speed takes the integral of its slowness", () => {
  expect(timelineOf([{ at: 1, speed: 3, over: 2 }]).secondsOf(90)).toBeCloseTo(1 + Math.log(3), 4);
});

test("a view glides from the stage, and a later change sets out from where it has got to", () => {
  const timeline = timelineOf([
    { at: 1, view: [100, 0, 100, 50], over: 2 },
    { at: 2, view: "stage", over: 1, ease: "in" },
  ]);
  expect([30, 60, 75, 90].map((frame) => timeline.momentAt(frame).view)).toEqual([
    [0, 0, 200, 100],
    [50, 0, 150, 75],
    [43.75, 0, 156.25, 78.125],
    [0, 0, 200, 100],
  ]);
});

test("directing events are read however they are typed, and refused with their cause", () => {
  const parse = (event) => parseInputScript([{ at: "1s", ...event }], () => "here")[0];
  expect(parse({ Speed: "0.5x", over: "250ms", EASE: "In Out" })).toEqual({
    at: 1,
    speed: 0.5,
    over: 0.25,
    ease: "in-out",
  });
  expect(parse({ view: "1, 2, 3, 4" })).toEqual({ at: 1, view: [1, 2, 3, 4] });
  expect(() => parse({ speed: 0 })).toThrow('"speed" must be a number from');
  expect(() => parse({ caption: "a", over: 1 })).toThrow('"over" does not go with "caption"');
  expect(() => parse({ set: 3 })).toThrow("a mapping of parameter names");
});
