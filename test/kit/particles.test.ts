import fc from "fast-check";
import { createParticles, createRandom, drawParticles } from "motionsim";
import { expect, test } from "vitest";
import { hashState } from "../../src/sim/state/hash.js";
import { BLACK, drawn, greatestDifference, lightOf, paint } from "../support/board.js";

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((number) => number / 1000);
const dot = (x, y, style, options) => drawn((ctx) => drawParticles(ctx, { x: [x], y: [y] }, style), options);
const square = (color, side = 6) =>
  paint(side, side, (ctx) => {
    ctx.fillStyle = color;
    ctx.fillRect(0, 0, side, side);
  });

test("a disc of any size has its area, and is centred to a fifth of a pixel", () => {
  const anyRadius = fc.oneof(between(0.3, 3), between(3, 75));
  const property = fc.property(between(79, 81), between(79, 81), anyRadius, (x, y, size) => {
    const light = lightOf(dot(x, y, { size }, { stage: [160, 160] }));
    expect(Math.abs(light.area / (Math.PI * size * size) - 1)).toBeLessThan(0.05);
    expect(Math.max(Math.abs(light.x - x), Math.abs(light.y - y))).toBeLessThan(0.2);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test.each([
  ["normal", "source-over", BLACK],
  ["normal", "source-over", 0],
  ["add", "lighter", BLACK],
  ["add", "lighter", 0],
])("%s discs look like the canvas's %s on the ground %d, under a transform", (blend, operation, background) => {
  const random = createRandom(blend);
  const each = (make) => Array.from({ length: 300 }, make);
  const batch = {
    x: each(() => random.range(-60, 60)),
    y: each(() => random.range(-60, 60)),
    size: each(() => random.range(1, 6)),
    color: each(() => random.int(0, 0xffffff)),
    opacity: each(() => random.pick([1, random()])),
  };
  const turned = (draw) => (ctx) => {
    ctx.translate(20, 15);
    ctx.rotate(0.5);
    ctx.scale(0.5, 0.5);
    draw(ctx);
  };
  const arcs = (ctx) => {
    ctx.globalCompositeOperation = operation;
    batch.x.forEach((x, i) => {
      ctx.fillStyle = `#${batch.color[i].toString(16).padStart(6, "0")}`;
      ctx.globalAlpha = batch.opacity[i];
      ctx.beginPath();
      ctx.arc(x, batch.y[i], batch.size[i], 0, 2 * Math.PI);
      ctx.fill();
    });
  };
  const options = { size: [200, 120], background };
  const ours = drawn(
    turned((ctx) => drawParticles(ctx, batch, { blend })),
    options,
  );
  const theirs = drawn(turned(arcs), options);
  const error = ours.bytes.reduce((sum, level, i) => sum + Math.abs(level - theirs.bytes[i]), 0) / ours.bytes.length;
  expect(lightOf(theirs).area).toBeGreaterThan(2000);
  expect(error).toBeLessThan(2);
});

test("a particle over an edge is the same one cut off, and a letterbox's bars stay clean", () => {
  const anyShape = fc.constantFrom("disc", "glow", square("red", 2));
  const anySize = fc.oneof(between(0.5, 9), between(60, 70));
  const property = fc.property(
    between(-8, 28),
    between(-8, 28),
    anySize,
    anyShape,
    fc.boolean(),
    (x, y, size, shape, wide) => {
      const [left, top] = wide ? [10, 0] : [0, 10];
      const boxed = dot(x, y, { size, shape }, { stage: [20, 20], size: [20 + 2 * left, 20 + 2 * top] });
      const whole = dot(x + 30, y + 30, { size, shape }, { stage: [80, 80] });
      const expected = boxed.data.map((_, i) => {
        const [column, row] = [(i % boxed.width) - left, Math.floor(i / boxed.width) - top];
        return Math.min(column, row) >= 0 && Math.max(column, row) < 20
          ? whole.data[(row + 30) * 80 + column + 30]
          : BLACK;
      });
      expect(boxed.data.join()).toBe(expected.join());
    },
  );
  fc.assert(property, { seed: 2, numRuns: 100 });
});

test("a glow fades from its centre to nothing at its radius", () => {
  const { at } = dot(20.5, 15.5, { shape: "glow", size: 10 });
  const levels = [0, 3, 6, 10].map((distance) => at(20 + distance, 15)[0]);
  expect(levels).toEqual([255, 174, 41, 0]);
});

test("sprites are chosen, scaled, tinted and faded for each particle", () => {
  const batch = {
    x: [5, 20, 33],
    y: [15, 15, 15],
    sprite: [1, 0, 0],
    size: [1, 2, 1 / 3],
    color: [0xffffff, 0x00ff00, 0x0000ff],
    opacity: [1, 0.5, 1],
  };
  const picture = drawn((ctx) => drawParticles(ctx, batch, { shape: [square("white"), square("red")] }));
  expect([picture.at(2, 12), picture.at(1, 12), picture.at(20, 15)]).toEqual([
    [255, 0, 0, 255],
    [0, 0, 0, 255],
    [0, 128, 0, 255],
  ]);
  expect([0, 1, 2].map((channel) => Math.round(lightOf(picture, channel).area))).toEqual([36, 72, 4]);
});

test("globalAlpha fades a batch, and canvas calls before and after it keep their order", () => {
  const { at } = drawn((ctx) => {
    ctx.fillStyle = "blue";
    ctx.fillRect(0, 0, 40, 30);
    ctx.globalAlpha = 0.5;
    drawParticles(ctx, { x: [20], y: [15] }, { size: 8, color: "#f00" });
    ctx.globalAlpha = 1;
    ctx.fillRect(22, 0, 18, 30);
  });
  expect([at(20, 15), at(23, 15)]).toEqual([
    [128, 0, 128, 255],
    [0, 0, 255, 255],
  ]);
});

test("a pool is drawn between steps, but never on the way to where it was placed", () => {
  const pool = createParticles(4);
  const xAt = (alpha) => lightOf(drawn((ctx) => drawParticles(ctx, pool, { alpha, size: 2 }))).x;
  pool.add({ x: 10, y: 15 });
  pool.remember();
  pool.x[0] = 30;
  expect([xAt(0.25), xAt(1)]).toEqual([15, 30]);
  pool.place(0, 5, 15);
  expect(xAt(0.25)).toBe(5);
});

test("a pool fills up, removes by moving its last particle, and hashes only the living", () => {
  const [pool, other] = [2, 9].map((capacity) => createParticles(capacity, ["life", "color", "opacity"]));
  expect([1, 2, 3].map((x) => pool.add({ x, y: 0, life: 10 * x, color: "#f80" }))).toEqual([0, 1, -1]);
  pool.remove(0);
  expect([pool.count, pool.x[0], pool.life[0], pool.color[0], pool.opacity[0]]).toEqual([1, 2, 20, 0xff8800, 1]);
  other.add({ x: 2, y: 0, life: 20, color: 0xff8800 });
  expect(hashState(pool)).toBe(hashState(other));
  other.life[0]++;
  expect(hashState(pool)).not.toBe(hashState(other));
  expect(() => pool.remove(1)).toThrow("there is no particle 1 among 1");
  expect(() => createParticles(1, ["count"])).toThrow('already have "count"');
});

test.each([
  { x: [NaN] },
  { x: [Infinity] },
  { y: [2 ** 32 + 5] },
  { x: [-1e300], size: 500 },
  { x: [NaN], size: 500 },
  { size: NaN },
  { size: -3 },
  { size: 1e-30 },
  { opacity: NaN },
])("the particle %o draws nothing", (odd) => {
  const picture = drawn((ctx) => drawParticles(ctx, { x: [5], y: [5], size: 3, ...odd }));
  expect(
    greatestDifference(
      picture,
      drawn(() => {}),
    ),
  ).toBe(0);
});

test.each([
  [{ size: [1] }, /size must be an array with a value for each/],
  [{ color: "tomato" }, /such as "#ff8800".*"tomato"/],
  [{ blend: "lighter" }, /"normal" or "add"/],
  [{ shape: "circle" }, /shape must be "disc"/],
  [{ shape: [square("red")], sprite: [0, 1] }, /particle 1 has sprite 1, of 1 pictures/],
])("a wrong style is refused (%#)", (style, message) => {
  expect(() => drawn((ctx) => drawParticles(ctx, { x: [1, 2], y: [1, 2] }, style))).toThrow(message);
});
