import { types } from "node:util";
import type { Canvas, Image } from "@napi-rs/canvas";
import type { Picture, Pixels } from "../sim/scene.js";
import { skia } from "./canvas.js";
import type { Placement } from "./context/stage.js";
import { readCanvas, toRgba } from "./pixels.js";
import { noteReadBack } from "./read-back.js";

/** One of the library's images, and where on it lies the thing that is drawn. */
export interface Bitmap extends Placement {
  image: Canvas | Image;
  /** An SVG, which is sharp at any size. */
  isVector?: boolean;
}

/** The method by which anything that can be drawn gives its `Bitmap`, or undefined while it has none. */
export const toBitmap: unique symbol = Symbol.for("motionsim.bitmap");

export interface Drawable {
  [toBitmap](): Bitmap | undefined;
}

/** Lets another object, such as a page's element, be drawn as whatever `backing` returns at the time. */
export function drawAs(object: object, backing: (this: never) => Drawable | undefined): void {
  Object.defineProperty(object, toBitmap, {
    value(this: never) {
      return backing.call(this)?.[toBitmap]();
    },
  });
}

const wholeBitmap = (image: Canvas | Image, width = image.width, height = image.height): Bitmap => ({
  image,
  width,
  height,
  scaleX: image.width / width,
  scaleY: image.height / height,
  left: 0,
  top: 0,
});

/** A copy of some pixels on a new canvas. */
export function toCanvas(pixels: Pixels): Canvas {
  const { width, height } = pixels;
  const canvas = skia.createCanvas(width, height);
  canvas.getContext("2d").putImageData(new skia.ImageData(toRgba(pixels), width, height), 0, 0);
  noteReadBack(12 * width * height);
  return canvas;
}

/** What scene code gave as a source to draw. Undefined for an image that has not loaded. */
export function bitmapOf(source: unknown): Bitmap | undefined {
  if ((source as Partial<Drawable> | undefined)?.[toBitmap]) return (source as Drawable)[toBitmap]();
  if (source instanceof skia.Canvas || source instanceof skia.Image) return wholeBitmap(source);
  if (types.isInt32Array((source as Partial<Pixels> | undefined)?.data)) return wholeBitmap(toCanvas(source as Pixels));
  throw new TypeError(
    `expected a picture, an image or a canvas to draw, but got ${Object.prototype.toString.call(source)}`,
  );
}

/** A new canvas of `across` by `down` pixels that shows all of a bitmap. */
export function resample({ image, width, height, scaleX, scaleY, left, top }: Bitmap, across: number, down: number) {
  const canvas = skia.createCanvas(across, down);
  const ctx = canvas.getContext("2d");
  ctx.drawImage(image, left, top, width * scaleX, height * scaleY, 0, 0, across, down);
  return canvas;
}

/** A bitmap's image without what lies around the stage. */
export function cropToStage(bitmap: Bitmap): Canvas | Image {
  const { image, width, height, scaleX, scaleY, left, top } = bitmap;
  const [across, down] = [Math.round(width * scaleX), Math.round(height * scaleY)];
  if (!left && !top && across === image.width && down === image.height) return image;
  return resample(bitmap, Math.min(across, image.width), Math.min(down, image.height));
}

/** A picture held by the canvas library, whose pixels are read when first asked for. */
export class CanvasPicture implements Picture, Drawable {
  readonly image: Canvas | Image;
  readonly width: number;
  readonly height: number;
  readonly #bitmap: Bitmap;
  #pixels: Pixels | undefined;

  constructor(image: Canvas | Image, width: number, height: number, isVector = false) {
    this.#bitmap = { ...wholeBitmap(image, width, height), isVector };
    this.image = image;
    this.width = width;
    this.height = height;
  }

  get pixels(): Pixels {
    if (!this.#pixels) {
      const canvas = skia.createCanvas(this.image.width, this.image.height);
      canvas.getContext("2d").drawImage(this.image, 0, 0);
      this.#pixels = readCanvas(canvas);
    }
    return this.#pixels;
  }

  [toBitmap](): Bitmap {
    return this.#bitmap;
  }
}
