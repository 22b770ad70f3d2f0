import fc from "fast-check";
import { expect, test } from "vitest";
import { withNewFlags } from "../../../src/features/preview/page/options.js";
import { sliderScale } from "../../../src/features/preview/page/panel/slider-scale.js";
import { LiveInput } from "../../../src/features/preview/page/play/live-input.js";
import { fromQuery, toQuery } from "../../../src/features/preview/query.js";
import { tidyEvents } from "../../../src/features/preview/recording.js";
import { InputPlayer } from "../../../src/sim/input.js";

const CENTRE = { x: 50, y: 50, down: false };
const seen = (input) => [input.pointer, input.previousPointer, [...input.keys]];

test("a saved script gives each step the input that it had live", () => {
  const coordinate = fc.double({ min: 0, max: 100, noNaN: true });
  const point = fc.tuple(coordinate, coordinate);
  const deed = fc.record({
    pointer: fc.option(point),
    keys: fc.array(fc.tuple(fc.constantFrom("a", "Space", "ArrowUp"), fc.boolean()), { maxLength: 3 }),
    button: fc.array(fc.boolean(), { maxLength: 2 }),
    steps: fc.integer({ min: 0, max: 4 }),
  });
  const rates = fc.constantFrom(0.3, 1, 10, 30, 31, 59.94, 100, 9999);
  const property = fc.property(rates, point, fc.array(deed, { maxLength: 60, size: "max" }), (rate, first, deeds) => {
    const liveInput = new LiveInput(rate, first);
    const live = new InputPlayer(liveInput.update().events, rate, CENTRE);
    const expected = [seen(live)];
    let tick = 0;
    for (const { pointer, keys, button, steps } of deeds) {
      liveInput.pointer = pointer ?? liveInput.pointer;
      for (const [key, isDown] of keys) liveInput.setKey(key, isDown);
      for (const isDown of button) liveInput.setButton(isDown);
      liveInput.advanceTo(tick + steps);
      for (const event of liveInput.update().events) live.add(event);
      for (let i = 0; i < steps; i++) {
        live.play(tick++);
        expected.push(seen(live));
      }
    }
    const replay = new InputPlayer(tidyEvents(liveInput.events, rate), rate, CENTRE);
    const actual = expected.map((_, i) => {
      if (i) replay.play(i - 1);
      return seen(replay);
    });
    expect(actual).toEqual(expected);
  });
  fc.assert(property, { seed: 6 });
});

test("a held key is one event, and a tap or a click between two steps is not lost", () => {
  const liveInput = new LiveInput(10, [1, 2]);
  liveInput.setKey("a", true);
  liveInput.advanceTo(5);
  for (const isDown of [true, false])
    [liveInput.setKey("a", false), liveInput.setKey("b", isDown), liveInput.setButton(isDown)];
  liveInput.advanceTo(9);
  expect(tidyEvents(liveInput.events, 10)).toEqual([
    { at: 0, pointer: [1, 2] },
    { at: 0, key: "a", for: 0.5 },
    { at: 0.5, button: "down" },
    { at: 0.5, key: "b", for: 0.1 },
    { at: 0.6, button: "up" },
  ]);
});

test("a slider rises through the whole range, and offers only values that the parameter accepts", () => {
  const ends = fc.array(fc.integer({ min: -1000, max: 2_000_000 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(ends, fc.boolean(), (numbers, integer) => {
    const [min, start, max] = numbers.toSorted((a, b) => a - b).map((number) => (integer ? number : number / 1000));
    const { steps, valueAt, positionOf } = sliderScale({ default: start, min, max, integer });
    const values = Array.from({ length: steps + 1 }, (_, position) => valueAt(position));
    expect([values[0], values[steps]]).toEqual([min, max]);
    expect(
      values.every((value, i) => !(value < values[i - 1]) && (integer ? Number.isInteger : Number.isFinite)(value)),
    ).toBe(true);
    if (start > min) expect(positionOf(start) / steps).toBeGreaterThanOrEqual(0.25);
  });
  fc.assert(property, { seed: 6 });
});

test("options come back from an address as they went in, whatever their text", () => {
  const text = fc.string({ unit: "grapheme" });
  const set = fc.dictionary(text, text, { minKeys: 1, noNullPrototype: true });
  const fields = {
    seed: text,
    caption: text,
    set,
    vary: fc.array(text, { minLength: 1 }),
    transparent: fc.constant(true),
  };
  const property = fc.property(fc.record(fields, { requiredKeys: [] }), (options) => {
    expect(fromQuery(new URL(`http://127.0.0.1/?frame=3&${toQuery(options)}`).searchParams)).toEqual(options);
  });
  fc.assert(property, { seed: 6 });
});

test("a server's new flags apply to a tab, and its other tuning stays", () => {
  const before = { seed: "2", speed: "3", scale: "2", set: { a: "1", b: "1" } };
  const tuned = { ...before, speed: "4", caption: "Mine", set: { a: "1", b: "5", c: "6" } };
  const after = { size: "720p", set: { c: "7" } };
  expect(withNewFlags(tuned, before, after)).toEqual({
    speed: "4",
    caption: "Mine",
    size: "720p",
    set: { b: "5", c: "7" },
  });
  expect(withNewFlags(tuned, before, before)).toEqual(tuned);
});
