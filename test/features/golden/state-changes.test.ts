import fc from "fast-check";
import { expect, test } from "vitest";
import { describeStateChange, stateChanges } from "../../../src/features/golden/diagnosis/state-changes.js";
import { OUTLINE_SIZE, outlineState } from "../../../src/features/golden/diagnosis/state-outline.js";
import { stateTree } from "../../../src/features/golden/diagnosis/state-tree.js";

const RUNS = { seed: 19, numRuns: 150 };

/** As it comes back from a manifest. */
const stored = (state, room) => JSON.parse(JSON.stringify(outlineState(stateTree(state), room)));
const changes = (was, now, room) => stateChanges(stored(was, room), stateTree(now)).map(describeStateChange);

const { state } = fc.letrec((tie) => ({
  state: fc.oneof(
    { maxDepth: 3 },
    fc.double(),
    fc.constantFrom(undefined, null, true, -0, 7n, "<#12345678>", "<NaN>", "x".repeat(500)),
    fc.float64Array({ maxLength: 40, size: "max" }),
    fc.array(tie("state"), { maxLength: 15, size: "max" }),
    fc.dictionary(fc.constantFrom("x", "y", "a b", "<items>", "<all>", "constructor"), tie("state")),
  ),
}));
const room = fc.integer({ min: 20, max: 2000 });

test("an outline keeps to its cap, and finds nothing changed in its own state", () => {
  const check = (value, size) => {
    expect(JSON.stringify(stored([value], size)).length).toBeLessThanOrEqual(size);
    expect(changes([value], [value], size)).toEqual([]);
  };
  fc.assert(fc.property(state, room, check), RUNS);
});

test("one changed number is always found, on a path that leads to it", () => {
  const check = (other, count, place, size) => {
    const make = (moved) => ({ other, dots: Array.from({ length: count }, (_, i) => ({ x: i, y: +(i === moved) })) });
    const index = place % count;
    const [{ path }, ...more] = stateChanges(stored(make(-1), size), stateTree(make(index)));
    const [whole, from = index, to = from] = /^(?:state|dots(?:\[(\d+)(?:…(\d+))?\](?:\.y)?)?)$/.exec(path);
    expect([whole, +from <= index && index <= +to, more]).toEqual([path, true, []]);
  };
  fc.assert(fc.property(state, fc.integer({ min: 1, max: 200 }), fc.nat(), room, check), RUNS);
});

test("values are told apart that JSON would take for the same", () => {
  const was = { a: 0, b: NaN, c: null, d: "1", e: "<NaN>", f: [1, 2], g: {} };
  const now = { a: -0, b: Infinity, c: undefined, d: 1, e: NaN, f: [1], g: [] };
  expect(changes(was, now)).toEqual([
    "a: 0 → -0",
    "b: NaN → Infinity",
    "c: null → undefined",
    'd: "1" → 1',
    'e: "<NaN>" → NaN',
    "f.length: 2 → 1",
    "g: {…} → […]",
  ]);
});

test("past the cap, small values are still stored, and a list's fields are told apart", () => {
  const make = (drop, score) => ({ drops: Array.from({ length: 3000 }, (_, i) => drop(i)), score });
  const was = make((i) => ({ x: i / 7, y: 1, old: 0 }), 1);
  const now = make((i) => ({ x: i / 7, y: i < 2999 ? 1 : 2, tag: 0 }), 2);
  expect(JSON.stringify(stored(was)).length).toBeLessThanOrEqual(OUTLINE_SIZE);
  expect(changes(was, now)).toEqual([
    "drops[*].old: removed",
    "drops[*].tag: added",
    "score: 1 → 2",
    expect.stringMatching(/^drops\[2\d{3}…2999\]\.y: changed \(too large/),
  ]);
});

test("objects that refer to each other, however deep, have one place each", () => {
  const make = (x) => {
    const world = { bodies: [], chain: {} };
    world.bodies.push({ world, x: 0 }, { world, x });
    for (let i = 0, link = world.chain; i < 20_000; i++) link = link.next = { previous: link };
    return world;
  };
  expect(changes(make(1), make(2))).toEqual(["bodies[1].x: 1 → 2"]);
});
