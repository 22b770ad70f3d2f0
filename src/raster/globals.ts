import { skia } from "./canvas.js";
import { nativeContext } from "./context/stage.js";
import { type ImageHost, StageImage } from "./images/image.js";
import { ImageBitmap, toImageBitmap } from "./images/image-bitmap.js";
import { Path2D } from "./record/path.js";
import { StageCanvas } from "./stage-canvas.js";

export interface CanvasHost extends ImageHost {
  /** The bytes of one of the sandbox's own blobs, or undefined for any other value. */
  blobBytes?(value: unknown): Uint8Array | undefined;
}

const sample = skia.createCanvas(1, 1).getContext("2d");

/** The browser's drawing classes that need nothing of a sandbox. */
const CLASSES = {
  Path2D,
  ImageBitmap,
  ImageData: skia.ImageData,
  DOMMatrix: skia.DOMMatrix,
  DOMPoint: skia.DOMPoint,
  DOMRect: skia.DOMRect,
  CanvasRenderingContext2D: nativeContext.constructor,
  OffscreenCanvasRenderingContext2D: nativeContext.constructor,
  CanvasGradient: sample.createLinearGradient(0, 0, 1, 1).constructor,
  CanvasPattern: sample.createPattern(sample.canvas, "repeat")?.constructor,
};

/** The browser's drawing classes and functions, for one sandbox. */
export function canvasGlobals(host: CanvasHost): Record<string, unknown> {
  class OffscreenCanvas extends StageCanvas {
    constructor(width: number, height: number) {
      super(Math.trunc(width), Math.trunc(height), host.canvasOptions());
    }

    transferToImageBitmap(): ImageBitmap {
      const bitmap = toImageBitmap(this);
      const ctx = this.getContext("2d");
      ctx.save();
      ctx.resetTransform();
      ctx.clearRect(0, 0, this.width, this.height);
      ctx.restore();
      return bitmap;
    }
  }

  class Image extends StageImage {
    constructor(width?: number, height?: number) {
      super(host, width, height);
    }
  }

  const createImageBitmap = (source: unknown, ...rest: unknown[]) =>
    new host.Promise((resolve) => resolve(toImageBitmap(host.blobBytes?.(source) ?? source, ...rest)));

  return { ...CLASSES, OffscreenCanvas, Image, createImageBitmap };
}
