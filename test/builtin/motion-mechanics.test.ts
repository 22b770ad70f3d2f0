import { vec } from "motionsim";
import { expect, test } from "vitest";
import vectors from "../../fixtures/vectors.json";
import { fail } from "../support/cli.js";
import { startSimulation } from "../support/simulate.js";

const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 9));

/** Starts a scene, with no input unless given, and returns a function that gives its state after so many steps. */
async function play(scene, set = {}, input = []) {
  const simulation = await startSimulation(scene, { set, input });
  return (steps) => {
    simulation.advanceTo(Number(steps));
    return simulation.state;
  };
}

/** Takes what is at `from`, moves it by (30, -60) over three steps, and lets go in the fifth. */
const toss = ([x, y]) => [
  { at: 0, pointer: [x, y] },
  { at: 0, button: "down" },
  { at: 0, pointer: [x + 30, y - 60], over: 3 / 30 },
  { at: 4 / 30, button: "up" },
];

test.each(vectors.ribbon)("kite: the reference ribbon after $given.steps steps", async (reference) => {
  const { given, points, segmentColors } = reference;
  // The scene draws both rates from one range, and the reference has two: each wave is run at its own.
  const atRate = async (fall) =>
    (await play("kite", { pitch0: [given.d0], pitch1: [given.d1], fall: [fall] }))(given.steps).ribbons[0];
  const ribbon = await atRate(given.fall0);
  ribbon.phases[1] = (await atRate(given.fall1)).phases[1];
  const actual = ribbon.at(1);
  for (const [i, point] of Object.entries(points)) expect([actual[i].x, actual[i].y]).toEqual(near(...point));
  for (const [i, color] of Object.entries(segmentColors))
    expect(ribbon.shade(actual[i], actual[+i + 1])).toEqual(color);
});

test("kite: each wave of each ribbon falls at its own rate, within the range", async () => {
  const falls = (await play("kite"))(1).ribbons.flatMap((ribbon) => ribbon.phases.map((phase) => -phase));
  expect(new Set(falls).size).toBe(10);
  expect(falls.filter((fall) => fall < 0.05 || fall >= 0.15)).toEqual([]);
});

test.each(vectors.spring)("spring: the reference values", async ({ given, after }) => {
  const stateAfter = await play("spring", { startX: given.x, anchorX: given.anchor });
  for (const [steps, { x, v }] of Object.entries(after)) {
    const { ball } = stateAfter(steps);
    expect([ball.x, ball.vx]).toEqual(near(x, v));
  }
});

test("spring: gravity hangs the ball below its anchor, but not off a rail", async () => {
  expect((await play("spring", { gravity: 5 }))(600).ball.y).toBeCloseTo(225, 6);
  const stateAfter = await play("spring", { gravity: 5, axes: 1 }, toss([75, 200]));
  expect([3, 10].map((steps) => stateAfter(steps).ball.y)).toEqual([200, 200]);
});

test.each([
  ["fixed", [275, 200]],
  ["draggable", [305, 140]],
  ["pointer", [400, 300]],
])("spring: where the ball settles with the anchor %s", async (anchor, place) => {
  const { ball } = (await play("spring", { anchor }, [...toss([275, 200]), { at: 1, pointer: [400, 300] }]))(900);
  expect([ball.x, ball.y]).toEqual(near(...place));
});

test.each(vectors.orbit)("orbit: the reference values", async ({ given, after }) => {
  const stateAfter = await play("orbit", { x1: given.position[0], y1: given.position[1] });
  for (const [steps, place] of Object.entries(after))
    expect(Object.values(stateAfter(steps).ships[0])).toEqual(near(...place));
});

test("circle: a quarter turn takes 90 steps, clockwise", async () => {
  const { x, y } = (await play("circle"))(90);
  expect([x, y]).toEqual(near(275, 300));
});

test("accelerate: it moves before it speeds up", async () => {
  const stateAfter = await play("accelerate");
  expect([1, 2, 100].map((steps) => stateAfter(steps).ball.x)).toEqual(near(40, 40.05, 287.5));
});

test("follow: easing closes a tenth of the gap, and the ship points at the pointer", async () => {
  const { ship } = (await play("follow", { startX: 275, startY: 300 }))(2);
  expect([ship.x, ship.y, ship.angle]).toEqual(near(275, 281, -Math.PI / 2));
});

test("follow: at constant speed it stops within a step of the pointer, and stays", async () => {
  const stateAfter = await play("follow", { mode: "constant", startX: 222, startY: 200 });
  expect([1, 10, 11, 12, 99].map((steps) => stateAfter(steps).ship.x)).toEqual(near(227, 272, 272, 272, 272));
});

test.each([
  ["gravity", 130, [9.8, -18.62]],
  ["bounce", 180, [10, -19.5]],
  ["spring", 75, [39.6, -7.2]],
])("%s: a thrown ball flies on from its last displacement", async (scene, startX, velocity) => {
  const { ball } = (
    await play(scene, { startX, startY: 200, ...(scene === "bounce" && { walls: [] }) }, toss([startX, 200]))
  )(5);
  expect([ball.vx, ball.vy]).toEqual(near(...velocity));
});

test("gravity: a user's press beside the ball does not take it, and it comes to rest on the floor", async () => {
  const stateAfter = await play("gravity", {}, toss([400, 100]));
  expect(stateAfter(2).ball.grip.held).toBe(false);
  expect(stateAfter(900).ball).toMatchObject({ x: 130, y: 384 });
});

test("bounce: left alone, the ball meets all five walls", async () => {
  const stateAfter = await play("bounce");
  const met = new Set();
  for (let steps = 1; steps < 200; steps++) {
    for (const [wall, flash] of stateAfter(steps).flashes.entries()) if (flash) met.add(wall);
  }
  expect([...met]).toEqual([0, 1, 2, 3, 4]);
});

test.each(["gravity", "bounce", "spring"])("%s: its own script presses on the ball itself", async (scene) => {
  const simulation = await startSimulation(scene);
  const { ball } = simulation.state;
  const misses = [];
  while (simulation.tick < simulation.settings.period * 30) {
    const before = ball.at(1);
    simulation.advanceTo(simulation.tick + 1);
    if (ball.heldFor === 1) misses.push(vec.distance(before, simulation.input.pointer));
  }
  expect(misses.length).toBeGreaterThan(1);
  expect(Math.max(...misses)).toBeLessThan(ball.radius);
});

test.each([
  ["bounce", "walls=1,2,3", "four numbers for each wall"],
  ["kite", "colors=reddish", '"reddish"'],
  ["kite", "fall=0.1,0.2,0.3", "a low and a high one"],
])("%s: --set %s is refused with its cause", async (scene, setting, cause) => {
  expect(await fail(1, ["trace", scene, "--set", setting])).toContain(cause);
});
