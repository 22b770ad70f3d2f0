import type { Canvas } from "@napi-rs/canvas";
import type { Pixels } from "../../sim/scene.js";
import { skia } from "../canvas.js";
import { type Bitmap, bitmapOf, resample } from "../picture.js";
import { readCanvas } from "../pixels.js";
import { blockEdges, fillBlocks } from "./unit-blocks.js";

/**
 * Holds a picture that is made of images and image data alone, at one pixel to a unit. It then reads back exactly, and
 * is enlarged only once, as in a browser.
 */
export class UnitCanvas {
  readonly canvas: Canvas;
  /** Image data is enlarged to blocks, which read back as they were written. Images are enlarged smoothly. */
  hasImageData = false;

  constructor(width: number, height: number) {
    this.canvas = skia.createCanvas(width, height);
  }

  clear(): void {
    this.canvas.getContext("2d").reset();
    this.hasImageData = false;
  }

  bitmap(): Bitmap {
    return bitmapOf(this.canvas) as Bitmap;
  }

  /** Fills `target` with the picture, and returns it. */
  enlargeTo(target: Pixels): Pixels {
    if (this.hasImageData) {
      const { width, height, data } = readCanvas(this.canvas);
      const columns = blockEdges(0, width, target.width / width, 0, 0, target.width);
      const rows = blockEdges(0, height, target.height / height, 0, 0, target.height);
      fillBlocks({ columns, rows, pixels: target.data }, data, width);
    } else target.data.set(readCanvas(resample(this.bitmap(), target.width, target.height)).data);
    return target;
  }
}
