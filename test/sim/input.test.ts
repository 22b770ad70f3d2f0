import { expect, test } from "vitest";
import { fail, trace } from "../support/cli.js";
import { sceneFolder } from "../support/scene.js";

const RECORDER = `
  size: [100, 100], rate: 10,
  input: [{ at: 0.1, key: "x", for: 0.1 }], inputPeriod: 0.5,
  init: () => ({}),
  step: (state, { pointer, keys, hasInput }) => Object.assign(state, { ...pointer, keys: [...keys].join(), space: keys.has(" "), hasInput }),
  draw() {},`;

async function play(script, frames = 9) {
  const cwd = sceneFolder(RECORDER, { "play.yaml": script ?? "" });
  const lines = await trace(
    ["scene.ts", "--start", 1, "--frames", frames, ...(script ? ["--input", "play.yaml"] : [])],
    { cwd },
  );
  return (field) => lines.map(({ state }) => state[field]);
}

test("a script glides the pointer, and holds its button and keys", async () => {
  const seen = await play(
    `
- { at: 0, pointer: [0, 10] }
- { at: 0.2, pointer: [40, 10], over: 0.4 }
- { at: 0.31, button: down }
- { at: 0.5, button: up }
- { at: 0, key: ArrowUp, for: 0.3 }
- { at: 0.1, key: ArrowUp, for: 0.1 }
- { at: 0.2, key: Space, for: 0 }`,
    8,
  );
  expect(seen("x")).toEqual([0, 0, 0, 10, 20, 30, 40, 40]);
  expect(seen("down")).toEqual([false, false, false, true, true, false, false, false]);
  expect(seen("keys")).toEqual(["ArrowUp", "ArrowUp", "ArrowUp,Space", "", "", "", "", ""]);
  expect(seen("space").indexOf(true)).toBe(2);
  expect(seen("hasInput")[0]).toBe(true);
});

test("without a script the scene's own plays, and repeats", async () => {
  const seen = await play(undefined);
  expect(seen("keys")).toEqual(["", "x", "", "", "", "", "x", "", ""]);
  expect(seen("hasInput")[0]).toBe(false);
});

test("a script reads the same however it was saved or typed", async () => {
  const typed = await play('\uFEFF- At: "100 ms"\r\n  KEY: arrow up\r\n  For: 0.2s\r\n');
  const clean = await play('{ "version": 1, "events": [{ "at": 0.1, "key": "ArrowUp", "for": 0.2 }] }');
  expect(typed("keys")).toEqual(clean("keys"));
  expect(clean("keys")[1]).toBe("ArrowUp");
});

test.each([
  ["- { at: 0, key: a, for: 1 }\n- { at: 1, key: ArowUp, for: 1 }", /play.yaml:2: .*Did you mean "ArrowUp"/],
  ["- at: 1\n  pointr: [1, 2]", /play.yaml:2: .*Did you mean "pointer"/],
  ["- at: -1\n  button: down", /play.yaml:1: "at" must be a time/],
  ["- at: 1\n  pointer: [1]", /play.yaml:2: "pointer" must be \[x, y\]/],
  ["- { at: 1, key: a }", /play.yaml:1: This event needs "for"/],
  ["version: 2\nevents: []", /play.yaml:1: .*version 2/],
  ["- { at: 1, key: a", /play.yaml:1: /],
])("a wrong script is refused with its line: %j", async (script, message) => {
  const cwd = sceneFolder(RECORDER, { "play.yaml": script });
  expect(await fail(2, ["render", "scene.ts", "--input", "play.yaml"], { cwd })).toMatch(message);
});
