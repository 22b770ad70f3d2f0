import type { Canvas } from "@napi-rs/canvas";
import { over } from "../base/blend.js";
import { bytesOf } from "../base/bytes.js";
import { attachSurface, type Surface } from "../kit/surface.js";
import type { Context2D, Pixels } from "../sim/scene.js";
import { skia } from "./canvas.js";
import { hexColor } from "./color.js";
import { nativeContext, type Placement } from "./context/stage.js";
import { adaptContext } from "./context/stage-context.js";
import type { CanvasPicture } from "./picture.js";
import { createPixels, readCanvas, unpremultiply } from "./pixels.js";
import type { FontFamilies } from "./text/fonts.js";

/** What a frame starts as: an opaque picture of the whole output, an opaque colour, or 0 for nothing. */
export type Background = CanvasPicture | number;

const NO_PIXELS = new Int32Array(0);

/** Fits a stage into `width` by `height` pixels, in the centre. */
export function fitStage(stage: { width: number; height: number }, width: number, height: number): Placement {
  const scale = Math.min(width / stage.width, height / stage.height);
  // Rounding a size to even numbers leaves up to two pixels over; stretching by that is better than a hairline bar.
  const cover = (wanted: number, room: number) => (room - wanted < 2 ? room : Math.max(1, Math.round(wanted)));
  const [coveredX, coveredY] = [cover(stage.width * scale, width), cover(stage.height * scale, height)];
  return {
    width: stage.width,
    height: stage.height,
    scaleX: coveredX / stage.width,
    scaleY: coveredY / stage.height,
    left: (width - coveredX) >> 1,
    top: (height - coveredY) >> 1,
  };
}

/**
 * What a scene draws on. The picture lives either on the canvas or in an array, and moves only when the other kind
 * of drawing asks for it, so a frame made with the kit's pixel tools alone never pays for the canvas.
 */
export class Framebuffer implements Surface {
  readonly ctx: Context2D;
  readonly bounds: Surface["bounds"];
  background: Background = 0;
  readonly #canvas: Canvas;
  readonly #native: typeof nativeContext;
  #holder: "nobody" | "canvas" | "array" = "nobody";
  #array: Pixels | undefined;
  #spare: Pixels | undefined;
  #erased = false;

  constructor(width: number, height: number, placement: Placement, fonts: FontFamilies) {
    this.#canvas = skia.createCanvas(width, height);
    const { left, top } = placement;
    const right = left + Math.round(placement.width * placement.scaleX);
    this.bounds = { left, top, right, bottom: top + Math.round(placement.height * placement.scaleY) };
    this.#native = this.#canvas.getContext("2d");
    this.ctx = adaptContext(this.#canvas, placement, {
      fonts,
      beforePaint: () => {
        if (this.#holder !== "canvas") this.#moveToCanvas();
      },
      mayErase: () => {
        this.#erased = true;
      },
      reset: () => this.clear(),
    });
    attachSurface(this.ctx, this);
    this.clear();
  }

  /** Starts a new picture, with the context in its first state. */
  clear(): void {
    const native = this.#native;
    nativeContext.reset.call(native);
    this.#holder = "nobody";
    this.#erased = false;
    const { left, top, right, bottom } = this.bounds;
    if (right - left < this.#canvas.width || bottom - top < this.#canvas.height) {
      // The bars get their ground now, because afterwards the clip keeps everything out of them.
      this.#paintBackground(this.#bars());
      const stage = new skia.Path2D();
      stage.rect(left, top, right - left, bottom - top);
      (nativeContext.clip as (path: unknown) => void).call(native, stage);
    }
    native.resetTransform();
  }

  /** Takes back the pixels that it last read from the canvas. Callers' stale variables would keep them in memory. */
  release(): void {
    if (this.#array && this.#array !== this.#spare) Object.assign(this.#array, { data: NO_PIXELS });
  }

  matrix(): ReturnType<Surface["matrix"]> {
    return nativeContext.getTransform.call(this.#native);
  }

  pixels(): Pixels {
    if (this.#holder === "canvas") {
      this.#array = readCanvas(this.#canvas);
      if (this.#erased) this.#fillHoles(this.#array.data);
    } else if (this.#holder === "nobody") {
      this.#array = this.#spareArray();
      if (typeof this.background === "number") this.#array.data.fill(this.background);
      else this.#array.data.set(this.background.pixels.data);
    }
    this.#holder = "array";
    return this.#array as Pixels;
  }

  /** The canvas, holding all that has been drawn so far. */
  canvas(): Canvas {
    if (this.#holder !== "canvas") this.#moveToCanvas();
    return this.#canvas;
  }

  /** The same, with the ground behind anything that was erased. */
  finishedCanvas(): Canvas {
    if (this.#erased) this.pixels();
    return this.canvas();
  }

  /** Erasing on an opaque output uncovers the ground, as it uncovers the page in a browser. */
  #fillHoles(data: Int32Array): void {
    const { background } = this;
    const picture = typeof background === "number" ? undefined : background.pixels.data;
    for (let i = 0; background !== 0 && i < data.length; i++) {
      if (data[i] >> 24 !== -1) data[i] = over(data[i], picture ? picture[i] : (background as number));
    }
  }

  #spareArray(): Pixels {
    this.#spare ??= createPixels(this.#canvas.width, this.#canvas.height);
    return this.#spare;
  }

  #moveToCanvas(): void {
    if (this.#holder === "nobody") this.#paintBackground([this.bounds]);
    else {
      const { width, height, data } = this.#array as Pixels;
      const { buffer, byteOffset, length } = bytesOf(this.background === 0 ? unpremultiply(data, data) : data);
      const image = new skia.ImageData(new Uint8ClampedArray(buffer, byteOffset, length), width, height);
      (nativeContext.putImageData as (...args: unknown[]) => void).call(this.#native, image, 0, 0);
    }
    this.#holder = "canvas";
  }

  #bars(): Surface["bounds"][] {
    const { width, height } = this.#canvas;
    const { left, top, right, bottom } = this.bounds;
    return [
      { left: 0, top: 0, right: right - left < width ? left : width, bottom: bottom - top < height ? top : height },
      { left: right < width ? right : 0, top: bottom < height ? bottom : 0, right: width, bottom: height },
    ];
  }

  /** Paints the ground over some rectangles, whatever state the scene has put the context in. */
  #paintBackground(areas: Surface["bounds"][]): void {
    const [native, background] = [this.#native, this.background];
    if (background === 0) return;
    native.save();
    nativeContext.resetTransform.call(native);
    Object.assign(native, {
      globalAlpha: 1,
      globalCompositeOperation: "source-over",
      filter: "none",
      shadowColor: "#0000",
    });
    if (typeof background === "number") native.fillStyle = hexColor(background);
    for (const { left, top, right, bottom } of areas) {
      const area = [left, top, right - left, bottom - top] as const;
      if (typeof background === "number") nativeContext.fillRect.call(native, ...area);
      else nativeContext.drawImage.call(native, background.image, ...area, ...area);
    }
    native.restore();
  }
}
