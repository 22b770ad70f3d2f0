import { describe, expect, test } from "vitest";
import { rk4, velocityVerlet } from "../../../src/kit/figures/index.js";

/** Each integrator as a function from a start to the positions and velocities at a time, in so many steps. */
const METHODS = {
  rk4(position, velocity, acceleration, time, substeps) {
    const state = Float64Array.from([...position, ...velocity]);
    const half = position.length;
    rk4(state, (y, t) => [...y.slice(half), ...acceleration(y.slice(0, half), t)], time, { substeps });
    return [...state];
  },
  velocityVerlet(position, velocity, acceleration, time, substeps) {
    const [x, v] = [[...position], [...velocity]];
    velocityVerlet(x, v, acceleration, time, { substeps });
    return [...x, ...v];
  },
};

const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

/** Unit masses in a plane, with G = 1. */
const attraction = (places) =>
  places.map((place, i) => {
    const own = i - (i % 2);
    let sum = 0;
    for (let other = 0; other < places.length; other += 2) {
      const apart = Math.hypot(places[other] - places[own], places[other + 1] - places[own + 1]);
      if (other !== own) sum += (places[other + (i % 2)] - place) / apart ** 3;
    }
    return sum;
  });

// The figure-eight orbit of Chenciner and Montgomery, with Simó's starting values and period.
const EIGHT = {
  position: [0.97000436, -0.24308753, -0.97000436, 0.24308753, 0, 0],
  velocity: [0.466203685, 0.43236573, 0.466203685, 0.43236573, -0.93240737, -0.86473146],
  period: 6.32591398,
};

describe.each([
  ["rk4", 4],
  ["velocityVerlet", 2],
])("%s", (name, order) => {
  const solve = METHODS[name];

  test(`converges with order ${order}, under a force that depends on time`, () => {
    // x'' = -x + cos 2t, from rest at 0, is x = (cos t - cos 2t) / 3.
    const exact = [(Math.cos(3) - Math.cos(6)) / 3, (2 * Math.sin(6) - Math.sin(3)) / 3];
    const [coarse, fine] = [200, 400].map((steps) =>
      distance(
        solve([0], [0], ([x], t) => [Math.cos(2 * t) - x], 3, steps),
        exact,
      ),
    );
    expect(Math.log2(coarse / fine)).toBeCloseTo(order, 1);
  });

  test("closes the figure eight after 6.3259, and not sooner or later", () => {
    const { position, velocity, period } = EIGHT;
    const missAt = (time) => distance(solve(position, velocity, attraction, time, 8000), [...position, ...velocity]);
    expect(missAt(period)).toBeLessThan(order === 4 ? 2e-7 : 1e-5);
    expect(Math.min(missAt(6.3258), missAt(6.326))).toBeGreaterThan(1e-4);
  });
});

test("one step of rk4 on y' = y is the exponential series to its fourth power", () => {
  const y = [1];
  rk4(y, (values) => values, 1);
  expect(y[0]).toBeCloseTo(1 + 1 + 1 / 2 + 1 / 6 + 1 / 24, 14);
});

test("velocity Verlet's energy does not drift in 16,000 swings", () => {
  const [x, v] = METHODS.velocityVerlet([1], [0], ([place]) => [-place], 100_000, 500_000);
  expect(Math.abs(x * x + v * v - 1)).toBeLessThan(0.2 ** 2 / 4 + 1e-9);
});

test("a step starts at the time that it is given", () => {
  const [y, x, v] = [[0], [0], [0]];
  rk4(y, (_, time) => [time], 1, { time: 10 });
  velocityVerlet(x, v, (_, time) => [time], 1, { time: 10 });
  expect([y[0], v[0]]).toEqual([10.5, 10.5]);
});

test("mistakes are named", () => {
  expect(() => rk4([1, 2], () => [1], 1)).toThrow("an array of 2 rates");
  expect(() => rk4([1], () => {}, 1)).toThrow("not undefined");
  expect(() => rk4([1], (y) => y)).toThrow("dt must be a finite number");
  expect(() => velocityVerlet([1], [], (y) => y, 1)).toThrow("1 positions but 0 velocities");
});
