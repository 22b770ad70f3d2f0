import type { Canvas, SKRSContext2D } from "@napi-rs/canvas";
import { skia } from "../canvas.js";
import type { FontSet } from "../text/font-set.js";

/** Pixels; `right` and `bottom` are exclusive. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Where a stage lies on a canvas. It may reach past the canvas's edges, which then shows a part of it. */
export interface Placement {
  /** Stage units. */
  width: number;
  height: number;
  /** Pixels to a stage unit. They differ by under a pixel across the stage, so that its edges are whole pixels. */
  scaleX: number;
  scaleY: number;
  /** The stage's top left corner, in pixels. */
  left: number;
  top: number;
  /** The only pixels that may show the stage. Default: the whole canvas. */
  window?: Bounds;
}

export type UnitUse = "read" | "draw" | "put" | "replace";

/** What an adapted context needs of the framebuffer that it draws on. */
export interface StageHost {
  /** It can change between frames. */
  readonly placement: Placement;
  readonly bounds: Bounds;
  /**
   * A canvas with one pixel to a unit that holds the picture, if there is one. To `draw` an image or `put` image data,
   * an empty picture can move to one, and to `replace` it whole with image data, any picture can.
   */
  unitCanvas(use: UnitUse): Canvas | undefined;
  /** Called before each call that paints on the canvas or reads it. */
  beforePaint(): void;
  /** Called when a call may have made opaque pixels transparent. */
  mayErase(): void;
  reset(): void;
  fonts: FontSet;
}

export type Method = (...args: unknown[]) => unknown;

/** The library's own context, without the changes made here. */
export const nativeContext: SKRSContext2D = Object.getPrototypeOf(skia.createCanvas(1, 1).getContext("2d"));

/** Its methods, to call with arguments as scene code gave them. */
export const nativeMethods = nativeContext as unknown as Record<string, Method>;

/** Ways to replace members on one object. */
export const overrides = (ctx: object) => ({
  method(name: string, value: (...args: never[]) => unknown): void {
    Object.defineProperty(ctx, name, { value, writable: true, configurable: true });
  },
  property<Value>(name: string, toNative: (value: Value) => unknown, fromNative = (value: Value) => value): void {
    Object.defineProperty(ctx, name, {
      get: () => fromNative(Reflect.get(nativeContext, name, ctx) as Value),
      set: (value: Value) => Reflect.set(nativeContext, name, toNative(value), ctx),
      configurable: true,
    });
  },
});
