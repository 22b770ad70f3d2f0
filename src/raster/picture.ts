import type { Canvas, Image } from "@napi-rs/canvas";
import type { Picture, Pixels } from "../sim/scene.js";
import { skia } from "./canvas.js";
import { readCanvas } from "./pixels.js";

/** A picture held by the canvas library, whose pixels are read when first asked for. */
export class CanvasPicture implements Picture {
  readonly image: Canvas | Image;
  readonly width: number;
  readonly height: number;
  #pixels: Pixels | undefined;

  constructor(image: Canvas | Image, width: number, height: number) {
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
}
