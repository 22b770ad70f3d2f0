import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Body, Camera, Outline, Skidder, Timer, vec } from "../../src/kit/index.js";
import { pixelAt } from "../support/decode.js";
import { sceneFolder, stillIn } from "../support/scene.js";

const number = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const point = fc.record({ x: number(-10, 40), y: number(-10, 40) });

describe("Timer", () => {
  test.each([
    [3, [false, false, true, false]],
    [1.6, [false, true, false, false]],
    [0, [true, false, false, false]],
    [undefined, [false, false, false, false]],
  ])("of %s steps goes off as %j", (steps, expected) => {
    const timer = new Timer(steps);
    expect(expected.map(() => timer.tick())).toEqual(expected);
  });

  test("progress is smooth between steps, and a stopped timer stays silent", () => {
    const timer = new Timer(4);
    expect(timer.progress(0.5)).toBe(0);
    timer.tick();
    expect([timer.progress(0.5), timer.progress()]).toEqual([0.125, 0.25]);
    expect([timer.stop().tick(), timer.running, timer.progress()]).toEqual([false, false, 1]);
  });
});

describe("Outline", () => {
  const corners = [
    [0, 0],
    [30, 0],
    [30, 10],
    [10, 10],
    [10, 30],
    [0, 30],
  ];
  const ell = new Outline(corners.map(([x, y]) => ({ x, y })));
  const isInEll = ({ x, y }) => x > 0 && y > 0 && ((x < 30 && y < 10) || (x < 10 && y < 30));

  test("contains follows a concave shape, however it is moved, turned and scaled", () => {
    const pose = fc.record({ x: number(-99, 99), y: number(-99, 99), angle: number(-7, 7) });
    const holds = (local, at, scale) => {
      fc.pre(ell.nearest(local).distance > 1e-6);
      expect(ell.contains(local)).toBe(isInEll(local));
      expect(ell.contains(vec.add(at, vec.rotate(vec.scale(local, scale), at.angle)), at, scale)).toBe(isInEll(local));
    };
    fc.assert(fc.property(point, pose, number(0.1, 4), holds), { seed: 1, numRuns: 1000 });
  });

  test("a point level with a corner is judged rightly", () => {
    expect([ell.contains({ x: 5, y: 10 }), ell.contains({ x: -5, y: 10 })]).toEqual([true, false]);
  });

  test("at and nearest agree", () => {
    expect(ell.length).toBe(120);
    expect(ell.at(35 - 120, 2)).toEqual({ x: 28, y: 5, angle: Math.PI / 2 });
    const holds = (place) => {
      const { distance, along } = ell.nearest(place);
      expect(vec.distance(ell.at(along), place)).toBeCloseTo(distance, 9);
      for (let way = 0; way < 120; way += 5) expect(vec.distance(ell.at(way), place)).toBeGreaterThan(distance - 1e-9);
    };
    fc.assert(fc.property(point, holds), { seed: 1 });
  });

  test("a repeated point does no harm, and too few are refused", () => {
    const closed = new Outline([...ell.points, ell.points[0]]);
    expect(closed.nearest({ x: -3, y: -4 })).toEqual({ distance: 5, along: 0 });
    expect(() => new Outline(ell.points.slice(0, 2))).toThrow(/at least 3 points, not 2/);
  });
});

describe("Skidder", () => {
  const car = (options, pace) => Object.assign(new Skidder(options), { pace });

  test("never goes faster than its pace or its last speed, and stays finite at rest", () => {
    const holds = (vx, pace, tire, target) => {
      const body = car({ vx }, pace).chase(target, tire);
      expect(body.speed).toBeLessThanOrEqual(Math.max(Math.abs(vx), Math.abs(pace)) + 1e-9);
    };
    const examples = [[0, 0, 0, { x: 0, y: 0 }]];
    fc.assert(fc.property(number(-20, 20), number(-5, 20), number(0, 3), point, holds), { seed: 1, examples });
  });

  test("slides after a turn, unless tire is 0", () => {
    const slipWith = (tire) => car({ vx: 10, spin: Math.PI / 2 }, 10).drive(tire).slip;
    expect(slipWith(1)).toBeCloseTo(-9, 9);
    expect(slipWith(0)).toBeCloseTo(0, 9);
  });

  test("keeps its heading when exactly on its target", () => {
    const body = car({ x: 5, y: 5, angle: 1 }, 0.9).chase({ x: 5, y: 5 }, 1.2);
    expect(body.angle).toBe(1);
    expect(vec.angle(body.velocity)).toBeCloseTo(1, 9);
  });
});

describe("Camera", () => {
  const stage = { width: 200, height: 100 };

  test("eases to a point ahead of its target, and interpolates", () => {
    const camera = new Camera(stage, { ease: 0.5, lead: 10 }).follow(new Body({ x: 120, y: 50, vx: 2 }));
    expect([camera.view(0.5).x, camera.view().x]).toEqual([10, 20]);
    expect(camera.place({ x: 0, y: 0 }).view(0.1)).toEqual({ x: -100, y: -50, ...stage });
  });

  test("stays inside its bounds, and sees all that a frame between two steps shows", () => {
    const holds = (targets, alpha) => {
      const camera = new Camera(stage, { zoom: 2, ease: 0.7, bounds: { width: 300, height: 300 } });
      for (const target of targets) camera.follow(vec.scale(target, 10));
      const { x, y, width, height } = camera.view(alpha);
      expect(Math.min(x, y, 300 - x - width, 300 - y - height)).toBeGreaterThan(-1e-9);
      expect(camera.sees({ x, y }, 1e-9) && camera.sees({ x: x + width, y: y + height }, 1e-9)).toBe(true);
      expect(camera.sees({ x: x + 900, y })).toBe(false);
    };
    fc.assert(fc.property(fc.array(point), number(0.01, 1), holds), { seed: 1 });
  });

  test("show draws in the world's units, and leaves the stage's afterwards", async () => {
    const fields = `size: [40, 40],
      init: (stage) => new Camera(stage, { zoom: 2 }).place({ x: 500, y: 500 }),
      draw(ctx, camera, { alpha }) {
        ctx.fillStyle = "white";
        camera.show(ctx, alpha, () => ctx.fillRect(500, 500, 2, 2));
        ctx.fillRect(0, 0, 1, 1);
      },`;
    const image = await stillIn(sceneFolder(fields, {}, 'import { Camera } from "motionsim";'));
    expect([0, 1, 19, 20, 23, 24].map((at) => pixelAt(image, at, at)[0])).toEqual([255, 0, 0, 255, 255, 0]);
  });
});
