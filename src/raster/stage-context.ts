import type { Canvas, SKRSContext2D, ImageData as SkiaImageData } from "@napi-rs/canvas";
import type { Context2D } from "../sim/scene.js";
import { skia } from "./canvas.js";
import { type FontFamilies, portableFont } from "./fonts.js";
import { CanvasPicture } from "./picture.js";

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

type Method = (...args: unknown[]) => unknown;

const ERASING_OPERATIONS = /^(copy|xor|clear|source-(in|out)|destination-(in|out|atop))$/;

/** The library's own context, without the changes made here. */
export const nativeContext: SKRSContext2D = Object.getPrototypeOf(skia.createCanvas(1, 1).getContext("2d"));

/**
 * Turns a canvas's context into one that works in stage units throughout. The standard leaves some members in
 * pixels whatever the transform; those are overridden on this one object, and the rest stay native and fast.
 */
export function adaptContext(canvas: Canvas, placement: Placement, host: StageHost): Context2D {
  const ctx = canvas.getContext("2d");
  const { width, height, scaleX, scaleY, left, top } = placement;
  const native = nativeContext as unknown as Record<string, Method>;
  const method = (name: string, value: (...args: never[]) => unknown) =>
    Object.defineProperty(ctx, name, { value, writable: true, configurable: true });
  const property = <Value>(name: string, toNative: (value: Value) => unknown, fromNative = (value: Value) => value) =>
    Object.defineProperty(ctx, name, {
      get: () => fromNative(Reflect.get(native, name, ctx) as Value),
      set: (value: Value) => Reflect.set(native, name, toNative(value), ctx),
    });
  const painting = (name: string, before: () => void = host.beforePaint) => {
    const paint = native[name];
    method(name, (...args: unknown[]) => {
      before();
      return paint.apply(ctx, args);
    });
  };

  for (const name of ["fill", "stroke", "fillRect", "strokeRect"]) painting(name);
  painting("clearRect", () => {
    host.beforePaint();
    host.mayErase();
  });
  // The background must be down before a clip can keep it out.
  painting("clip");
  property<string>("globalCompositeOperation", (operation) => {
    if (ERASING_OPERATIONS.test(operation)) host.mayErase();
    return operation;
  });
  method("reset", host.reset);

  const resetTransform = () => native.setTransform.call(ctx, scaleX, 0, 0, scaleY, left, top);
  method("resetTransform", resetTransform);
  method("setTransform", (...args: [DOMMatrix2DInit?] | [number, number, number, number, number, number]) => {
    const {
      a = 1,
      b = 0,
      c = 0,
      d = 1,
      e = 0,
      f = 0,
    } = args.length === 6
      ? { a: args[0], b: args[1], c: args[2], d: args[3], e: args[4], f: args[5] }
      : (args[0] ?? {});
    native.setTransform.call(ctx, a * scaleX, b * scaleY, c * scaleX, d * scaleY, e * scaleX + left, f * scaleY + top);
  });
  method("getTransform", () => {
    const { a, b, c, d, e, f } = nativeContext.getTransform.call(ctx);
    return new skia.DOMMatrix([
      a / scaleX,
      b / scaleY,
      c / scaleX,
      d / scaleY,
      (e - left) / scaleX,
      (f - top) / scaleY,
    ]);
  });
  for (const name of ["isPointInPath", "isPointInStroke"]) {
    method(name, (...args: unknown[]) => {
      const at = typeof args[0] === "number" ? 0 : 1;
      args.splice(at, 2, Number(args[at]) * scaleX + left, Number(args[at + 1]) * scaleY + top);
      return native[name].apply(ctx, args);
    });
  }

  for (const name of ["shadowBlur", "shadowOffsetX", "shadowOffsetY"]) {
    property<number>(
      name,
      (units) => units * scaleX,
      (pixels) => pixels / scaleX,
    );
  }
  const scaleLengths = (factor: number) => (filter: string) =>
    String(filter).replace(/(\d*\.?\d+(?:e[+-]?\d+)?)px/gi, (_, length) => `${+(length * factor).toFixed(6)}px`);
  property("filter", scaleLengths(scaleX), scaleLengths(1 / scaleX));

  adaptText(ctx, host, property, method);

  // `ctx.canvas.width` is a common way to ask for the size of the stage.
  const stage = Object.freeze({ width, height });
  Object.defineProperty(ctx, "canvas", { value: stage });

  const drawImage = (source: unknown, ...place: number[]) => {
    host.beforePaint();
    if (source !== stage && !(source instanceof CanvasPicture)) return native.drawImage.call(ctx, source, ...place);
    const picture = source as CanvasPicture;
    if (place.length === 2) place.push(picture.width, picture.height);
    if (place.length === 4 && source !== stage) return native.drawImage.call(ctx, picture.image, ...place);
    const [x, y, w, h, ...target] = place.length === 4 ? [0, 0, width, height, ...place] : place;
    const [image, sx, sy, dx, dy] =
      source === stage
        ? [canvas, scaleX, scaleY, left, top]
        : [picture.image, picture.image.width / picture.width, picture.image.height / picture.height, 0, 0];
    return native.drawImage.call(ctx, image, x * sx + dx, y * sy + dy, w * sx, h * sy, ...target);
  };
  method("drawImage", drawImage);
  method("createPattern", (source: unknown, repetition: "repeat") => {
    if (!(source instanceof CanvasPicture)) return native.createPattern.call(ctx, source, repetition);
    const pattern = nativeContext.createPattern.call(ctx, source.image, repetition);
    pattern?.setTransform({ a: source.width / source.image.width, d: source.height / source.image.height });
    return pattern;
  });

  adaptImageData(canvas, placement, host, method);
  return ctx as unknown as Context2D;
}

type DefineMethod = (name: string, value: (...args: never[]) => unknown) => void;
type DefineProperty = (
  name: string,
  toNative: (value: string) => unknown,
  fromNative: (value: string) => string,
) => void;

function adaptText(ctx: SKRSContext2D, host: StageHost, property: DefineProperty, method: DefineMethod): void {
  const DEFAULT_FONT = "10px sans-serif";
  const asked = new Map<string, string>();
  const nativeFont = (): string => Reflect.get(nativeContext, "font", ctx);
  property(
    "font",
    (font) => portableFont(String(font), host.fonts) ?? nativeFont(),
    (font) => asked.get(font) ?? font,
  );
  for (const name of ["fillText", "strokeText", "measureText"] as const) {
    method(name, (...args: unknown[]) => {
      if (name !== "measureText") host.beforePaint();
      if (nativeFont() === DEFAULT_FONT) ctx.font = DEFAULT_FONT;
      // Left to inherit, the language that shapes the text would be the machine's.
      if (ctx.lang === "inherit") ctx.lang = "en";
      return (nativeContext[name] as Method).apply(ctx, args);
    });
  }
}

/** Image data has one pixel to a stage unit at every output size, so that a larger output is the same picture. */
function adaptImageData(canvas: Canvas, placement: Placement, host: StageHost, method: DefineMethod): void {
  const ctx = canvas.getContext("2d");
  const { scaleX, scaleY, left, top } = placement;
  const unscaled = scaleX === 1 && scaleY === 1 && left === 0 && top === 0;
  let scratch: Canvas | undefined;
  const scratchContext = (width: number, height: number) => {
    if (scratch?.width !== width || scratch.height !== height) scratch = skia.createCanvas(width, height);
    const context = scratch.getContext("2d");
    context.reset();
    return context;
  };

  method("getImageData", (x: number, y: number, width: number, height: number) => {
    host.beforePaint();
    if (unscaled) return nativeContext.getImageData.call(ctx, x, y, width, height);
    const copy = scratchContext(Math.trunc(width), Math.trunc(height));
    copy.drawImage(canvas, x * scaleX + left, y * scaleY + top, width * scaleX, height * scaleY, 0, 0, width, height);
    return copy.getImageData(0, 0, width, height);
  });

  method("putImageData", (image: SkiaImageData, x: number, y: number, ...dirty: number[]) => {
    host.beforePaint();
    host.mayErase();
    if (unscaled) return (nativeContext.putImageData as Method).call(ctx, image, x, y, ...dirty);
    const source = scratchContext(image.width, image.height);
    source.putImageData(image, 0, 0);
    const [dirtyX = 0, dirtyY = 0, width = image.width, height = image.height] = dirty;
    ctx.save();
    ctx.resetTransform();
    Object.assign(ctx, {
      globalAlpha: 1,
      globalCompositeOperation: "source-over",
      filter: "none",
      shadowColor: "#0000",
    });
    ctx.clearRect(x + dirtyX, y + dirtyY, width, height);
    ctx.drawImage(source.canvas, dirtyX, dirtyY, width, height, x + dirtyX, y + dirtyY, width, height);
    return ctx.restore();
  });
}
