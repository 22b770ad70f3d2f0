import fc from "fast-check";
import { expect, test } from "vitest";
import { hashState } from "../../src/sim/state/hash.js";
import { copyState, findNaN, firstDifference, stateToJson } from "../../src/sim/state/inspect.js";
import { Snapshot } from "../../src/sim/state/snapshot.js";
import { stateView } from "../../src/sim/state/view.js";

const anyState = fc.anything({
  withMap: true,
  withSet: true,
  withTypedArray: true,
  withBigInt: true,
  key: fc.string({ maxLength: 4 }),
});

test("the hash's encoding is pinned, since golden manifests store it", () => {
  expect(
    hashState({ b: [1, -0, NaN, "é", null, true], a: new Float32Array([1.5]), c: new Map([[1, {}]]) }),
  ).toMatchInlineSnapshot(`"ce1c1046817a7988"`);
});

test("a copy has the same hash and no difference", () => {
  fc.assert(
    fc.property(anyState, (state) => {
      expect(hashState(copyState(state))).toBe(hashState(state));
      expect(firstDifference(copyState(state), copyState(state))).toBeUndefined();
      expect(() => JSON.stringify(stateToJson(state))).not.toThrow();
    }),
    { seed: 2 },
  );
});

test("a snapshot notices whatever changes the hash, however often it is reused", () => {
  const snapshot = new Snapshot();
  const changed = fc.tuple(anyState, anyState, anyState);
  fc.assert(
    fc.property(changed, ([kept, before, after]) => {
      snapshot.take([kept, before]);
      expect(snapshot.change([kept, before])).toBeUndefined();
      if (hashState([kept, before]) !== hashState([kept, after])) expect(snapshot.change([kept, after])).toBeDefined();
    }),
    { seed: 3, numRuns: 300 },
  );
});

test("different states have different hashes", () => {
  const states = [
    0,
    -0,
    "0",
    0n,
    null,
    undefined,
    [],
    {},
    [[]],
    [0],
    { 0: 0 },
    ["a", "b"],
    ["ab"],
    0.1 + 0.2,
    0.3,
    new Int32Array(1),
  ];
  expect(new Set(states.map(hashState)).size).toBe(states.length);
});

test("the hash ignores property order and the bits of a NaN", () => {
  expect(hashState({ x: 1, y: { z: 2 } })).toBe(hashState({ y: { z: 2 }, x: 1 }));
  const nanWith = (bits) => new Float32Array(Uint32Array.of(bits).buffer);
  expect(hashState(nanWith(0x7fc00000))).toBe(hashState(nanWith(0xffc00000)));
});

test("cycles and long chains are hashed, guarded and traced", () => {
  const chain = (length) => {
    const head = { value: 0 };
    let link = head;
    for (let value = 1; value < length; value++) link = link.next = { value, head };
    return head;
  };
  expect(hashState(chain(50_000))).not.toBe(hashState(chain(50_001)));
  expect(stateToJson(chain(2))).toEqual({ value: 0, next: { value: 1, head: { $ref: "state" } } });
  expect(new Snapshot().take(chain(50_000)).change(chain(50_000))).toBeUndefined();
});

test("an object with a view is hashed by that alone", () => {
  const viewed = (inside) => ({ inside, [stateView]: () => ({ x: 1 }) });
  expect(hashState(viewed(1))).toBe(hashState(viewed(2)));
});

test.each([
  ["state.balls[1].x", (state) => state.balls[1].x++],
  ["state.balls.length", (state) => state.balls.pop()],
  ["state.balls[0].x", (state) => state.balls.reverse()],
  ["state.heat[2]", (state) => state.heat.fill(1, 2)],
  ["state.added", (state) => Object.assign(state, { added: 1 })],
  ['state["a b"][0][1]', (state) => state["a b"].set("key", 2)],
])("the guard names %s", (path, change) => {
  const state = { balls: [{ x: 1 }, { x: NaN }], heat: new Float64Array(4), "a b": new Map([["key", 1]]) };
  state.balls[1].x = 2;
  const snapshot = new Snapshot().take(state);
  expect(snapshot.change(state)?.path).toBeUndefined();
  change(state);
  expect(snapshot.change(state)?.path).toBe(path);
});

test("a NaN is found by path", () => {
  expect(findNaN({ list: [1, { speed: new Float32Array([0, NaN]) }] })).toBe("state.list[1].speed[1]");
  expect(findNaN({ list: [1] })).toBeUndefined();
});
