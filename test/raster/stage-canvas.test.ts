import fc from "fast-check";
import { expect, test } from "vitest";
import { surfaceOf } from "../../src/kit/surface.js";
import { Framebuffer, fitStage } from "../../src/raster/framebuffer.js";
import { canvasGlobals } from "../../src/raster/globals.js";
import { StageCanvas } from "../../src/raster/stage-canvas.js";
import { FontSet } from "../../src/raster/text/font-set.js";

const fonts = new FontSet();
const [RED, BLUE] = [0xff0000ff | 0, 0xffff0000 | 0];
const canvasAt = (scale, options = {}) => new StageCanvas(20, 10, { scale, fonts, ...options });
const at = (ctx, x, y) => [...ctx.getImageData(x, y, 1, 1).data];

function globalsAt(scale, files = {}) {
  const pending = [];
  const readFile = (url) => files[url] ?? expect.fail(`no file ${url}`);
  const canvasOptions = () => ({ scale, fonts, record: true });
  const globals = canvasGlobals({ canvasOptions, readFile, later: (callback) => pending.push(callback), Promise });
  return { ...globals, turn: () => pending.splice(0).map((callback) => callback()) };
}

function output(width, height) {
  const framebuffer = new Framebuffer(width, height, fitStage({ width: 20, height: 10 }, width, height), fonts);
  framebuffer.background = BLUE;
  framebuffer.clear();
  return framebuffer;
}

test("setting a canvas's size resets its picture and its context", () => {
  const canvas = canvasAt(2);
  const ctx = canvas.getContext("2d");
  ctx.fillStyle = "red";
  ctx.fillRect(0, 0, 9, 9);
  ctx.translate(3, 3);
  canvas.width = 30;
  expect([ctx.canvas.width, ctx.fillStyle, ctx.getTransform().e, at(ctx, 1, 1)]).toEqual([
    30,
    "#000000",
    0,
    [0, 0, 0, 0],
  ]);
  ctx.fillRect(29, 9, 1, 1);
  expect(at(ctx, 29, 9)).toEqual([0, 0, 0, 255]);
  expect(surfaceOf(ctx).pixels().width).toBe(60);
});

test.each([
  [40, 20],
  [40, 40],
])("a kept canvas shows over the background of a %i by %i output", (width, height) => {
  const frame = output(width, height);
  const canvas = canvasAt(frame.placement);
  Object.assign(canvas.getContext("2d"), { fillStyle: "red" }).fillRect(0, 0, 10, 10);
  canvas.showOn(frame.ctx);
  const middle = (height / 2) * width;
  expect([...frame.pixels().data.subarray(middle + 19, middle + 21)]).toEqual([RED, BLUE]);
});

test("showing a kept canvas changes nothing on it", () => {
  const last = (shows) => {
    const canvas = canvasAt(2);
    const ctx = canvas.getContext("2d");
    ctx.arc(10, 5, 4.3, 0, 7);
    ctx.clip();
    for (let step = 0; step < 20; step++) {
      ctx.save();
      ctx.beginPath();
      ctx.arc(9 + step / 7, 5, 3.7, 0, 7);
      ctx.clip();
      ctx.fillStyle = `rgb(${step * 12} 99 7 / 0.1)`;
      if (shows) canvas.showOn(output(40, 20).ctx);
      ctx.fillRect(0, 0, 20, 10);
      ctx.restore();
      surfaceOf(ctx).pixels().data[step] = 0x03020100;
      if (shows) canvas.showOn(output(40, 40).ctx);
    }
    return surfaceOf(ctx).pixels().data;
  };
  expect(last(true)).toEqual(last(false));
});

test.each([
  ["clearRect", (ctx) => ctx.clearRect(0, 0, 1, 1)],
  ["putImageData", (ctx) => ctx.putImageData(ctx.createImageData(1, 1), 0, 0)],
  ["its pixels", (ctx) => surfaceOf(ctx).pixels().data.fill(0, 0, 1)],
  ["its size", (ctx) => Object.assign(ctx.canvas, { width: 20 })],
])("a hole made through %s in a canvas that was opaque shows the background", (_, erase) => {
  const canvas = canvasAt(2);
  const ctx = canvas.getContext("2d");
  const corner = () => {
    const shown = output(40, 20);
    canvas.showOn(shown.ctx);
    return shown.pixels().data[0];
  };
  ctx.fillStyle = "red";
  ctx.fillRect(0, 0, 20, 10);
  expect([corner(), corner()]).toEqual([RED, RED]);
  erase(ctx);
  expect([corner(), corner()]).toEqual([BLUE, BLUE]);
});

test("every picture starts with a fresh context and no paint, whether the last was on the canvas or not", () => {
  const framebuffer = output(40, 20);
  const { ctx } = framebuffer;
  const state = () => [ctx.fillStyle, ctx.globalAlpha, ctx.font, ctx.getLineDash(), ctx.isPointInPath(1, 1)];
  const fresh = state();
  for (let frame = 0; frame < 200; frame++) {
    expect([state(), framebuffer.matrix().e]).toEqual([fresh, 0]);
    if (frame % 90 < 2) ctx.fillRect(19, 9, 1, 1);
    expect(framebuffer.snapshot().data[0]).toBe(BLUE);
    Object.assign(ctx, { fillStyle: "red", globalAlpha: 0.5, font: "30px serif" });
    ctx.setLineDash([2, 2]);
    ctx.rect(0, 0, 5, 5);
    if (frame % 90 === 0) ctx.fill();
    ctx.save();
    ctx.translate(3, 0);
    framebuffer.clear();
  }
});

test("the stage's canvas has a context, and can be drawn and made a pattern", () => {
  const { ctx } = output(60, 60);
  expect(ctx.canvas.getContext("2d")).toBe(ctx);
  ctx.fillStyle = "red";
  ctx.fillRect(0, 0, 2, 2);
  ctx.drawImage(ctx.canvas, 0, 0, 2, 2, 4, 0, 2, 2);
  ctx.fillStyle = ctx.createPattern(ctx.canvas, "repeat");
  ctx.translate(0, 5);
  ctx.fillRect(0, 0, 20, 5);
  expect([at(ctx, 4, 6), at(ctx, 3, 6)].map(String)).toEqual(["255,0,0,255", "0,0,255,255"]);
});

test("a package can treat either kind of canvas as a page's, and erase it to the background", () => {
  const frame = output(40, 20);
  for (const canvas of [frame.ctx.canvas, canvasAt(2)]) {
    canvas.style.background = "red";
    canvas.setAttribute("role", "img");
    canvas.addEventListener("click", () => {});
    expect([canvas.style.background, canvas.getAttribute("width")]).toEqual(["red", null]);
  }
  frame.ctx.fillRect(0, 0, 9, 9);
  Object.assign(frame.ctx, { globalCompositeOperation: "source-in", fillStyle: "transparent" }).fillRect(0, 0, 20, 10);
  expect(new Set(frame.pixels().data)).toEqual(new Set([BLUE]));
});

test("images load from files and data URLs, with their events in a later turn", async () => {
  const source = canvasAt(3);
  Object.assign(source.getContext("2d"), { fillStyle: "red" }).fillRect(0, 0, 10, 10);
  const url = source.toDataURL();
  const { Image, createImageBitmap, turn } = globalsAt(2, { "a.png": Buffer.from(url.split(",")[1], "base64") });
  for (const src of [url, "a.png"]) {
    const events = [];
    const image = Object.assign(new Image(), { src, onload: ({ type }) => events.push(type) });
    expect([image.width, image.height, events]).toEqual([20, 10, []]);
    turn();
    expect(events).toEqual(["load"]);
    const ctx = canvasAt(2).getContext("2d");
    ctx.drawImage(await createImageBitmap(image, 5, 0, 10, 10), 0, 0);
    expect([at(ctx, 3, 3), at(ctx, 7, 3)].map(String)).toEqual(["255,0,0,255", "0,0,0,0"]);
  }
  new Image().src = "data:,words";
  expect(turn).toThrow(/not a PNG/);
});

/** Each draws something that depends on `n`. */
const DRAWINGS = {
  shape: (ctx, n) => ctx.fillRect(n, 0, 3, 3),
  colour: (ctx, n) => Object.assign(ctx, { fillStyle: `rgb(${n} 0 0)` }),
  text: (ctx, n) => ctx.fillText(`${n}`, 0, 9),
  dashes: (ctx, n) => ctx.setLineDash([n, 1]),
  matrix(ctx, n) {
    ctx.rotate(n);
    ctx.translate(0.1, 0.7);
    ctx.setTransform(ctx.getTransform());
  },
  shadow(ctx, n) {
    ctx.shadowBlur = n / 7;
    ctx.shadowOffsetX = ctx.shadowBlur;
  },
  gradient(ctx, n) {
    ctx.fillStyle = ctx.createLinearGradient(0, 0, 9, 9);
    ctx.fillStyle.addColorStop(n / 100, "red");
    ctx.fillRect(0, 0, 9, 9);
  },
  path(ctx, n, { Path2D }) {
    const path = new Path2D("M0 0h3");
    path.arc(5, 5, n, 0, 1);
    ctx.stroke(new Path2D(path));
  },
  canvas(ctx, n, { OffscreenCanvas }) {
    const other = new OffscreenCanvas(5, 5);
    other.getContext("2d").fillRect(0, 0, n, 1);
    ctx.drawImage(other, 0, 0);
  },
  pattern(ctx, n, { OffscreenCanvas }) {
    ctx.fillStyle = ctx.createPattern(new OffscreenCanvas(5, 5).transferToImageBitmap(), "repeat");
    ctx.fillStyle.setTransform({ e: n });
    ctx.fill();
  },
  imageData: (ctx, n, { ImageData }) => ctx.putImageData(new ImageData(Uint8ClampedArray.of(n, 0, 0, 9), 1), 0, 0),
};

test("the record's hash follows every kind of call, and not the scale", () => {
  const hash = (scale, calls) => {
    const globals = globalsAt(scale);
    const canvas = new globals.OffscreenCanvas(20, 10);
    for (const [name, n] of calls) DRAWINGS[name](canvas.getContext("2d"), n, globals);
    expect(canvas.record.complete).toBe(true);
    return canvas.record.hash;
  };
  const call = fc.tuple(fc.constantFrom(...Object.keys(DRAWINGS)), fc.integer({ min: 1, max: 90 }));
  fc.assert(
    fc.property(fc.array(call, { maxLength: 5 }), call, (rest, [name, n]) => {
      const first = hash(1, [[name, n], ...rest]);
      expect(hash(2.7, [[name, n], ...rest])).toBe(first);
      expect(hash(1, [[name, n + 1], ...rest])).not.toBe(first);
    }),
    { seed: 1, numRuns: 80 },
  );
});

test("a record says when pixels were written or read behind it", () => {
  const canvas = canvasAt(1, { record: true });
  const flags = () => [canvas.record.complete, canvas.record.readsPixels];
  surfaceOf(canvas.getContext("2d")).pixels(true);
  expect(flags()).toEqual([true, false]);
  surfaceOf(canvas.getContext("2d")).pixels();
  at(canvas.getContext("2d"), 0, 0);
  expect(flags()).toEqual([false, true]);
  expect(canvasAt(1).record).toBeUndefined();
});

test("resetState takes back clips and saves, and keeps the picture", () => {
  const frame = output(40, 20);
  const { ctx } = frame;
  ctx.fillRect(0, 0, 1, 1);
  ctx.rect(0, 0, 1, 1);
  ctx.clip();
  ctx.fillStyle = "red";
  ctx.translate(5, 5);
  ctx.save();
  frame.resetState();
  ctx.restore();
  ctx.fillRect(2, 0, 1, 1);
  expect([0, 1, 2].map((x) => at(ctx, x, 0)[2])).toEqual([0, 255, 0]);
});

test("the record takes any argument that the context takes", () => {
  const canvas = canvasAt(1, { record: true });
  const ctx = canvas.getContext("2d");
  const loop = { size: 1n };
  loop.self = loop;
  const hashes = [loop, Object.create(null), { toString: () => "red" }, { toString: () => "blue" }].map((style) => {
    ctx.reset();
    ctx.fillRect(0, 0, 1, 1, style);
    return canvas.record.hash;
  });
  expect(hashes[2]).not.toBe(hashes[3]);
});
