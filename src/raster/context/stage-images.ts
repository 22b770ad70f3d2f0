import type { SKRSContext2D } from "@napi-rs/canvas";
import { bitmapOf, cropToStage } from "../picture.js";
import { nativeContext, nativeMethods, overrides, type StageHost } from "./stage.js";
import { IDENTITY, type Matrix, multiply, parseMatrix } from "./stage-state.js";

/** Makes `drawImage` and `createPattern` measure pictures, images and canvases in their own units. */
export function adaptImages(ctx: SKRSContext2D, host: StageHost): void {
  const { method } = overrides(ctx);

  method("drawImage", (source: unknown, ...place: number[]) => {
    const bitmap = bitmapOf(source);
    if (!bitmap) return;
    host.beforePaint();
    const { image, width, height, scaleX, scaleY, left, top } = bitmap;
    if (place.length === 2) place.push(width, height);
    if (place.length === 4) place.unshift(0, 0, width, height);
    if (place.length < 8) throw new TypeError(`drawImage takes 3, 5 or 9 arguments, not ${place.length + 1}`);
    const [x, y, w, h, ...target] = place;
    nativeMethods.drawImage.call(ctx, image, x * scaleX + left, y * scaleY + top, w * scaleX, h * scaleY, ...target);
  });

  method("createPattern", (source: unknown, repetition: "repeat") => {
    const bitmap = bitmapOf(source);
    const image = bitmap && cropToStage(bitmap);
    const pattern = image && nativeContext.createPattern.call(ctx, image, repetition);
    if (!pattern) return null;
    const toUnits: Matrix = [bitmap.width / image.width, 0, 0, bitmap.height / image.height, 0, 0];
    const setNative = pattern.setTransform.bind(pattern);
    const place = (matrix: Matrix | undefined) => {
      if (!matrix) return;
      const [a, b, c, d, e, f] = multiply(matrix, toUnits);
      setNative({ a, b, c, d, e, f });
    };
    place(IDENTITY);
    overrides(pattern).method("setTransform", (transform: unknown) => place(parseMatrix([transform])));
    return pattern;
  });
}
