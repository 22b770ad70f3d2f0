import { expect, test } from "vitest";
import { fail, succeed, trace } from "../support/cli.js";
import { sceneFolder } from "../support/scene.js";

const folder = () =>
  sceneFolder(`rate: 2,
    init: () => ({ energy: -1.5, balls: [{ x: 0, y: 9 }], label: "=1+1", said: 'a, "b"', xs: new Float32Array([0.5]) }),
    step(state) { state.energy *= 2; state.balls.push({ x: state.balls.length, y: 0 }); },
    draw() { throw new Error("drawn"); }`);
const csv = async (...flags) =>
  (await succeed(["render", "scene.ts", "--format", "csv", "-o", "-", "--frames", 3, ...flags], { cwd: folder() }))
    .stdout;

test("a table has a row for each frame, and a cell is empty until its list is long enough", async () => {
  expect(await csv("--fields", "energy, state.balls[1].x,balls.length,balls[0]", "--speed", 2, "--start", 0)).toBe(
    "frame,time,energy,state.balls[1].x,balls.length,balls[0].x,balls[0].y\n0,0,-1.5,,1,0,9\n1,1,-6,1,3,0,9\n2,2,-24,1,5,0,9\n",
  );
});

test("without fields it has every value, and text stays text in a spreadsheet", async () => {
  expect((await csv()).split("\n").slice(0, 2)).toEqual([
    "frame,time,energy,balls[0].x,balls[0].y,label,said,xs[0]",
    `0,0,-1.5,0,9,'=1+1,"a, ""b""",0.5`,
  ]);
});

test("a trace takes the same fields", async () => {
  const [, second] = await trace(["scene.ts", "--frames", 2, "--fields", "energy,balls[1]"], { cwd: folder() });
  expect(second.state).toEqual({ energy: -3, "balls[1]": { x: 1, y: 0 } });
});

test.each([
  ["enrgy", 'Unknown field "enrgy". Did you mean "energy"?'],
  ["balls[2].z", 'In state.balls[2]: Unknown field "z". Choose from: x, y.'],
  ["balls[7].x", "no balls[7].x on any of these frames"],
  ["balls[", "is not a path in the state"],
])("the field %s is refused", async (field, message) => {
  const args = ["render", "scene.ts", "-o", "a.csv", "--frames", 3, "--fields", field];
  expect(await fail(2, args, { cwd: folder() })).toContain(message);
});
