import fc from "fast-check";
import { Body, bounceOffWalls, radians, vec, Wall } from "motionsim";
import { expect, test } from "vitest";
import vectors from "../../fixtures/vectors.json";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const whole = (min, max) => fc.integer({ min, max });
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 300 });
const stage = { width: 550, height: 400 };

/** How far the body has sunk into the wall's line. */
const depth = (body, wall) => vec.rotate(vec.sub(body, wall), -wall.angle).y + body.radius;

test.each(vectors.wall)("reference: $given.velocity at $given.wallDegrees°", ({ given, hit, position, velocity }) => {
  const wall = new Wall({ x: given.wallAt[0], y: given.wallAt[1], angle: radians(given.wallDegrees) });
  const [[x, y], [vx, vy]] = [given.position, given.velocity];
  const ball = new Body({ x: x - vx, y: y - vy, vx, vy, radius: given.radius }).move();
  expect(bounceOffWalls(ball, [wall], -0.8)).toEqual(hit ? [wall] : []);
  expect([ball.x, ball.y, ball.vx, ball.vy]).toEqual([...position, ...velocity].map((n) => expect.closeTo(n, 9)));
});

test("a shot at any place on a wall is stopped, at any speed, and is no faster for it", () => {
  const specs = [between(-3, 3), between(-49, 49), between(0.05, 3.09), whole(-2, 7), between(-1, 0)];
  holds(...specs, (angle, along, approach, magnitude, bounce) => {
    const wall = new Wall({ x: 100, y: 100, angle, length: 100 });
    const velocity = vec.polar(angle + approach, 10 ** magnitude);
    const ball = new Body({ ...vec.sub(wall.pointAt(along, -10), vec.scale(velocity, 0.3)), radius: 10 });
    ball.velocity = velocity;
    expect(bounceOffWalls(ball.move(), [wall], bounce)).toEqual([wall]);
    expect(depth(ball, wall)).toBeCloseTo(0, 6);
    expect(ball.speed).toBeLessThanOrEqual(vec.length(velocity) * (1 + 1e-12));
  });
});

test("among crossing walls and edges, a ball never gets through any, and no bounce makes it faster", () => {
  const wall = fc.record({ x: whole(200, 350), y: whole(300, 390), angle: whole(-70, 70).map(radians) });
  const speed = fc.oneof(whole(-30, 30), whole(-100_000, 100_000));
  holds(fc.array(wall, { minLength: 1, maxLength: 5 }), speed, speed, between(-1, 0), (layout, vx, vy, bounce) => {
    const walls = layout.map((options) => new Wall(options));
    const ball = new Body({ x: 275, y: 20, vx, vy, radius: 10 });
    for (let step = 0; step < 150; step++) {
      const before = ball.accelerate(0, 0.5).move().speed;
      bounceOffWalls(ball, walls, bounce, stage);
      const inside = Math.abs(ball.x - 275) <= 265 && Math.abs(ball.y - 200) <= 190;
      if (!inside || ball.speed > before * (1 + 1e-12) || walls.some((w) => depth(ball, w) > 1e-6)) return false;
    }
    return true;
  });
});

test("the nearer of two walls takes the hit, whatever their order", () => {
  const [far, near] = [200, 100].map((y) => new Wall({ x: 0, y }));
  const ball = new Body({ vy: 1000 }).move();
  expect(bounceOffWalls(ball, [far, near], -0.5)).toEqual([near]);
  expect(ball).toMatchObject({ y: 100, vy: -500 });
});

test("a ball rolls down a wall without sinking, and falls off its end", () => {
  const wall = new Wall({ x: 0, y: 0, angle: radians(7), length: 400 });
  const ball = new Body({ ...wall.pointAt(-190, -10), radius: 10 });
  const step = () => bounceOffWalls(ball.accelerate(0, 0.5).move(), [wall], -0.8);
  while (ball.x < 190) {
    step();
    expect(depth(ball, wall)).toBeCloseTo(0, 9);
  }
  for (let count = 0; count < 20; count++) step();
  expect(depth(ball, wall)).toBeGreaterThan(50);
});
