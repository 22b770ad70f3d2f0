import fc from "fast-check";
import { expect, test } from "vitest";
import { StateGuard } from "../../src/sim/state/guard.js";
import { hashState } from "../../src/sim/state/hash.js";
import { copyState, findNaN, findOpaque, firstDifference, stateToJson } from "../../src/sim/state/inspect.js";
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
  const guard = new StateGuard();
  guard.remember(chain(50_000));
  expect(guard.changedPath()).toBeUndefined();
});

test("an object with a view is hashed by that alone", () => {
  const viewed = (inside) => ({ inside, [stateView]: () => ({ x: 1 }) });
  expect(hashState(viewed(1))).toBe(hashState(viewed(2)));
});

test.each([
  ["state.balls[1].x", (state) => state.balls[1].x++],
  ["state.balls.length", (state) => state.balls.pop()],
  ["state.balls[0]", (state) => state.balls.reverse()],
  ["state.heat[2]", (state) => state.heat.fill(1, 2)],
  ["state.added", (state) => Object.assign(state, { added: 1 })],
  ['state["a b"][0]', (state) => state["a b"].set("key", 2)],
])("the guard names %s", (path, change) => {
  const state = { balls: [{ x: 1 }, { x: NaN }], heat: new Float64Array(4), "a b": new Map([["key", 1]]) };
  state.balls[1].x = 2;
  const guard = new StateGuard();
  guard.remember(state);
  expect(guard.changedPath()).toBeUndefined();
  change(state);
  expect(guard.changedPath()).toBe(path);
});

test("NaN and hidden data are found by path", () => {
  expect(findNaN({ list: [1, { speed: new Float32Array([0, NaN]) }] })).toBe("state.list[1].speed[1]");
  expect(findNaN({ list: [1] })).toBeUndefined();
  expect(findOpaque({ world: { tick() {}, nodes() {}, stop() {} } })).toBe("state.world");
  expect(findOpaque({ options: { ease() {} }, x: 1 })).toBeUndefined();
});
