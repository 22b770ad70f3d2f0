import { opaquePixel, scalePixel, weightOf } from "../../base/blend.js";
import type { Context2D, Pixels } from "../../sim/scene.js";
import { stateView } from "../../sim/state/view.js";
import { type Color, toColor } from "./color.js";
import { drawPixels, type LayerOptions } from "./draw-pixels.js";
import { checkBitmapSize } from "./limits.js";

/**
 * A bitmap for per-pixel effects, which keeps its own resolution whatever the output's and is scaled as it is drawn.
 * Make it in `prepare` and fill it in `draw`, or keep it in state and change it in `step`.
 */
export class PixelLayer implements Pixels {
  readonly width: number;
  readonly height: number;
  /** Row by row; each pixel is 0xAABBGGRR with its colour premultiplied by its alpha. */
  readonly data: Int32Array;

  /** A transparent layer of `width` by `height` pixels. */
  constructor(width: number, height: number) {
    checkBitmapSize("a PixelLayer", width, height);
    this.width = width;
    this.height = height;
    this.data = new Int32Array(width * height);
  }

  /** Sets every pixel to the opaque colour, 0xRRGGBB, that `shade` gives for its column and row. */
  fill(shade: (x: number, y: number) => number): void {
    const { width, height, data } = this;
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++) data[at++] = opaquePixel(shade(x, y));
    }
  }

  /** Sets the pixel that covers a point. A point outside the layer is ignored. */
  set(x: number, y: number, color: Color, opacity = 1): void {
    if (!(x >= 0 && y >= 0 && x < this.width && y < this.height)) return;
    this.data[(y | 0) * this.width + (x | 0)] = scalePixel(opaquePixel(toColor(color)), weightOf(opacity));
  }

  /** Makes every pixel transparent. */
  clear(): void {
    this.data.fill(0);
  }

  /** Draws the layer, over the whole stage unless `options` place it. */
  draw(ctx: Context2D, options?: LayerOptions): void {
    drawPixels(ctx, this, options);
  }

  [stateView]() {
    return { width: this.width, height: this.height, pixels: this.data };
  }
}
