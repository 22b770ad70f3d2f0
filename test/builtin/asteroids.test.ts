import fc from "fast-check";
import { expect, test } from "vitest";
import vectors from "../../fixtures/vectors.json";
import { Body, degrees, Outline, vec } from "../../src/kit/index.js";
import { tempFolder, trace } from "../support/cli.js";
import { startSimulation } from "../support/simulate.js";

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 9));
const hold = (key, from, steps) => ({ at: from / 30, key, for: steps / 30 });

/** A game among rocks that stand still, which only these keys play. */
const still = (input = [], set = {}) =>
  startSimulation("asteroids", { input, set: { rockSpeed: 0, rockSpin: 0, ...set } });

function stepsUntil(simulation, done) {
  const from = simulation.tick;
  while (!done(simulation.state) && simulation.tick < from + 5000) simulation.advanceTo(simulation.tick + 1);
  return simulation.tick - from;
}

test.each(vectors.ship)("keys from --input fly the ship as the reference does", async ({ given, ...expected }) => {
  const events = [...given.held.map((key) => hold(key, 0, given.steps)), hold("Space", given.steps - 1, 1)];
  const cwd = tempFolder({ "keys.json": JSON.stringify(events) });
  const { ship, shots } = (await trace(["asteroids", "--input", "keys.json", "--frames", 13], { cwd }))[12].state;
  const { position, velocity, headingDegrees, shotFiredNow } = expected;
  expect([ship.x, ship.y, ship.vx, ship.vy, degrees(ship.angle)]).toEqual(
    near([...position, ...velocity, headingDegrees]),
  );
  expect(shots.map(({ x, y, vx, vy }) => [x, y, vx, vy])).toEqual([
    near([...shotFiredNow.position, ...shotFiredNow.velocity]),
  ]);
});

test("with input the autopilot stands aside", async () => {
  const simulation = await still();
  simulation.advanceTo(200);
  expect(simulation.state).toMatchObject({ ship: { x: 275, y: 200, angle: 0 }, shots: [], score: 0 });
});

test("releasing one key does not cancel another; the ship coasts and wraps", async () => {
  const simulation = await still([hold("ArrowLeft", 0, 36), hold("ArrowRight", 18, 6), hold("ArrowUp", 40, 20)], {
    shield: 30,
  });
  const { ship } = simulation.state;
  simulation.advanceTo(130);
  expect([degrees(ship.angle), ship.speed]).toEqual(near([-150, 6]));
  expect(ship.x).toBeCloseTo(550 + 275 - (63 + 70 * 6) * Math.cos(Math.PI / 6), 9);
});

test("held, Space fires five times a second up to five shots, which end at the edge", async () => {
  const simulation = await still([hold("Space", 0, 50)]);
  for (const { body } of simulation.state.rocks) body.place({ x: 60, y: 60 });
  const counts = [1, 6, 7, 25, 50, 55, 80].map((tick) => {
    simulation.advanceTo(tick);
    return simulation.state.shots.length;
  });
  expect(counts).toEqual([1, 1, 2, 5, 5, 4, 0]);
});

test("hits follow a rock's real outline, also across an edge", async () => {
  const simulation = await still();
  const game = simulation.state;
  const [rock] = game.rocks.splice(0, 3, game.rocks[0]);
  const corners = [
    [-30, -30],
    [30, -30],
    [0, 0],
    [30, 30],
    [-30, 30],
  ];
  rock.outline = new Outline(corners.map(([x, y]) => ({ x, y })));
  rock.body.place({ x: 5, y: 100 }, 0);
  game.shots.push(new Body({ x: 20, y: 100 }));
  simulation.advanceTo(1);
  expect(game.score).toBe(0);
  game.shots = [new Body({ x: 540, y: 100 })];
  simulation.advanceTo(2);
  expect(game).toMatchObject({ score: 10, shots: [], rocks: [{ size: 0.5 }, { size: 0.5 }] });
});

test("a lost ship returns after two seconds; the fifth ends the game, which restarts", async () => {
  const simulation = await still([], { shield: 0 });
  const game = simulation.state;
  game.rocks[0].body.place(game.ship);
  for (let lives = 4; lives > 0; lives--) {
    stepsUntil(simulation, ({ alive }) => !alive);
    expect([game.lives, stepsUntil(simulation, ({ alive }) => alive)]).toEqual([lives, 60]);
  }
  stepsUntil(simulation, ({ timers }) => timers.restart.running);
  expect([game.lives, stepsUntil(simulation, ({ alive }) => alive)]).toEqual([0, 120]);
  expect([game.lives, game.wave, game.rocks.length]).toEqual([5, 1, 3]);
});

test("for any seed the autopilot clears waves, with at most five shots and a score that adds up", async () => {
  // What is still to be won from a rock of each size, its pieces included.
  const worth = { 1: 510, 0.5: 250, 0.25: 100 };
  const holds = async (seed) => {
    const simulation = await startSimulation("asteroids", { seed });
    const game = simulation.state;
    let total = 0;
    for (const wave of [1, 2, 3]) {
      expect([game.wave, game.rocks.length]).toEqual([wave, wave + 2]);
      for (const { body } of game.rocks) {
        expect(vec.distance(body, game.ship)).toBeGreaterThanOrEqual(140);
        expect(Math.max(Math.abs(body.vx), Math.abs(body.vy))).toBeLessThanOrEqual(3);
      }
      total += (wave + 2) * worth[1];
      stepsUntil(simulation, ({ rocks, shots, score }) => {
        const left = rocks.reduce((sum, { size }) => sum + worth[size], 0);
        if (shots.length > 5 || score + left !== total)
          expect.fail(`step ${simulation.tick}: ${shots.length} shots, score ${score}`);
        return !rocks.length;
      });
      expect(stepsUntil(simulation, ({ rocks }) => rocks.length)).toBe(60);
    }
    expect(game.lives).toBeGreaterThanOrEqual(3);
  };
  await fc.assert(fc.asyncProperty(fc.nat(), holds), { seed: 1, numRuns: 12 });
});
