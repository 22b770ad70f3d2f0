import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PNG_END, pngChunk, pngHead } from "../../src/encode/png/chunks.js";
import { skia } from "../../src/raster/canvas.js";
import { decodeImage } from "../../src/raster/images/decode.js";
import { StageCanvas } from "../../src/raster/stage-canvas.js";
import { FontSet } from "../../src/raster/text/font-set.js";
import { fail, root } from "../support/cli.js";
import { sceneFolder, stillIn } from "../support/scene.js";

const noise = skia.createCanvas(40, 40).getContext("2d");
for (let i = 0; i < 400; i++) {
  noise.fillStyle = `hsl(${i * 47} 80% 50%)`;
  noise.fillRect((i % 20) * 2, Math.floor(i / 20) * 2, 2, 2);
}
const png = noise.canvas.encodeSync("png");
const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">${body}</svg>`;
const contextAt = (scale, width = 40, height = 40) =>
  new StageCanvas(width, height, { scale, fonts: new FontSet() }).getContext("2d");

test.each(["png", "jpeg", "webp", "gif", "avif"])(
  "a %s that is cut short is refused, and a longer one is not",
  (format) => {
    const file = noise.canvas.encodeSync(format);
    const { data } = decodeImage(Buffer.concat([file, Buffer.alloc(9)])).pixels;
    expect(data.at(-1) >>> 24).toBe(255);
    fc.assert(
      fc.property(fc.integer({ min: 0, max: file.length - 3 }), (length) => {
        expect(() => decodeImage(file.subarray(0, length))).toThrow(/cut short|not a PNG/);
      }),
      { seed: 1, numRuns: 60 },
    );
  },
);

test.each([
  ["stroke-width", "9"],
  ["stroke-width", ".5e1"],
  ["stroke-dashoffset", "3"],
  ["rx", "9"],
])("an SVG's %s of %s, without a unit, is the same in its CSS as in an attribute", (name, value) => {
  const drawn = (attributes, sheet = "") => {
    const rectangle = `<rect class="a" x="9" y="9" width="22" height="22" ${attributes}/>`;
    const file = svg(`<style>${sheet}</style><g stroke="red" stroke-width="2" stroke-dasharray="7">${rectangle}</g>`);
    return decodeImage(Buffer.from(file)).pixels.data;
  };
  const expected = drawn(`${name}="${value}"`);
  expect(expected).not.toEqual(drawn(""));
  expect(drawn(`style="fill:black;${name}:${value}"`)).toEqual(expected);
  expect(drawn("", `<![CDATA[ g > .a { ${name}: ${value} !important; } ]]>`)).toEqual(expected);
});

test("an image over the limit is refused before it is decoded", () => {
  const claiming = (width, height) => {
    const head = pngHead(width, height, true);
    return Buffer.concat([...head, ...pngChunk("IDAT", deflateSync(Buffer.alloc(9))), ...PNG_END]);
  };
  expect(decodeImage(claiming(16_384, 16_384)).width).toBe(16_384);
  expect(() => decodeImage(claiming(16_384, 16_385))).toThrow("it is 16384x16385, over the limit");
});

test.each([
  ["dot.png", png.subarray(0, 300), /"dot" from .*dot.png: the file is cut short/],
  ["dot.svg", svg('<image href="base.png" width="9" height="9"/>'), /links to "base.png".*embedded/],
])("the asset %s, of which a part would be missing, is refused", async (name, contents, message) => {
  const cwd = sceneFolder(`assets: { dot: "${name}" }, draw() {}`, { [name]: contents, "base.png": png });
  expect(await fail(2, ["still", "scene.ts"], { cwd })).toMatch(message);
});

test.each([
  [Buffer.from(png).fill(7, 200, 220), /pixels are damaged/],
  [svg('<use xlink:href="shapes.svg#a"/>'), /links to "shapes.svg#a"/],
  [svg(`<image href="data:image/png;base64,${png.toString("base64", 0, 300)}"/>`), /holds a broken image/],
  [svg(`<image href="data:image/svg+xml,${encodeURIComponent(svg('<image href="a.png"/>'))}"/>`), /links to "a.png"/],
  [svg("<foreignObject><p>Words</p></foreignObject>"), /foreignObject/],
  [svg("<rect/>").slice(0, -4), /well-formed/],
])("an image that cannot be drawn whole is refused: %#", (file, message) => {
  expect(() => decodeImage(Buffer.from(file))).toThrow(message);
});

test("an SVG draws the images that it holds, however its text is encoded", () => {
  const base64 = png.toString("base64").replace(/.{76}/g, "$&&#10;");
  const text = svg(`<title>é</title><!-- <image href="old.png"/> --><image href="data:image/png;base64,${base64}"/>`);
  const files = [
    Buffer.from(`\ufeff${text}`),
    Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>\r\n${text}`, "utf16le"),
    Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${text}`, "latin1"),
  ];
  for (const file of files) expect(decodeImage(file).pixels).toEqual(decodeImage(png).pixels);
});

test("the text in an SVG asset uses the scene's fonts and ours", async () => {
  const label = (family) => svg(`<text y="30" font-size="20" font-family="${family}" fill="white">Hag</text>`);
  const files = { "a.svg": label("Title"), "b.svg": label("monospace"), "c.svg": label("sans-serif") };
  const cwd = sceneFolder(
    `size: [40, 120], assets: { a: "a.svg", b: "b.svg", c: "c.svg", Title: "title.ttf" },
    draw(ctx, _, { assets: { a, b, c } }) { [a, b, c].forEach((image, i) => ctx.drawImage(image, 0, 40 * i)); }`,
    { ...files, "title.ttf": readFileSync(join(root, "fonts/JetBrainsMono-Regular.ttf")) },
  );
  const { data } = await stillIn(cwd);
  const [own, mono, sans] = [0, 1, 2].map((i) => data.subarray(i * 6400, (i + 1) * 6400));
  expect(own.equals(mono)).toBe(true);
  expect(own.equals(sans)).toBe(false);
});

test("image data reads back as it was written, at any scale from 1 up", () => {
  const place = fc.integer({ min: -6, max: 20 });
  fc.assert(
    fc.property(fc.double({ min: 1, max: 4, noNaN: true }), place, place, fc.boolean(), (scale, x, y, painted) => {
      const [actual, expected] = [scale, 1].map((each) => {
        const ctx = contextAt(each, 17, 13);
        if (painted) ctx.fillRect(0, 0, 17, 13);
        ctx.putImageData(noise.getImageData(1, 1, 9, 9), x, y);
        ctx.putImageData(ctx.getImageData(0, 0, 17, 13), 0, 0);
        return Buffer.from(ctx.getImageData(y, x, -9, 11).data);
      });
      expect(actual.equals(expected)).toBe(true);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("reading a drawing and writing it back with one pixel changed keeps the rest sharp", () => {
  const [plain, rewritten] = [false, true].map((rewrites) => {
    const ctx = contextAt(3);
    ctx.arc(20, 20, 15, 0, 7);
    ctx.fill();
    const image = ctx.getImageData(0, 0, 40, 40);
    image.data[3] = 255;
    if (rewrites) ctx.putImageData(image, 0, 0);
    else ctx.fillRect(0, 0, 1, 1);
    const copy = contextAt(1, 120, 120);
    copy.drawImage(ctx.canvas, 0, 0, 120, 120);
    return copy.canvas.toDataURL();
  });
  expect(rewritten).toBe(plain);
});

test("an image that is copied to a canvas stays exact, and enlarges as the image does", () => {
  const image = decodeImage(png);
  const holder = contextAt(3);
  holder.drawImage(image, 0, 0);
  expect(holder.getImageData(0, 0, 40, 40).data).toEqual(noise.getImageData(0, 0, 40, 40).data);
  const [direct, held] = [image, holder.canvas].map((source) => {
    const ctx = contextAt(1, 200, 200);
    ctx.drawImage(source, 0, 0, 200, 200);
    return ctx.canvas.toDataURL();
  });
  expect(held).toBe(direct);
});

test("bare pixels are drawn as they are at the call", () => {
  const pixels = { width: 2, height: 1, data: Int32Array.of(0xff0000ff, 0x80008000) };
  const ctx = contextAt(2);
  ctx.drawImage(pixels, 1, 0);
  pixels.data.fill(0);
  expect([...ctx.getImageData(1, 0, 2, 1).data]).toEqual([255, 0, 0, 255, 0, 255, 0, 128]);
});
