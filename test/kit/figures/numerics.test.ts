import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Discs, ease, Field, Linkage, Noise, rk4 } from "../../../src/kit/figures/index.js";
import { createRandom } from "../../../src/sim/random.js";

describe("a linkage", () => {
  const hanging = (options, bob = { x: 0, y: 100 }) => {
    const net = new Linkage();
    return [net, net.link(net.add({ x: 0, y: 0, pinned: true }), net.add(bob), options)];
  };
  const run = (net, steps, options) => {
    for (let step = 0; step < steps; step++) net.step(0.01, options);
  };

  test("swings with a pendulum's period", () => {
    const [net] = hanging({}, { x: 100 * Math.sin(0.02), y: 100 * Math.cos(0.02) });
    // This gravity makes the period 2 s.
    run(net, 100, { gravity: 100 * Math.PI ** 2, substeps: 50 });
    expect(net.x[1]).toBeCloseTo(-2, 2);
    expect(net.distance(0, 1)).toBeCloseTo(100, 9);
  });

  test.each([1, 20])("stretches by compliance × weight, with %i substeps", (substeps) => {
    const [net] = hanging({ compliance: 0.05 }, { x: 0, y: 100, mass: 2 });
    run(net, 1000, { gravity: 100, drag: 3, substeps });
    expect(net.y[1]).toBeCloseTo(110, 0);
  });

  test("breaks when pulled too far, and the point flies on", () => {
    const [net, link] = hanging({ breaksAt: 1.5 });
    const brokenAt = [149, 151].map((y) => {
      net.moveTo(1, { x: 0, y });
      run(net, 1);
      return link.broken;
    });
    expect(brokenAt).toEqual([false, true]);
    run(net, 1);
    expect([net.at(1).y, net.at(1, 0.5).y]).toEqual([expect.closeTo(153), expect.closeTo(152)]);
  });

  test("a slack link does not push", () => {
    const [net] = hanging({ length: 200, slack: true });
    run(net, 10);
    expect(net.y[1]).toBe(100);
    expect(() => net.link(0, 2)).toThrow("no point 2");
  });
});

describe("a field", () => {
  test("has the Laplacian, gradient and samples of the function that filled it", () => {
    const field = new Field(9, 7).fill((x, y) => x * x + 3 * y * y);
    expect(field.laplacian()[3 * 9 + 4]).toBe(8);
    expect(field.gradient(4, 3)).toEqual({ x: 8, y: 18 });
    expect(new Field(4, 4).fill((x, y) => 2 * x - y + x * y).sample(1.25, 2.5)).toBe(3.125);
  });

  test("of any size follows its edges' rule", () => {
    const side = fc.integer({ min: 1, max: 6 });
    const property = fc.property(side, side, fc.constantFrom("wrap", "clamp", "zero"), (columns, rows, edges) => {
      const field = new Field(columns, rows, { edges }).fill((x, y) => (7 * x + y * y + 1) % 5);
      const { values } = field;
      const beyond = { wrap: values[columns - 1], clamp: values[0], zero: 0 };
      expect(field.get(-1, 0)).toBe(beyond[edges]);
      const around = (x, y) => field.get(x - 1, y) + field.get(x + 1, y) + field.get(x, y - 1) + field.get(x, y + 1);
      const laplacian = field.laplacian();
      expect(laplacian).toEqual(new Field(columns, rows).fill((x, y, i) => around(x, y) - 4 * values[i]).values);
      // Diffusion loses nothing through these edges.
      if (edges !== "zero") expect(laplacian.reduce((sum, value) => sum + value)).toBe(0);
      field.set(-1, 0, 9);
      expect(values.includes(9)).toBe(edges === "wrap");
    });
    fc.assert(property, { seed: 1 });
  });

  test("past the size limit is refused", () => expect(() => new Field(1e5, 1e5)).toThrow("rows must be"));
});

test("noise follows its seed, is smooth, and stays from -1 to 1", () => {
  const line = (noise) => Array.from({ length: 2000 }, (_, i) => noise.at(i / 100));
  const values = line(new Noise(createRandom(1), { octaves: 3 }));
  expect(line(new Noise(createRandom(1), { octaves: 3 }))).toEqual(values);
  expect(line(new Noise(createRandom(2), { octaves: 3 }))).not.toEqual(values);
  expect(Math.max(...values.map(Math.abs))).toSatisfy((most) => most > 0.5 && most <= 1);
  expect(Math.max(...values.slice(1).map((value, i) => Math.abs(value - values[i])))).toBeLessThan(0.15);
});

test("every easing goes from 0 to 1, and its Out mirrors its In", () => {
  for (const [name, curve] of Object.entries(ease)) {
    expect([-1, 0, 1, 2].map(curve), name).toEqual([0, 0, 1, 1]);
    if (name.endsWith("In")) expect(ease[name.replace(/In$/, "Out")](0.3)).toBeCloseTo(1 - curve(0.7), 12);
  }
  expect(ease.cubicIn(0.5)).toBe(0.125);
});

test("outside a sandbox too, the tools use none of the Math functions that differ between machines", () => {
  const spies = ["sin", "cos", "tan", "atan2", "exp", "log", "pow", "hypot", "cbrt"].map((name) =>
    vi.spyOn(Math, name),
  );
  const discs = new Discs({
    bounds: { width: 20, height: 20 },
    gravity: 9,
    walls: [{ from: { x: 0, y: 9 }, to: { x: 9, y: 15 } }],
  });
  const net = new Linkage();
  for (const x of [3, 5, 9]) discs.add({ x, y: 3, radius: 2 });
  net.link(net.add({ x: 0, y: 0 }), net.add({ x: 1, y: 1 }));
  discs.step(3);
  net.step(1);
  rk4([1], (y) => y, 1);
  const noise = new Noise("key", { octaves: 2 });
  new Field(4, 4).fill((x, y) => noise.at(x, y) + noise.at(x, y, 1) + noise.at(x, y, 1, 1)).laplacian();
  for (const [name, curve] of Object.entries(ease)) if (!/^(sin|exp|elastic)/.test(name)) curve(0.3);
  const calls = spies.flatMap(({ mock }) => mock.calls);
  vi.restoreAllMocks();
  expect(calls).toEqual([]);
});
