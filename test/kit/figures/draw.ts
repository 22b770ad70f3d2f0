import { skia } from "../../../src/raster/canvas.js";
import { Framebuffer, fitStage } from "../../../src/raster/framebuffer.js";
import { FontSet } from "../../../src/raster/text/font-set.js";

// A sandbox has this global.
globalThis.Path2D = skia.Path2D;

/** Draws on a clear stage of 300 by 200 at twice its size. Gives what `draw` returned, its text, and its pixels. */
export function drawn(draw) {
  const framebuffer = new Framebuffer(600, 400, fitStage({ width: 300, height: 200 }, 600, 400), new FontSet());
  const { ctx } = framebuffer;
  const [texts, { fillText }] = [[], ctx];
  ctx.fillText = (text, ...place) => {
    texts.push(text);
    fillText.call(ctx, text, ...place);
  };
  const result = draw(ctx);
  const { data } = framebuffer.pixels();
  /** `#rrggbbaa` at a point of the stage. */
  const colorAt = (x, y) =>
    `#${Buffer.from(data.buffer, data.byteOffset + 4 * (600 * Math.floor(2 * y) + Math.floor(2 * x)), 4).toString("hex")}`;
  const ink = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let i = 0; i < data.length; i++) {
    if (!data[i]) continue;
    const [x, y] = [(i % 600) / 2, Math.floor(i / 600) / 2];
    [ink.left, ink.top] = [Math.min(ink.left, x), Math.min(ink.top, y)];
    [ink.right, ink.bottom] = [Math.max(ink.right, x + 0.5), Math.max(ink.bottom, y + 0.5)];
  }
  return { result, texts, colorAt, ink, data };
}
