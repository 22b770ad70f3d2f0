import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { skia } from "../../../src/raster/canvas.js";
import { Framebuffer, fitStage } from "../../../src/raster/framebuffer.js";
import { FontSet } from "../../../src/raster/text/font-set.js";
import { outlineText } from "../../../src/raster/text/outline.js";
import { root } from "../../support/cli.js";
import { CELL, ink } from "./cells.js";

const fonts = new FontSet();

function drawn(settings, draw) {
  const framebuffer = new Framebuffer(CELL.width, CELL.height, fitStage(CELL, CELL.width, CELL.height), fonts);
  draw(Object.assign(framebuffer.ctx, { fillStyle: "#fff", ...settings }));
  return new Uint8Array(framebuffer.pixels().data.buffer);
}

test.each([
  [{ font: "40px serif" }, ["∇ θ̇ v⃗ ∝", 10, 50]],
  [{ font: "bold italic 50px monospace", textAlign: "right", textBaseline: "top" }, ["squeezed text", 230, 5, 200]],
  [{ font: "small-caps 40px Inter", letterSpacing: "5px", direction: "rtl" }, ["Hag!", 200, 50.5]],
])("the outlines of text lie where it is drawn: %o", (settings, args) => {
  const text = drawn(settings, (ctx) => ctx.fillText(...args));
  const outlines = drawn(settings, (ctx) => {
    const data = outlineText(ctx, fonts, args);
    expect(data).toMatch(/^[MLQCZ\d. -]+$/);
    ctx.fill(new skia.Path2D(data));
  });
  expect((ink(text, outlines).amount + ink(outlines, text).amount) / ink(text).amount).toBeLessThan(0.25);
});

test("a colour emoji has no outline", () => {
  fonts.add("emoji", readFileSync(join(root, "node_modules/test-font-emoji/400Regular/NotoColorEmoji_400Regular.ttf")));
  drawn({ font: "20px Inter, emoji" }, (ctx) => {
    expect([outlineText(ctx, fonts, ["a 😀", 0, 0]), outlineText(ctx, fonts, [" ", 0, 0])]).toEqual([undefined, ""]);
  });
});
