import fc from "fast-check";
import { blurredSprite, boxBlur, createRandom, hsl, LightPen, mixColors, PixelLayer, rgb, toColor } from "motionsim";
import { expect, test } from "vitest";
import { addPixels } from "../../src/base/blend.js";
import { BLACK, drawn, greatestDifference, lightOf, paint } from "../support/board.js";

const whole = (min, max) => fc.integer({ min, max });

test("pixels add channel by channel, stopping at 255", () => {
  const anyPixel = fc.uint8Array({ minLength: 4, maxLength: 4 });
  const pack = (bytes) => new Int32Array(Uint8Array.from(bytes).buffer)[0];
  const property = fc.property(
    anyPixel,
    anyPixel,
    (a, b) => addPixels(pack(a), pack(b)) === pack(a.map((level, i) => Math.min(255, level + b[i]))),
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("hsl agrees with the canvas, and the other colour functions with their definitions", () => {
  const property = fc.property(whole(0, 359), whole(0, 100), whole(0, 100), whole(-2, 2), (hue, s, l, turns) => {
    const filled = (style) =>
      drawn((ctx) => Object.assign(ctx, { fillStyle: style }).fillRect(0, 0, 1, 1), { stage: [1, 1] });
    const ours = hsl(hue + 360 * turns, s / 100, l / 100)
      .toString(16)
      .padStart(6, "0");
    return greatestDifference(filled(`#${ours}`), filled(`hsl(${hue}, ${s}%, ${l}%)`)) <= 1;
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
  expect([rgb(300, 16.9, -4), toColor(" #F80 "), mixColors("#000", 0xff8040, 0.5)]).toEqual([
    0xff1000, 0xff8800, 0x804020,
  ]);
});

test("an upright layer, at any scale or mirrored, matches one looked up pixel by pixel", () => {
  const anyLook = fc.record({ blend: fc.constantFrom("normal", "add"), opacity: fc.constantFrom(1, 0.4) });
  const anyGround = fc.constantFrom(0, BLACK, 0xffc04020 | 0);
  const property = fc.property(
    whole(1, 70),
    whole(1, 9),
    anyLook,
    anyGround,
    fc.nat(),
    (width, height, look, background, seed) => {
      const random = createRandom(seed);
      const layer = new PixelLayer(width, height);
      for (let writes = random.pick([3, 2000]), opacities = random.pick([[1], [1, 0.3]]); writes > 0; writes--) {
        layer.set(random() * width, random() * height, random.int(0, 0xffffff), random.pick(opacities));
      }
      const flip = random.sign();
      const placed = { ...look, x: random.int(-25, -5), y: random.int(-20, 0), width: random.int(10, 60), height: 27 };
      // The least shear takes the other path, and moves nothing.
      const sheared = (shear) =>
        drawn(
          (ctx) => {
            ctx.transform(flip, shear, 0, flip, 20, 15);
            layer.draw(ctx, placed);
          },
          { size: [100, 60], background },
        );
      // A ramp's whole slope can fall 6/256 of a source pixel behind, and each path rounds once.
      expect(greatestDifference(sheared(0), sheared(1e-9))).toBeLessThanOrEqual(8);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 100 });
});

test("a layer covers the stage: exactly at its own size, as blocks, or smoothly", () => {
  const layer = new PixelLayer(2, 1);
  layer.fill((x) => rgb(200 * x, 0, 0));
  const reds = (width, options) => {
    const { at } = drawn((ctx) => layer.draw(ctx, options), { stage: [2, 1], size: [width, width / 2] });
    return Array.from({ length: width }, (_, x) => at(x, 0)[0]);
  };
  expect(reds(2)).toEqual([0, 200]);
  expect(reds(6, { smooth: false })).toEqual([0, 0, 0, 200, 200, 200]);
  expect(reds(8)).toEqual([0, 0, 25, 75, 125, 175, 200, 200]);
  layer.clear();
  expect(reds(2)).toEqual([0, 0]);
});

test("a layer turns with the context", () => {
  const layer = new PixelLayer(2, 1);
  layer.set(1, 0, "#f00");
  const picture = drawn((ctx) => {
    ctx.translate(20, 5);
    ctx.rotate(Math.PI / 2);
    layer.draw(ctx, { width: 20, height: 4, smooth: false });
  });
  expect(lightOf(picture)).toEqual({ area: 40, x: 18, y: 20 });
});

test("a streak in any direction has the area of its length and width", () => {
  const property = fc.property(whole(0, 359), whole(3, 40), (degrees, tenths) => {
    const [dx, dy] = [Math.cos, Math.sin].map((part) => 12 * part((degrees * Math.PI) / 180));
    const picture = drawn(
      (ctx) => {
        const pen = new LightPen(ctx);
        pen.moveTo(20 - dx, 15 - dy, tenths / 10, 0.5);
        for (const along of [-0.3, -0.29, 0.2, 1]) pen.lineTo(20 + along * dx, 15 + along * dy, tenths / 10, 0.5);
      },
      { size: [120, 90] },
    );
    const { area, x, y } = lightOf(picture);
    expect(area / (0.5 * 72 * 0.3 * tenths)).toBeCloseTo(1, 1);
    expect(Math.hypot(x - 60, y - 45)).toBeLessThan(0.75);
    // No joint is drawn twice.
    expect(Math.max(...picture.data.map((pixel) => pixel & 255))).toBeLessThanOrEqual(128);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a streak tapers and fades, stays on the stage, and survives wild points", () => {
  const picture = drawn(
    (ctx) => {
      const pen = new LightPen(ctx);
      pen.setColor("#f00");
      pen.moveTo(0, 10, 6, 1);
      pen.lineTo(40, 10, 0, 0);
      pen.setColor("#0f0");
      pen.moveTo(-1e6, 20, 2);
      pen.lineTo(1e6, 20, 2);
      pen.setColor("#00f");
      for (const [x, y] of [
        [NaN, 0],
        [5, 5],
        [Infinity, 3],
        [-1e12, 2 ** 32],
        [1e12, 2 ** 32],
        [-3, 90],
        [-3, -90],
      ])
        pen.lineTo(x, y, 2);
    },
    { size: [60, 30] },
  );
  const [red, green, blue] = [0, 1, 2].map((channel) => lightOf(picture, channel));
  expect([Math.round(red.area), Math.round(red.x)]).toEqual([(40 * 6) / 3, 10 + 40 / 4]);
  expect([green.area, green.x, blue.area]).toEqual([80, 30, 0]);
});

test("a box blur spreads a pixel evenly, by fractions of a pixel too, and leaves a flat picture flat", () => {
  const { at } = drawn((ctx) => {
    ctx.fillStyle = "rgb(240, 0, 0)";
    ctx.fillRect(20, 15, 1, 1);
    boxBlur(ctx, { width: 4, height: 3 });
  });
  expect([17, 18, 19, 20, 21, 22, 23].map((x) => at(x, 14)[0])).toEqual([0, 10, 20, 20, 20, 10, 0]);
  expect(at(20, 13)[0]).toBe(0);
  const background = 0xff336699 | 0;
  expect(new Set(drawn((ctx) => boxBlur(ctx, { width: 99, passes: 3 }), { background }).data)).toEqual(
    new Set([background]),
  );
  expect(() => drawn((ctx) => boxBlur(ctx, { width: -1 }))).toThrow("not -1 by -1");
});

test("a blurred sprite has room for all of its light", () => {
  const sprite = blurredSprite(paint, [10, 6], { width: 5, height: 3, passes: 2 }, (ctx) => {
    ctx.fillStyle = "white";
    ctx.fillRect(-5, -3, 10, 6);
  });
  expect([sprite.width, sprite.height]).toEqual([20, 12]);
  const picture = drawn((ctx) => ctx.drawImage(sprite, 10, 9));
  expect(lightOf(picture)).toEqual({ area: expect.closeTo(60, 0), x: 20, y: 15 });
  expect(picture.at(13, 15)[0]).toBeGreaterThan(10);
});
