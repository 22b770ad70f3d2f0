import fc from "fast-check";
import { expect, test } from "vitest";
import vectors from "../../fixtures/vectors.json";
import { applyDrag, chaseGuide, createCar, passSector } from "../../scenes/rally/car.js";
import { clockText } from "../../scenes/rally/hud.js";
import { needleDegrees } from "../../scenes/rally/overlays.js";
import { track } from "../../scenes/rally/track.js";
import { Body, vec } from "../../src/kit/index.js";
import { tempFolder, trace } from "../support/cli.js";
import { startSimulation } from "../support/simulate.js";

const pointOf = ([x, y]) => ({ x, y });

test.each(vectors.opponent)(
  "the opponent matches the reference at a drag of $given.speedDivisor",
  ({ given, after }) => {
    const params = { throttle: 0.9, tire: given.tire, drag: 1.08, sandDrag: 1.4 };
    const car = { ...createCar({ ...pointOf(given.car), angle: 0 }), guide: new Body(pointOf(given.guide)) };
    car.onRoad = given.speedDivisor === params.drag;
    const steps = Array.from({ length: 40 }, () => {
      chaseGuide(car, pointOf(given.waypoint), params);
      applyDrag(car, params);
      return [car.body.x, car.body.y, car.guide.x, car.guide.y, car.body.pace];
    });
    for (const [count, { car: place, guide, speed }] of Object.entries(after)) {
      expect(steps[count - 1]).toEqual([...place, ...guide, speed].map((number) => expect.closeTo(number, 9)));
    }
  },
);

test("the guide waits at its waypoint, and the car faces it", () => {
  const car = { ...createCar({ x: 0, y: 0, angle: 0 }), guide: new Body({ x: 40, y: 0 }) };
  for (let step = 0; step < 8; step++) chaseGuide(car, { x: 45, y: 5 }, { throttle: 0.9, tire: 1 });
  expect(car.guide).toMatchObject({ x: 45, y: 5 });
  expect(car.body.angle).toBe(vec.angle(vec.sub(car.guide, car.body)));
});

test("both cars stay on the grid through the intro and the countdown, whatever is pressed", async () => {
  const simulation = await startSimulation("rally", { input: [{ at: 0, key: "ArrowUp", for: 10 }] });
  const race = simulation.state;
  const places = () => [race.player.body.x, race.opponent.body.x];
  const grid = places();
  const phases = [35, 36, 125, 126].map((tick) => {
    simulation.advanceTo(tick);
    return race.phase;
  });
  expect([phases, places()]).toEqual([["intro", "countdown", "countdown", "racing"], grid]);
  simulation.advanceTo(127);
  expect(places().map((x, i) => x > grid[i])).toEqual([true, true]);
  expect((await startSimulation("rally", { set: { intro: 0 } })).state.phase).toBe("countdown");
});

test("keys from --input drive the car: on to the sand, which slows it, and back in reverse", async () => {
  const keys =
    "- {at: 0, key: ArrowUp, for: 4}\n- {at: 1, key: ArrowLeft, for: 0.4}\n- {at: 4, key: ArrowDown, for: 1}\n";
  const flags = ["--preset", "no-intro", "--set", "bump=false", "--input", "keys.yaml", "--fps", 1, "--frames", 6];
  const frames = await trace(["rally", ...flags], { cwd: tempFolder({ "keys.yaml": keys }) });
  const [, straight, , , sand, reversing] = frames.map(({ state }) => state.player);
  expect(straight).toMatchObject({ onRoad: true, body: { angle: 0 } });
  expect(straight.body.pace).toBeGreaterThan(9);
  expect(sand).toMatchObject({ onRoad: false, body: { pace: expect.closeTo(0.9 / 0.4, 3) } });
  expect(sand.body.angle).toBeCloseTo((-72 * Math.PI) / 180, 3);
  expect(reversing.body.pace).toBeLessThan(0);
});

test("a player who never starts loses, and the next race comes", async () => {
  const simulation = await startSimulation("rally", { input: [], set: { bump: false } });
  simulation.advanceTo(30 * 30);
  expect(simulation.state).toMatchObject({ phase: "closing", winner: "opponent", player: { splits: [] } });
  simulation.advanceTo(30 * 48);
  expect(simulation.state).toMatchObject({ phase: "countdown", round: 1, winner: null });
});

test("going back and forth over the line, or across the infield, is no lap", () => {
  const lapsOf = (parts) => {
    const car = createCar(track.at(-30));
    return parts.filter((part) => passSector(Object.assign(car, { along: part * track.length }))).length;
  };
  const wholeLap = Array.from({ length: 50 }, (_, i) => i / 50);
  expect(lapsOf([...wholeLap, 0])).toBe(1);
  expect(lapsOf([0.01, 0.99, 0.01, 0.99, 0.01])).toBe(0);
  expect(lapsOf([...wholeLap.filter((part) => part < 0.1 || part > 0.5), 0])).toBe(0);
});

test("for any seed both cars finish, slide, and keep to the road", async () => {
  const holds = async (seed) => {
    const simulation = await startSimulation("rally", { seed });
    const race = simulation.state;
    for (const round of [0, 1]) {
      const tallies = [race.player, race.opponent].map((car) => ({ car, onRoad: 0, sliding: 0 }));
      while (race.phase !== "results" && race.clock < 900) {
        simulation.advanceTo(simulation.tick + 1);
        for (const tally of race.clock ? tallies : []) {
          tally.onRoad += tally.car.onRoad;
          // Twenty degrees or more between where it points and where it goes.
          tally.sliding += Math.abs(tally.car.body.slip) > 0.34 * tally.car.body.speed;
        }
      }
      for (const { car, onRoad, sliding } of tallies) {
        expect(car.splits).toHaveLength(2);
        expect(onRoad / race.clock).toBeGreaterThan(0.9);
        expect(sliding / race.clock).toBeGreaterThan(0.3);
      }
      expect(race[race.winner].splits[1]).toBe(Math.min(race.player.splits[1], race.opponent.splits[1]));
      simulation.advanceTo(simulation.tick + 150);
      expect(race.round).toBe(round + 1);
    }
  };
  await fc.assert(fc.asyncProperty(fc.nat(), holds), { seed: 1, numRuns: 12 });
});

test("the dial and the clock read rightly", () => {
  expect([0, 50, 100].map(needleDegrees)).toEqual([-120, 0, 120]);
  expect([0, 9.876, 59.999, 754.3].map(clockText)).toEqual(["0:00.00", "0:09.88", "1:00.00", "12:34.30"]);
});
