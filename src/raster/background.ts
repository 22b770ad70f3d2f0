import type { Canvas } from "@napi-rs/canvas";
import { over } from "../base/blend.js";
import { hexColor } from "./color.js";
import { type Bounds, nativeContext } from "./context/stage.js";
import type { CanvasPicture } from "./picture.js";

/** What a frame starts as: an opaque picture of the whole output, an opaque colour, or 0 for nothing. */
export type Background = CanvasPicture | number;

const PLAIN = { globalAlpha: 1, globalCompositeOperation: "source-over", filter: "none", shadowColor: "#0000" };

/** Paints a background over parts of a canvas, whatever state scene code has put its context in. */
export function paintBackground(canvas: Canvas, background: Background, areas: readonly Bounds[]): void {
  if (background === 0) return;
  const ctx = canvas.getContext("2d");
  nativeContext.save.call(ctx);
  nativeContext.resetTransform.call(ctx);
  for (const [name, value] of Object.entries(PLAIN)) Reflect.set(nativeContext, name, value, ctx);
  if (typeof background === "number") Reflect.set(nativeContext, "fillStyle", hexColor(background), ctx);
  for (const { left, top, right, bottom } of areas) {
    const area = [left, top, right - left, bottom - top] as const;
    if (typeof background === "number") nativeContext.fillRect.call(ctx, ...area);
    else nativeContext.drawImage.call(ctx, background.image, ...area, ...area);
  }
  nativeContext.restore.call(ctx);
}

export function fillWithBackground(data: Int32Array, background: Background): void {
  if (typeof background === "number") data.fill(background);
  else data.set(background.pixels.data);
}

/** Pixels that are tested together. A page's canvas is mostly opaque or mostly empty, in runs far longer than this. */
const SPAN = 128;

/**
 * Erasing on an opaque output uncovers the background, as it uncovers the page in a browser.
 * Returns whether the picture is known to have had no holes.
 */
export function fillHoles(data: Int32Array, background: Background): boolean {
  if (background === 0) return false;
  let wasOpaque = true;
  const [color, picture] = typeof background === "number" ? [background] : [0, background.pixels.data];
  for (let from = 0; from < data.length; from += SPAN) {
    const to = Math.min(data.length, from + SPAN);
    if (to - from === SPAN && isOpaque(data, from)) continue;
    if (to - from < SPAN || !isEmpty(data, from)) {
      for (let i = from; i < to; i++) {
        wasOpaque &&= data[i] >> 24 === -1;
        data[i] = over(data[i], picture ? picture[i] : color);
      }
      continue;
    }
    wasOpaque = false;
    if (picture) data.set(picture.subarray(from, to), from);
    else data.fill(color, from, to);
  }
  return wasOpaque;
}

function isOpaque(data: Int32Array, from: number): boolean {
  for (let i = from; i < from + SPAN; i += 8) {
    const all =
      data[i] & data[i + 1] & data[i + 2] & data[i + 3] & data[i + 4] & data[i + 5] & data[i + 6] & data[i + 7];
    if (all >> 24 !== -1) return false;
  }
  return true;
}

function isEmpty(data: Int32Array, from: number): boolean {
  for (let i = from; i < from + SPAN; i += 8) {
    if (data[i] | data[i + 1] | data[i + 2] | data[i + 3] | data[i + 4] | data[i + 5] | data[i + 6] | data[i + 7])
      return false;
  }
  return true;
}
