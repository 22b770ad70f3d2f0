import type { Canvas } from "@napi-rs/canvas";
import type { Context2D } from "../../sim/scene.js";
import { skia } from "../canvas.js";
import { CanvasPicture } from "../picture.js";
import { adaptText } from "../text/stage-text.js";
import { type Method, nativeContext, overrides, type Placement, type StageHost } from "./stage.js";
import { adaptImageData } from "./stage-image-data.js";

const ERASING_OPERATIONS = /^(copy|xor|clear|source-(in|out)|destination-(in|out|atop))$/;

/**
 * Turns a canvas's context into one that works in stage units throughout. The standard leaves some members in
 * pixels whatever the transform; those are overridden on this one object, and the rest stay native and fast.
 */
export function adaptContext(canvas: Canvas, placement: Placement, host: StageHost): Context2D {
  const ctx = canvas.getContext("2d");
  const { width, height, scaleX, scaleY, left, top } = placement;
  const native = nativeContext as unknown as Record<string, Method>;
  const { method, property } = overrides(ctx);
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

  adaptText(ctx, host);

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

  adaptImageData(canvas, placement, host);
  return ctx as unknown as Context2D;
}
