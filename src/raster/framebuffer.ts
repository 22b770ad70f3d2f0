import type { Canvas, SKRSContext2D } from "@napi-rs/canvas";
import { bytesOf } from "../base/bytes.js";
import { attachSurface, type Surface } from "../kit/surface.js";
import type { Context2D, Pixels } from "../sim/scene.js";
import { type Background, fillHoles, fillWithBackground, paintBackground } from "./background.js";
import { skia } from "./canvas.js";
import { type Bounds, nativeContext, nativeMethods, type Placement, type UnitUse } from "./context/stage.js";
import { adaptContext } from "./context/stage-context.js";
import { stageElement } from "./context/stage-element.js";
import type { StageState } from "./context/stage-state.js";
import { UnitCanvas } from "./context/unit-canvas.js";
import { type Bitmap, CanvasPicture, type Drawable, toBitmap } from "./picture.js";
import { createPixels, readCanvas, unpremultiply } from "./pixels.js";
import { barsAround, fillsCanvas, visibleBounds } from "./placement.js";
import { DrawingRecord, isRecordingAll } from "./record/record.js";
import { type CallObserver, recordContext } from "./record/record-context.js";
import type { FontSet } from "./text/font-set.js";

export { fitStage } from "./placement.js";

export type { Background };

export interface FramebufferOptions {
  /** Whether to keep a `record`. Default: as `recordAllDrawing` says. */
  record?: boolean | undefined;
  /** What scene code finds as `ctx.canvas`. */
  element?: object | undefined;
}

const NO_PIXELS = new Int32Array(0);

/** Pictures in a row that may skip the library's reset. Until one comes, it remembers every change of state. */
const MOST_WITHOUT_RESET = 64;

const framebuffers = new WeakMap<object, Framebuffer>();

let observe: ((framebuffer: Framebuffer, state: StageState) => CallObserver) | undefined;

/** Gives an observer to each framebuffer that this thread creates from now on, or stops doing so. */
export function observeFramebuffers(makeObserver: typeof observe): void {
  observe = makeObserver;
}

/** The framebuffer that a context draws on. */
export const framebufferOf = (ctx: Context2D): Framebuffer => framebuffers.get(ctx) as Framebuffer;

/**
 * What a scene draws on. The picture lives either on the canvas or in an array, and moves only when the other kind
 * of drawing asks for it, so a frame made with the kit's pixel tools alone never pays for the canvas.
 */
export class Framebuffer implements Drawable {
  readonly ctx: Context2D;
  readonly fonts: FontSet;
  /** The calls since the last `clear`. */
  readonly record: DrawingRecord | undefined;
  readonly observer: CallObserver | undefined;
  /** A change takes effect at the next `clear`. */
  background: Background = 0;
  #placement: Placement;
  #bounds!: Bounds;
  #bitmap!: Bitmap;
  readonly #canvas: Canvas;
  readonly #native: SKRSContext2D;
  readonly #state: StageState;
  #holder: "nobody" | "canvas" | "array" | "units" = "nobody";
  #units: UnitCanvas | undefined;
  #array: Pixels | undefined;
  #spare: Pixels | undefined;
  #erased = false;
  /** Whether a picture without a background was found to have no holes. Only erasing can make new ones. */
  #isOpaque = false;
  #hasBars = false;
  /** How many more pictures can start without a reset, which writes every pixel. None, once the canvas is painted on. */
  #startsLeft = 0;

  constructor(width: number, height: number, placement: Placement, fonts: FontSet, options: FramebufferOptions = {}) {
    this.#canvas = skia.createCanvas(width, height);
    this.#placement = placement;
    this.fonts = fonts;
    this.#native = this.#canvas.getContext("2d");
    this.ctx = this.#native as unknown as Context2D;
    const framebuffer = this;
    this.#state = adaptContext(this.#canvas, {
      fonts,
      get placement() {
        return framebuffer.#placement;
      },
      get bounds() {
        return framebuffer.#bounds;
      },
      unitCanvas: (use) => this.#unitCanvas(use),
      beforePaint: () => {
        if (this.#holder !== "canvas") this.#moveToCanvas();
      },
      mayErase: () => {
        this.#erased = true;
      },
      reset: () => this.clear(),
    });
    Object.defineProperty(this.ctx, "canvas", { value: options.element ?? stageElement(this) });
    if (observe || (options.record ?? isRecordingAll())) {
      this.record = DrawingRecord.of(this.#canvas);
      this.observer = observe?.(this, this.#state);
      recordContext(this.#native, this.#state, this.record, this.observer);
    }
    framebuffers.set(this.ctx, this);
    attachSurface(this.ctx, {
      record: this.record,
      keepsShapes: !!this.observer,
      get bounds() {
        return framebuffer.bounds;
      },
      matrix: () => this.matrix(),
      pixels: (recorded) => {
        if (this.record && !recorded) this.record.complete = false;
        return this.pixels();
      },
    });
    this.clear();
  }

  get placement(): Placement {
    return this.#placement;
  }

  /** Pixels. */
  get size(): { readonly width: number; readonly height: number } {
    return this.#canvas;
  }

  get bounds(): Bounds {
    return this.#bounds;
  }

  /** Starts a new picture, with the context in its first state, and the stage in a new place if one is given. */
  clear(placement = this.#placement): void {
    const native = this.#native;
    if (this.#startsLeft-- > 0) this.#state.unwind();
    else {
      nativeContext.reset.call(native);
      this.#startsLeft = MOST_WITHOUT_RESET;
    }
    this.#placement = placement;
    this.#bitmap = { ...placement, image: this.#canvas };
    this.#bounds = visibleBounds(placement, this.#canvas);
    this.#holder = "nobody";
    this.#erased = this.#isOpaque = false;
    const bars = barsAround(this.#bounds, this.#canvas);
    this.#hasBars = bars.length > 0;
    if (this.#hasBars) {
      const { left, top, right, bottom } = this.#bounds;
      this.#startsLeft = 0;
      // The bars get their background now, because afterwards the clip keeps everything out of them.
      paintBackground(this.#canvas, this.background, bars);
      const stage = new skia.Path2D();
      stage.rect(left, top, right - left, bottom - top);
      nativeMethods.clip.call(native, stage);
    }
    this.#state.reset();
    const { background, record } = this;
    this.observer?.("clear", []);
    record?.reset();
    record?.call("clear", [placement.width, placement.height]);
    record?.add(typeof background === "number" ? String(background) : DrawingRecord.find(background.image));
  }

  /** Puts the context in its first state, with no clip, path or saved state, and keeps the picture. */
  resetState(): void {
    this.observer?.("resetState", []);
    this.#state.unwind();
    this.#state.reset();
    this.record?.call("resetState", []);
  }

  /** Takes another size in pixels, and starts a new picture. */
  resize(width: number, height: number, placement: Placement): void {
    if (width !== this.#canvas.width || height !== this.#canvas.height) {
      Object.assign(this.#canvas, { width, height });
      this.#array = this.#spare = undefined;
      this.#startsLeft = 0;
    }
    this.clear(placement);
  }

  /** Takes back the pixels that it last read from the canvas. Callers' stale variables would keep them in memory. */
  release(): void {
    if (this.#array && this.#array !== this.#spare) Object.assign(this.#array, { data: NO_PIXELS });
  }

  matrix(): ReturnType<Surface["matrix"]> {
    return nativeContext.getTransform.call(this.#native);
  }

  /** All that has been drawn so far, to read and change in place. */
  pixels(): Pixels {
    this.observer?.("pixels", []);
    this.#isOpaque = false;
    return this.#moveToArray();
  }

  /** The same, to read only, and with no effect on later drawing. It is valid until the next call. */
  snapshot(): Pixels {
    if (this.#holder === "array") return this.#array as Pixels;
    if (this.#holder === "units") return (this.#units as UnitCanvas).enlargeTo(this.#spareArray());
    const pixels = this.#holder === "canvas" ? readCanvas(this.#canvas) : this.#spareArray();
    if (this.#holder === "nobody") fillWithBackground(pixels.data, this.background);
    else if (this.#erased) fillHoles(pixels.data, this.background);
    return pixels;
  }

  /** The canvas, holding all that has been drawn so far. */
  canvas(): Canvas {
    if (this.#holder !== "canvas") this.#moveToCanvas();
    return this.#canvas;
  }

  /** The same, with the background behind anything that was erased. */
  finishedCanvas(): Canvas {
    if (this.#erased) this.#moveToArray();
    return this.canvas();
  }

  /** The finished drawing, for a framebuffer that the stage fills and that is drawn on no more. */
  toPicture(): CanvasPicture {
    const image = this.#holder === "units" ? (this.#units as UnitCanvas).canvas : this.finishedCanvas();
    return new CanvasPicture(image, this.#placement.width, this.#placement.height);
  }

  /** Being drawn elsewhere leaves the picture where it is: a move rounds translucent pixels, which later frames would show. */
  [toBitmap](): Bitmap {
    if (this.#holder === "units") return (this.#units as UnitCanvas).bitmap();
    if (this.#holder === "array") this.#upload();
    else this.canvas();
    return this.#bitmap;
  }

  /**
   * Takes another framebuffer's picture over the background, with one copy. Returns false, having done nothing, unless
   * the two match pixel for pixel and nothing has been drawn here.
   */
  copyFrom(source: Framebuffer): boolean {
    const { a, b, c, d, e, f } = this.matrix();
    const { width, height } = source.#canvas;
    const covers = fillsCanvas({ ...source.#placement, scaleX: a, scaleY: d, left: e, top: f }, this.#canvas);
    if (!covers || b || c || width !== this.#canvas.width || height !== this.#canvas.height) return false;
    if (this.#holder !== "nobody" || this.#hasBars || this.observer) return false;
    if (source.#holder === "canvas") this.#array = readCanvas(source.#canvas);
    else {
      this.#array = this.#spareArray();
      this.#array.data.set(source.snapshot().data);
    }
    if (source.#erased || (source.background === 0 && !source.#isOpaque))
      source.#isOpaque = fillHoles(this.#array.data, this.background);
    this.#holder = "array";
    return true;
  }

  #spareArray(): Pixels {
    this.#spare ??= createPixels(this.#canvas.width, this.#canvas.height);
    return this.#spare;
  }

  #unitCanvas(use: UnitUse): Canvas | undefined {
    if (this.#holder !== "units") {
      const { width, height, scaleX, scaleY } = this.#placement;
      if (this.#hasBars || !fillsCanvas(this.#placement, this.#canvas)) return undefined;
      if (scaleX === 1 && scaleY === 1) return use === "draw" ? undefined : this.canvas();
      const isFree = use === "replace" || (use !== "read" && this.#holder === "nobody");
      if (!isFree || this.background !== 0 || width % 1 || height % 1) return undefined;
      const { canvas } = this.#units ?? {};
      if (canvas?.width !== width || canvas.height !== height) this.#units = new UnitCanvas(width, height);
      this.#units?.clear();
      this.#holder = "units";
    }
    const units = this.#units as UnitCanvas;
    units.hasImageData ||= use === "put" || use === "replace";
    if (this.record) DrawingRecord.of(units.canvas, this.record);
    return units.canvas;
  }

  #moveToArray(): Pixels {
    this.#array = this.snapshot();
    this.#holder = "array";
    return this.#array;
  }

  #moveToCanvas(): void {
    this.#startsLeft = 0;
    if (this.#holder === "units") this.#moveToArray();
    if (this.#holder === "nobody") paintBackground(this.#canvas, this.background, [this.#bounds]);
    else this.#upload(this.#array?.data);
    this.#holder = "canvas";
  }

  /** Copies the array to the canvas, which takes straight alpha. `scratch` is where that may be written. */
  #upload(scratch?: Int32Array): void {
    const { width, height, data } = this.#array as Pixels;
    this.#startsLeft = 0;
    const { buffer, byteOffset, length } = bytesOf(this.background === 0 ? unpremultiply(data, scratch) : data);
    const image = new skia.ImageData(new Uint8ClampedArray(buffer, byteOffset, length), width, height);
    nativeMethods.putImageData.call(this.#native, image, 0, 0);
  }
}
