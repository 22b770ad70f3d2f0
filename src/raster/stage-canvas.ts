import { LIMITS } from "../base/limits.js";
import type { Context2D } from "../sim/scene.js";
import type { Placement } from "./context/stage.js";
import { dataUrlOf, InertElement } from "./context/stage-element.js";
import { type Background, Framebuffer, type FramebufferOptions, framebufferOf } from "./framebuffer.js";
import { type Bitmap, type Drawable, toBitmap } from "./picture.js";
import type { DrawingRecord } from "./record/record.js";
import type { FontSet } from "./text/font-set.js";

export interface StageCanvasOptions extends FramebufferOptions {
  /** Pixels to a unit. Give the output's `Placement` to match it pixel for pixel. */
  scale: number | Pick<Placement, "scaleX" | "scaleY">;
  fonts: FontSet;
  /** What it starts as, and is reset to. Default: transparent. */
  background?: Background;
}

/** The most units a side, and the most pixels. */
const LONGEST = 2 * LIMITS.side;
/** A larger canvas gets a lower scale, down to one pixel a unit. */
const MOST_PIXELS = LIMITS.side ** 2;

function checkSide(value: unknown): number {
  const units = Math.trunc(Number(value)) || 0;
  if (units >= 0 && units <= LONGEST) return units;
  throw new RangeError(`a canvas's width and height must be from 0 to ${LONGEST}, not ${value}`);
}

/** A canvas that keeps its picture, measured in its own units and drawn at the output's scale. */
export class StageCanvas extends InertElement implements Drawable {
  #width: number;
  #height: number;
  #options: StageCanvasOptions;
  #framebuffer: Framebuffer | undefined;

  constructor(width: number, height: number, options: StageCanvasOptions) {
    super();
    checkSide(width);
    checkSide(height);
    // A stage's size need not be whole.
    this.#width = Number(width) || 0;
    this.#height = Number(height) || 0;
    this.#options = options;
  }

  get width(): number {
    return this.#width;
  }

  set width(units: number) {
    this.#width = checkSide(units);
    this.#framebuffer?.resize(...this.#layOut());
  }

  get height(): number {
    return this.#height;
  }

  set height(units: number) {
    this.#height = checkSide(units);
    this.#framebuffer?.resize(...this.#layOut());
  }

  /** The calls since the canvas was last resized or reset, if it keeps a record. */
  get record(): DrawingRecord | undefined {
    return this.#open().record;
  }

  getContext(type: "2d"): Context2D;
  getContext(type: string): Context2D | null;
  getContext(...args: string[]): Context2D | null {
    if (args.length === 0) throw new TypeError('getContext needs a type, such as "2d"');
    const type = String(args[0]);
    return type === "2d" ? this.#open().ctx : null;
  }

  toDataURL(type?: string, quality?: number): string {
    return dataUrlOf(this[toBitmap](), type, quality);
  }

  /** Takes another scale, and starts the picture again. */
  rescale(scale: StageCanvasOptions["scale"]): void {
    this.#options = { ...this.#options, scale };
    this.#framebuffer?.resize(...this.#layOut());
  }

  /** Draws the canvas at the origin of a context in its first state. Where the pixels match, that takes one copy. */
  showOn(ctx: Context2D): void {
    const target = framebufferOf(ctx);
    if (ctx.globalAlpha === 1 && target.copyFrom(this.#open())) target.record?.call("drawImage", [this, 0, 0]);
    else ctx.drawImage(this as unknown as CanvasImageSource, 0, 0);
  }

  [toBitmap](): Bitmap | undefined {
    return this.#width && this.#height ? this.#open()[toBitmap]() : undefined;
  }

  /** Made when first needed, because a page sets the size after it creates a canvas. */
  #open(): Framebuffer {
    if (this.#framebuffer) return this.#framebuffer;
    const { fonts, record, element = this, background = 0 } = this.#options;
    this.#framebuffer = new Framebuffer(...this.#layOut(), fonts, { record, element });
    this.#framebuffer.background = background;
    this.#framebuffer.clear();
    return this.#framebuffer;
  }

  #layOut(): [across: number, down: number, Placement] {
    const [width, height, { scale }] = [this.#width || 1, this.#height || 1, this.#options];
    const { scaleX, scaleY } = typeof scale === "number" ? { scaleX: scale, scaleY: scale } : scale;
    const highest = Math.max(1, Math.min(LONGEST / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height))));
    const across = Math.max(1, Math.round(width * Math.min(scaleX, highest)));
    const down = Math.max(1, Math.round(height * Math.min(scaleY, highest)));
    return [across, down, { width, height, scaleX: across / width, scaleY: down / height, left: 0, top: 0 }];
  }
}
