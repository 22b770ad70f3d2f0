import { Framebuffer, fitStage } from "../../src/raster/framebuffer.js";
import { CanvasPicture } from "../../src/raster/picture.js";
import { FontSet } from "../../src/raster/text/font-set.js";

export const BLACK = 0xff000000 | 0;

/** Draws on a real board of `size` pixels, and returns its premultiplied pixels with `at(x, y)` as RGBA. */
export function drawn(draw, { stage = [40, 30], size = stage, background = BLACK } = {}) {
  const framebuffer = new Framebuffer(...size, fitStage({ width: stage[0], height: stage[1] }, ...size), new FontSet());
  framebuffer.background = background;
  framebuffer.clear();
  draw(framebuffer.ctx);
  const { width, height, data } = framebuffer.pixels();
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const at = (x, y) => [...bytes.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
  return { width, height, data, bytes, at, framebuffer };
}

/** A scene's `paint`, at one pixel to a unit. */
export const paint = (width, height, draw) =>
  new CanvasPicture(drawn(draw, { stage: [width, height], background: 0 }).framebuffer.canvas(), width, height);

/** The amount of one channel in a picture, in whole pixels at full strength, and its centre of mass. */
export function lightOf({ width, bytes }, channel = 0) {
  let [sum, x, y] = [0, 0, 0];
  for (let i = 0; i < bytes.length / 4; i++) {
    const level = bytes[4 * i + channel];
    sum += level;
    x += level * ((i % width) + 0.5);
    y += level * (Math.floor(i / width) + 0.5);
  }
  return { area: sum / 255, x: x / sum, y: y / sum };
}

/** The greatest difference between two pictures in any channel of any pixel. */
export const greatestDifference = (first, second) =>
  first.bytes.reduce((most, level, i) => Math.max(most, Math.abs(level - second.bytes[i])), 0);
