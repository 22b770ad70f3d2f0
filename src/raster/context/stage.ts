import type { SKRSContext2D } from "@napi-rs/canvas";
import { skia } from "../canvas.js";
import type { FontFamilies } from "../text/fonts.js";

/** Where a stage lies on a canvas. */
export interface Placement {
  /** Stage units. */
  width: number;
  height: number;
  /** Pixels to a stage unit. They differ by under a pixel across the stage, so that its edges are whole pixels. */
  scaleX: number;
  scaleY: number;
  /** Pixels. */
  left: number;
  top: number;
}

export interface StageHost {
  /** Called before each call that paints on the canvas or reads it. */
  beforePaint(): void;
  /** Called when a call may have made opaque pixels transparent. */
  mayErase(): void;
  reset(): void;
  fonts: FontFamilies;
}

export type Method = (...args: unknown[]) => unknown;

/** The library's own context, without the changes made here. */
export const nativeContext: SKRSContext2D = Object.getPrototypeOf(skia.createCanvas(1, 1).getContext("2d"));

/** Ways to replace members on one context. */
export const overrides = (ctx: SKRSContext2D) => ({
  method(name: string, value: (...args: never[]) => unknown): void {
    Object.defineProperty(ctx, name, { value, writable: true, configurable: true });
  },
  property<Value>(name: string, toNative: (value: Value) => unknown, fromNative = (value: Value) => value): void {
    Object.defineProperty(ctx, name, {
      get: () => fromNative(Reflect.get(nativeContext, name, ctx) as Value),
      set: (value: Value) => Reflect.set(nativeContext, name, toNative(value), ctx),
    });
  },
});
