import fc from "fast-check";
import { angleBetween, Body, Grip, lerp, lerpAngle, Ribbon, Rotation, TAU, Trail, vec, wrap } from "motionsim";
import { describe, expect, test } from "vitest";
import { hashState } from "../../src/sim/state/hash.js";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const point = fc.record({ x: between(-1000, 1000), y: between(-1000, 1000) });
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1 });
const stage = { width: 200, height: 100 };

describe("numbers and vectors", () => {
  test("lerp ends exactly on its target, so a frame on a step draws that step", () => {
    holds(between(-1e9, 1e9), between(-1e9, 1e9), (from, to) => lerp(from, to, 1) === to);
  });

  test("wrap lands in the range, a whole number of spans away", () => {
    holds(between(-1e6, 1e6), (value) => {
      const wrapped = wrap(value, -10, 30);
      const spans = (wrapped - value) / 40;
      return wrapped >= -10 && wrapped < 30 && Math.abs(spans - Math.round(spans)) < 1e-9;
    });
  });

  test("angles go the short way round", () => {
    expect(angleBetween(0.1, TAU - 0.1)).toBeCloseTo(-0.2);
    expect(Math.cos(lerpAngle(3, -3, 0.5))).toBeCloseTo(-1);
  });

  test("a rotation is clockwise, keeps distances and can be undone", () => {
    expect(vec.rotate({ x: 1, y: 0 }, TAU / 4).y).toBe(1);
    holds(point, point, between(-10, 10), (p, pivot, angle) => {
      const rotation = new Rotation(angle);
      const turned = rotation.turn(p, pivot);
      expect(vec.distance(turned, pivot)).toBeCloseTo(vec.distance(p, pivot), 9);
      expect(vec.distance(rotation.turnBack(turned, pivot), p)).toBeCloseTo(0, 9);
    });
  });

  test("approach covers its distance and never overshoots", () => {
    holds(point, point, between(0, 3000), (from, to, distance) => {
      const left = Math.max(0, vec.distance(from, to) - distance);
      expect(vec.distance(vec.approach(from, to, distance), to)).toBeCloseTo(left, 9);
    });
  });

  test("the zero vector gives no NaN", () => {
    const zero = { x: 0, y: 0 };
    for (const result of [vec.unit(zero), vec.limit(zero, 0), vec.approach(zero, zero, 0)])
      expect(result).toEqual(zero);
    expect(new Body().springTo(zero, 0.2, 10).pursue(zero, 0).velocity).toEqual(zero);
  });
});

describe("a body", () => {
  test("is drawn between its last two poses", () => {
    const body = new Body({ x: 10, vx: 4, vy: -2, spin: 0.4 }).move();
    expect(body.at(0.5)).toEqual({ x: 12, y: -1, angle: 0.2 });
    expect(body.hold().at(0.5)).toEqual({ x: 14, y: -2, angle: 0.4 });
  });

  test("is never drawn on the way across a wrap or a respawn", () => {
    holds(between(-50, 50), between(-50, 50), between(0, 1), (vx, vy, alpha) => {
      const body = new Body({ vx, vy, radius: 5 });
      for (let step = 0; step < 30; step++) {
        body.move().wrap(stage);
        expect(vec.distance(body.at(alpha), body)).toBeCloseTo((1 - alpha) * body.speed, 9);
        expect(Math.abs(body.x - 100) <= 105 && Math.abs(body.y - 50) <= 55).toBe(true);
      }
      expect(body.place({ x: 7, y: 8 }, 1).at(alpha)).toEqual({ x: 7, y: 8, angle: 1 });
    });
  });

  test("bounces on both axes in a corner", () => {
    const body = new Body({ x: 190, y: 90, vx: 10, vy: 20, radius: 5 });
    expect(body.move().bounce(stage, -0.8)).toBe(true);
    expect(body).toMatchObject({ x: 195, y: 95, vx: -8, vy: -16 });
    expect(body.move().bounce(stage, -0.8)).toBe(false);
  });

  test("that is outside and on its way in keeps its velocity", () => {
    const body = new Body({ x: -20, y: 50, vx: 3 });
    body.move().bounce(stage);
    expect(body).toMatchObject({ x: 0, vx: 3 });
  });

  test("pursues at constant speed, then stands still", () => {
    holds(point, between(5, 100), (target, speed) => {
      const body = new Body();
      while (vec.distance(body, target) > speed) expect(body.pursue(target, speed).speed).toBeCloseTo(speed, 9);
      expect(body.pursue(target, speed).speed).toBe(0);
    });
  });

  test("keeps its heading when exactly on what it faces", () => {
    expect(new Body({ angle: 2 }).face({ x: 0, y: 0 }).angle).toBe(2);
  });

  test("on a spring with a length comes to rest at that length", () => {
    const body = new Body({ x: 3, y: 4 });
    for (let step = 0; step < 300; step++) body.springTo({ x: 0, y: 0 }, 0.1, 50).damp(0.8).move();
    expect(vec.distance(body, { x: 30, y: 40 })).toBeCloseTo(0, 6);
  });

  test("hashes a subclass's fields, and not what is only kept for drawing", () => {
    class Rock extends Body {
      size = 1;
    }
    expect(hashState(new Rock())).not.toBe(hashState(Object.assign(new Rock(), { size: 2 })));
    expect(hashState(new Body({ vx: 1 }).move())).toBe(hashState(new Body({ x: 1, vx: 1 })));
  });
});

describe("a grip", () => {
  const at = (x, y, down = true) => ({ x, y, down });

  test("holds the body where it was taken, and throws it at its last displacement", () => {
    const [grip, body] = [new Grip(), new Body({ x: 50, y: 50, vy: 9, radius: 10 })];
    expect(grip.drag(body, at(53, 54))).toBe(true);
    expect(body).toMatchObject({ x: 50, y: 50, vx: 0, vy: 0 });
    grip.drag(body, at(153, 34));
    expect(grip.drag(body, at(160, 30, false))).toBe(false);
    expect(body).toMatchObject({ x: 150, y: 30, vx: 100, vy: -20 });
  });

  test("does not take a body that a held button only passes over", () => {
    const [grip, body] = [new Grip(), new Body({ radius: 10 })];
    expect([at(11, 0), at(0, 0)].map((pointer) => grip.drag(body, pointer))).toEqual([false, false]);
    expect(new Grip().drag(body, at(11, 0), { reach: 1 })).toBe(true);
  });

  test("that is magnetic draws the body exactly to the pointer", () => {
    holds(point, (start) => {
      const [grip, body] = [new Grip(), new Body(start)];
      for (let step = 0; step < 20; step++) grip.drag(body, at(5, 6), { magnetic: true });
      expect(body).toMatchObject({ x: 5, y: 6 });
    });
  });
});

test("a trail keeps its last steps, and ends where the body is drawn", () => {
  const [trail, body] = [new Trail(2), new Body({ vx: 10 })];
  for (let step = 0; step < 5; step++) trail.add(body.move());
  expect(trail.at(0.5).map(({ x }) => x)).toEqual([30, 40, body.at(0.5).x]);
  trail.clear();
  expect(trail.at(0.5)).toEqual([]);
});

test("a ribbon at alpha 0 is the ribbon of the step before", () => {
  const ribbon = new Ribbon();
  const before = ribbon.at(1);
  ribbon.step();
  expect(vec.distance(ribbon.at(1)[16], before[16])).toBeGreaterThan(0.1);
  for (const [index, p] of ribbon.at(0).entries()) expect(vec.distance(p, before[index])).toBeCloseTo(0, 9);
});
