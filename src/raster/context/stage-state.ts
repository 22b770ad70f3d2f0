import type { SKRSContext2D } from "@napi-rs/canvas";
import { portable } from "../../sim/math.js";
import { skia } from "../canvas.js";
import type { TextSettings } from "../text/text-state.js";
import { nativeContext, nativeMethods, overrides, type Placement, type StageHost } from "./stage.js";

/** x' = ax + cy + e, y' = bx + dy + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** `inner`, then `outer`. */
export const multiply = (outer: Matrix, inner: Matrix): Matrix => [
  outer[0] * inner[0] + outer[2] * inner[1],
  outer[1] * inner[0] + outer[3] * inner[1],
  outer[0] * inner[2] + outer[2] * inner[3],
  outer[1] * inner[2] + outer[3] * inner[3],
  outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
  outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
];

/** From a stage's units to the pixels of its canvas. */
export const placementMatrix = ({ scaleX, scaleY, left, top }: Placement): Matrix => [scaleX, 0, 0, scaleY, left, top];

const toMatrix = (args: number[]): Matrix => [+args[0], +args[1], +args[2], +args[3], +args[4], +args[5]];

const isFiniteMatrix = (m: Matrix): boolean => Number.isFinite(m[0] + m[1] + m[2] + m[3] + m[4] + m[5]);

const parser = skia.createCanvas(1, 1).getContext("2d");

/** The matrix that the arguments of `setTransform` give, unless a number is not finite. It throws as the standard does. */
export function parseMatrix(args: unknown[]): Matrix | undefined {
  let numbers = args;
  if (args.length < 6) {
    nativeMethods.setTransform.apply(parser, args);
    const {
      a = 1,
      b = 0,
      c = 0,
      d = 1,
      e = 0,
      f = 0,
      m11,
      m12,
      m21,
      m22,
      m41,
      m42,
    } = (args[0] ?? {}) as DOMMatrix2DInit;
    numbers = [m11 ?? a, m12 ?? b, m21 ?? c, m22 ?? d, m41 ?? e, m42 ?? f];
  }
  const matrix = toMatrix(numbers as number[]);
  return isFiniteMatrix(matrix) ? matrix : undefined;
}

/** The parts of a context's state that the library holds in pixels, as scene code gave them. */
interface Settings {
  matrix: Matrix;
  shadowBlur: number;
  shadowOffsetX: number;
  shadowOffsetY: number;
  filter: string;
  isClipped: boolean;
  /** What `adaptText` keeps. */
  text: TextSettings | undefined;
  /** Gradients and patterns, while a record is kept. */
  fillStyle: object | undefined;
  strokeStyle: object | undefined;
}

const DEFAULTS: Settings = {
  matrix: IDENTITY,
  shadowBlur: 0,
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  filter: "none",
  isClipped: false,
  text: undefined,
  fillStyle: undefined,
  strokeStyle: undefined,
};

/** A CSS length, but not the digits of a colour such as #10e5cc. */
const LENGTH = /(?<![#\w.])(\d*\.?\d+(?:e[+-]?\d+)?)(px|r?em|pt|pc|in|cm|mm|q)\b/gi;

/** Keeps those parts in stage units, so that what scene code reads back is the same at every scale. */
export class StageState {
  current: Settings = { ...DEFAULTS };
  readonly #saved: Settings[] = [];
  readonly #ctx: SKRSContext2D;
  readonly #host: StageHost;

  constructor(ctx: SKRSContext2D, host: StageHost) {
    this.#ctx = ctx;
    this.#host = host;
    const { method } = overrides(ctx);
    const { save, restore } = nativeMethods;
    method("save", () => {
      save.call(ctx);
      this.#saved.push({ ...this.current });
    });
    method("restore", () => {
      const settings = this.#saved.pop();
      if (!settings) return;
      restore.call(ctx);
      this.current = settings;
    });
    this.#adaptTransform();
    this.#adaptEffects();
  }

  /** Call this after the library's context was reset. */
  reset(): void {
    this.#saved.length = 0;
    this.current = { ...DEFAULTS };
    // Only a restore can take back a clip.
    nativeMethods.save.call(this.#ctx);
    this.#setMatrix(IDENTITY);
  }

  /** Resets the library's context, but keeps the picture. */
  unwind(): void {
    for (let level = 0; level <= this.#saved.length; level++) nativeMethods.restore.call(this.#ctx);
    nativeMethods.beginPath.call(this.#ctx);
  }

  /** From the units that scene code now draws in to pixels. */
  pixelMatrix(): Matrix {
    return multiply(placementMatrix(this.#host.placement), this.current.matrix);
  }

  /** Whether what is painted now gets a shadow or filter, or does anything but cover what is there. */
  hasEffects(): boolean {
    const { shadowBlur, shadowOffsetX, shadowOffsetY, filter } = this.current;
    const hasShadow = (shadowBlur || shadowOffsetX || shadowOffsetY) && !/, 0\)$/.test(this.#ctx.shadowColor);
    return !!hasShadow || filter !== "none" || this.#ctx.globalCompositeOperation !== "source-over";
  }

  #setMatrix(matrix: Matrix | undefined): void {
    if (!matrix) return;
    this.current.matrix = matrix;
    nativeMethods.setTransform.apply(this.#ctx, this.pixelMatrix() as never);
  }

  #adaptTransform(): void {
    const ctx = this.#ctx;
    const { method } = overrides(ctx);
    const follow = (name: string, toStep: (args: number[]) => Matrix) => {
      const native = nativeMethods[name];
      method(name, (...args: number[]) => {
        native.apply(ctx, args);
        const step = toStep(args);
        if (isFiniteMatrix(step)) this.current.matrix = multiply(this.current.matrix, step);
      });
    };
    follow("translate", (args) => [1, 0, 0, 1, +args[0], +args[1]]);
    follow("scale", (args) => [+args[0], 0, 0, +args[1], 0, 0]);
    follow("transform", toMatrix);
    follow("rotate", (args) => {
      const cos = portable.cos(+args[0]);
      const sin = portable.sin(+args[0]);
      return [cos, sin, -sin, cos, 0, 0];
    });
    method("resetTransform", () => this.#setMatrix(IDENTITY));
    method("setTransform", (...args: unknown[]) => this.#setMatrix(parseMatrix(args)));
    method("getTransform", () => new skia.DOMMatrix([...this.current.matrix]));

    for (const name of ["isPointInPath", "isPointInStroke"]) {
      method(name, (...args: unknown[]) => {
        const { scaleX, scaleY, left, top } = this.#host.placement;
        const at = typeof args[0] === "object" && args.length > 2 ? 1 : 0;
        if (args.length >= 2) args.splice(at, 2, Number(args[at]) * scaleX + left, Number(args[at + 1]) * scaleY + top);
        return nativeMethods[name].apply(ctx, args);
      });
    }
  }

  #adaptEffects(): void {
    const ctx = this.#ctx;
    const define = (name: keyof Settings, set: (value: unknown) => void) =>
      Object.defineProperty(ctx, name, { get: () => this.current[name], set, configurable: true });
    for (const name of ["shadowBlur", "shadowOffsetX", "shadowOffsetY"] as const) {
      define(name, (value) => {
        const units = Number(value);
        if (!Number.isFinite(units) || (name === "shadowBlur" && units < 0)) return;
        this.current[name] = units;
        Reflect.set(nativeContext, name, units * this.#host.placement.scaleX, ctx);
      });
    }
    define("filter", (value) => {
      const { scaleX } = this.#host.placement;
      const scaled = String(value).replace(LENGTH, (_, length, unit) => {
        // The library takes an em as 16 pixels, and browsers as the size of the font.
        const em = /^em$/i.test(unit) ? Number(/([\d.]+)px/.exec(ctx.font)?.[1] ?? 10) : undefined;
        return `${+(length * scaleX * (em ?? 1)).toFixed(6)}${em === undefined ? unit : "px"}`;
      });
      Reflect.set(nativeContext, "filter", scaled, ctx);
      // The library keeps its last filter when it cannot parse one.
      if (Reflect.get(nativeContext, "filter", ctx) === scaled) this.current.filter = String(value);
    });
  }
}
