import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { fail, root } from "../support/cli.js";
import { pixelAt, psnr } from "../support/decode.js";
import { sceneFolder, stillIn } from "../support/scene.js";

const drawing = (code, fields = "", files = {}) =>
  sceneFolder(
    `size: [80, 40], background: "#204060", ${fields} draw(ctx, state, { assets, prepared }) { ${code} }`,
    files,
    'import { surfaceOf } from "motionsim";',
  );

const BACKGROUND = [0x20, 0x40, 0x60, 255];
const RED = [255, 0, 0, 255];

function shrink({ width, height, data }, factor) {
  const small = new Float64Array(data.length / factor ** 2);
  for (let i = 0; i < data.length; i++) {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)].map((at) => Math.floor(at / factor));
    small[4 * (y * (width / factor) + x) + (i & 3)] += data[i] / factor ** 2;
  }
  return { width: width / factor, height: height / factor, data: small };
}

test.each(
  Object.entries({
    setTransform:
      "ctx.setTransform(2, 0, 0, 1, 10, 5); ctx.fillRect(0, 0, 10, 10); ctx.setTransform(ctx.getTransform()); ctx.fillRect(20, 0, 5, 5)",
    reset: 'ctx.scale(3, 3); ctx.reset(); ctx.fillStyle = "red"; ctx.fillRect(10, 10, ctx.canvas.width / 2, 10)',
    shadow: 'ctx.shadowColor = "white"; ctx.shadowBlur = 8; ctx.shadowOffsetX = 9; ctx.fillRect(20, 10, 20, 20)',
    filter: 'ctx.filter = "blur(4px)"; ctx.fillRect(20, 10, 20, 20)',
    Path2D: 'const path = new Path2D("M10 10h30v20h-30z"); if (ctx.isPointInPath(path, 35, 25)) ctx.fill(path)',
    ImageData:
      "const image = new ImageData(80, 40); image.data.forEach((_, i) => { image.data[i] = i % 4 === 3 ? 255 : (i >> 2) % 80 * 3; }); ctx.putImageData(image, 0, 0)",
    picture: "ctx.drawImage(prepared, 10, 10); ctx.drawImage(prepared, 0, 0, 10, 10, 50, 10, 20, 20)",
  }),
)("a larger output is the same picture: %s", async (_name, code) => {
  const prepare =
    'prepare: ({ paint }) => paint(20, 20, (ctx) => { ctx.fillStyle = "red"; ctx.fillRect(0, 0, 20, 20); }),';
  const cwd = drawing(`ctx.fillStyle = "red"; ${code}`, prepare);
  const small = await stillIn(cwd);
  expect(new Set(new Uint32Array(new Uint8Array(small.data).buffer)).size).toBeGreaterThan(1);
  expect(psnr([small], [shrink(await stillIn(cwd, "--scale", 4), 4)])).toBeGreaterThan(33);
});

test("WxH fits and centres the stage, and nothing is drawn in the bars", async () => {
  const frame = await stillIn(drawing('ctx.fillStyle = "red"; ctx.fillRect(-99, -99, 999, 999)'), "--size", "160x160");
  expect([39, 40, 119, 120].map((y) => pixelAt(frame, 0, y))).toEqual([BACKGROUND, RED, RED, BACKGROUND]);
});

test("a named size keeps the stage's shape, in even numbers", async () => {
  const { width, height } = await stillIn(sceneFolder("size: [550, 400], draw() {}"), "--size", "1080p");
  expect([width, height]).toEqual([1486, 1080]);
});

test("a transparent output stores straight alpha, and leaves out background and backdrop", async () => {
  const cwd = drawing(
    'ctx.fillStyle = "rgba(50, 50, 50, 0.5)"; ctx.fillRect(0, 0, 9, 9)',
    "backdrop: (ctx) => ctx.fillRect(0, 0, 80, 40),",
  );
  const frame = await stillIn(cwd, "--transparent");
  for (const [channel, level] of [50, 50, 50, 128].entries())
    expect(Math.abs(pixelAt(frame, 4, 4)[channel] - level)).toBeLessThan(2);
  expect(pixelAt(frame, 20, 20)).toEqual([0, 0, 0, 0]);
});

test("erasing on an opaque output uncovers the background", async () => {
  const frame = await stillIn(
    drawing(
      'ctx.fillStyle = "red"; ctx.fillRect(0, 0, 80, 40); ctx.clearRect(0, 0, 40, 40); ctx.rect(0, 0, 1, 1); ctx.clip()',
    ),
  );
  expect([pixelAt(frame, 10, 10), pixelAt(frame, 50, 10)]).toEqual([BACKGROUND, RED]);
});

test("canvas calls and direct pixels mix in either order", async () => {
  const frame = await stillIn(
    drawing(`ctx.fillStyle = "red"; ctx.fillRect(0, 0, 1, 1); surfaceOf(ctx).pixels().data.fill(-1, 1, 3);
      ctx.fillRect(2, 0, 1, 1); surfaceOf(ctx).pixels().data[3] = -1;`),
  );
  const white = [255, 255, 255, 255];
  expect([0, 1, 2, 3, 4].map((x) => pixelAt(frame, x, 0))).toEqual([RED, white, RED, white, BACKGROUND]);
});

test("image and font assets are drawn", async () => {
  const dot = PNG.sync.write(
    Object.assign(new PNG({ width: 4, height: 4 }), { data: Buffer.from(Array(16).fill(RED).flat()) }),
  );
  const files = { "art/dot.png": dot, "type.ttf": readFileSync(join(root, "fonts/JetBrainsMono-Regular.ttf")) };
  const withFont = (font) =>
    stillIn(
      drawing(
        `ctx.drawImage(assets.dot, 0, 0); ctx.font = "20px " + ${font}; ctx.fillText("Hag", 9, 30)`,
        'assets: { dot: "art/dot.png", Title: "type.ttf" },',
        files,
      ),
    );
  const frame = await withFont("assets.Title");
  expect([pixelAt(frame, 3, 3), pixelAt(frame, 4, 4)]).toEqual([RED, BACKGROUND]);
  expect(frame.data).toEqual((await withFont('"monospace"')).data);
});

test.each([
  [{}, /asset "dot" is missing/],
  [{ "dot.png": "not a picture" }, /Cannot load the image "dot"/],
])("a bad asset fails before the first frame", async (files, message) => {
  const cwd = drawing('console.log("drawn")', 'assets: { dot: "dot.png" },', files);
  const stderr = await fail(2, ["render", "scene.ts", "-o", "f/"], { cwd });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/drawn/);
});
