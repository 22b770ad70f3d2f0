import fc from "fast-check";
import { expect, test } from "vitest";
import { Discs, NeighborGrid } from "../../../src/kit/figures/index.js";
import { createRandom } from "../../../src/sim/random.js";

const run = (discs, steps, dt = 1 / 30) => {
  for (let step = 0; step < steps; step++) discs.step(dt);
};

test("the grid finds exactly the pairs and neighbours that comparing all points does", () => {
  const place = fc.oneof(
    { arbitrary: fc.double({ min: -30, max: 30, noNaN: true }), weight: 20 },
    { arbitrary: fc.constantFrom(1e12, -1e9, NaN, Infinity), weight: 1 },
  );
  const anyPoints = fc.array(fc.record({ x: place, y: place }), { maxLength: 80, size: "max" });
  const property = fc.property(anyPoints, fc.double({ min: 0.5, max: 40, noNaN: true }), (points, reach) => {
    const grid = new NeighborGrid(points, reach);
    const near = (a) => points.flatMap((b, j) => ((a.x - b.x) ** 2 + (a.y - b.y) ** 2 < reach * reach ? [j] : []));
    const found = [];
    grid.forEachPair((i, j) => found.push(`${Math.min(i, j)} ${Math.max(i, j)}`));
    expect(found.sort()).toEqual(points.flatMap((a, i) => near(a).flatMap((j) => (j > i ? [`${i} ${j}`] : []))).sort());
    for (const point of points.slice(0, 5)) expect(grid.near(point).sort((a, b) => a - b)).toEqual(near(point));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a dropped disc is back at its height after 1,000 bounces, whatever the step", () => {
  for (const stepsABounce of [1, 7, 50]) {
    const discs = new Discs({ bounds: { width: 100, height: 120 }, gravity: 200 });
    discs.add({ x: 50, y: 10, radius: 10 });
    // It falls 100 units in one second.
    run(discs, 1000 * stepsABounce, 2 / stepsABounce);
    expect(discs.y[0]).toBeCloseTo(10, 6);
  }
});

test("a glancing hit sends the discs where the exact collision does", () => {
  const discs = new Discs();
  discs.add({ x: 0, y: 0, vx: 10, radius: 2 });
  discs.add({ x: 14, y: 3, radius: 3, mass: 3 });
  run(discs, 14, 1 / 7);
  // They touch after one second, along (0.8, 0.6), closing at 8. The heavy one leaves at 2 × 8 / (1 + 3).
  const expected = [10 + 0.4, 14 + 3.2, -7.2, 3 + 2.4];
  expect([...discs.x, ...discs.y]).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});

test("any crowd keeps its energy, and stays in its box and on its side of a wall", () => {
  const property = fc.property(
    fc.nat(),
    fc.constantFrom(0, 30, 900),
    fc.constantFrom(0, 20, 600),
    (seed, pull, speed) => {
      const random = createRandom(seed);
      const walls = [
        { from: { x: 50, y: -10 }, to: { x: 60, y: 110 } },
        { from: { x: 10, y: 60 }, to: { x: 30, y: 70 } },
      ];
      const discs = new Discs({ bounds: { width: 100, height: 100 }, gravity: { x: pull * random(), y: pull }, walls });
      for (let i = 0; i < 50; i++) {
        const [vx, vy] = [random.gaussian(0, speed), random.gaussian(0, speed)];
        discs.add({
          x: random.range(0, 45),
          y: random.range(0, 100),
          vx,
          vy,
          radius: random.range(2, 5),
          mass: random.range(1, 20),
        });
      }
      const energy = discs.energy();
      run(discs, 40);
      expect(Math.abs(discs.energy() - energy)).toBeLessThanOrEqual(1e-11 * energy);
      const strays = discs.radius.filter((radius, i) => {
        const [x, y] = [discs.x[i], discs.y[i]];
        return !(x >= radius && y >= radius && y <= 100 - radius && x < 50 + (y + 10) / 12);
      });
      expect(strays).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("discs that start on one spot part, and one at rest on the floor stays", () => {
  const discs = new Discs({ bounds: { width: 100, height: 100 }, gravity: 10 });
  for (const y of [20, 20]) discs.add({ x: 50, y, radius: 5 });
  discs.add({ x: 10, y: 100, radius: 5 });
  run(discs, 10);
  expect(discs.x[1] - discs.x[0]).toBeCloseTo(10);
  expect([discs.y[2], Math.abs(discs.vy[2])]).toEqual([95, 0]);
});

test("mistakes are named", () => {
  const discs = new Discs({ bounds: { width: 10, height: 10 } });
  expect(() => discs.add({ x: 1, y: 1 })).toThrow("radius must be a number above 0");
  expect(() => discs.add({ x: NaN, y: 1, radius: 1 })).toThrow("x must be a finite number");
  expect(() => discs.add({ x: 1, y: 1, radius: 5 })).toThrow("no room");
  expect(() => discs.step()).toThrow("dt must be");
});
