import type { SKRSContext2D } from "@napi-rs/canvas";
import { type Bitmap, bitmapOf, cropToStage, resample } from "../picture.js";
import { nativeContext, nativeMethods, overrides, type StageHost } from "./stage.js";
import { IDENTITY, type Matrix, multiply, parseMatrix, type StageState } from "./stage-state.js";

/** Pixels. */
const MOST_TILE_SIDE = 4096;

/** The numbers of any form of `drawImage`, as the eight of its longest. */
export function allPlaces({ width, height }: Bitmap, place: number[]): number[] {
  if (place.length === 2) return [0, 0, width, height, place[0], place[1], width, height];
  if (place.length === 4) return [0, 0, width, height, place[0], place[1], place[2], place[3]];
  if (place.length < 8) throw new TypeError(`drawImage takes 3, 5 or 9 arguments, not ${place.length + 1}`);
  return place;
}

/** Makes `drawImage` and `createPattern` measure pictures, images and canvases in their own units. */
export function adaptImages(ctx: SKRSContext2D, host: StageHost, state: StageState): void {
  const { method } = overrides(ctx);

  /** Whether a call only copies pixels of one unit each, as a sketch does to hold an image on a canvas. */
  const isCopy = ({ scaleX, scaleY, isVector }: Bitmap, place: number[]) =>
    host.placement.scaleX !== 1 &&
    scaleX === 1 &&
    scaleY === 1 &&
    !isVector &&
    place[2] === place[6] &&
    place[3] === place[7] &&
    place.every(Number.isInteger) &&
    state.current.matrix.every((value, i) => value === IDENTITY[i]) &&
    !state.current.isClipped &&
    ctx.globalAlpha === 1 &&
    !state.hasEffects();

  method("drawImage", (source: unknown, ...given: number[]) => {
    const bitmap = bitmapOf(source);
    if (!bitmap) return;
    const { image, scaleX, scaleY, left, top } = bitmap;
    const place = allPlaces(bitmap, given);
    const target = isCopy(bitmap, place) ? host.unitCanvas("draw")?.getContext("2d") : undefined;
    if (!target) host.beforePaint();
    const [x, y] = [place[0] * scaleX + left, place[1] * scaleY + top];
    const [width, height] = [place[2] * scaleX, place[3] * scaleY];
    nativeMethods.drawImage.call(target ?? ctx, image, x, y, width, height, place[4], place[5], place[6], place[7]);
  });

  /** A pattern is made of pixels, so an SVG gets as many as the output has. */
  const tileOf = (bitmap: Bitmap) => {
    const scale = Math.min(host.placement.scaleX, Math.max(1, MOST_TILE_SIDE / Math.max(bitmap.width, bitmap.height)));
    if (!bitmap.isVector || scale <= 1) return cropToStage(bitmap);
    return resample(bitmap, Math.round(bitmap.width * scale), Math.round(bitmap.height * scale));
  };

  method("createPattern", (source: unknown, repetition: "repeat") => {
    const bitmap = bitmapOf(source);
    const image = bitmap && tileOf(bitmap);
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
