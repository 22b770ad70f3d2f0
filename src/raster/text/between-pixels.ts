import type { Canvas, SKRSContext2D } from "@napi-rs/canvas";
import { skia } from "../canvas.js";
import { type Method, nativeContext } from "../context/stage.js";
import type { Matrix } from "../context/stage-state.js";
import type { ResolvedFont } from "./font-set.js";
import { copyTextSettings } from "./text-state.js";

// The library fits upright letters to the pixel grid, which makes them crisp, and moves their baseline to a whole
// pixel, which makes slow motion jump. So text between two rows of pixels is drawn on the grid of a scratch canvas,
// and that is shifted into place. Tilting it a little would also free the baseline, but would lose the fitting:
// moving letters would then change shape each time that they cross the grid.

/** Pixels. Text this near to the grid is drawn on it. */
const ON_GRID = 1 / 16;
/** The library counts a smaller term of the transform as zero. */
const NO_TILT = 1 / 2048;
/** Pixels. The library draws larger letters as paths, which go anywhere. */
const LARGEST_FITTED = 256;

const PAINT = {
  fillText: ["fillStyle", "imageSmoothingEnabled"],
  strokeText: [
    "strokeStyle",
    "imageSmoothingEnabled",
    "lineWidth",
    "lineJoin",
    "lineCap",
    "miterLimit",
    "lineDashOffset",
  ],
};

const scratch = skia.createCanvas(1, 1);
const scratchContext = scratch.getContext("2d");

const offGrid = (pixels: number): number => {
  const offset = pixels - Math.round(pixels);
  return Math.abs(offset) > ON_GRID ? offset : 0;
};

/** A call of `fillText` or `strokeText` on a context that has `font` applied. */
interface TextCall {
  method: keyof typeof PAINT;
  args: unknown[];
  font: ResolvedFont;
  /** From the call's units to pixels. */
  matrix: Matrix;
}

/** Draws text that the library would move to the grid, and returns false for any other. */
export function drawBetweenPixels(ctx: SKRSContext2D, { method, args, font, matrix }: TextCall): boolean {
  const [x, y] = [Number(args[1]), Number(args[2])];
  const [a, b, c, d, e, f] = matrix;
  const shiftY = Math.abs(b) < NO_TILT ? offGrid(b * x + d * y + f) : 0;
  const shiftX = Math.abs(a) < NO_TILT && !shiftY ? offGrid(a * x + c * y + e) : 0;
  if (!(shiftX || shiftY) || font.pixels * Math.hypot(c, d) > LARGEST_FITTED) return false;
  const read = (name: string) => Reflect.get(nativeContext, name, ctx);
  const canvas: Canvas = read("canvas");
  // An SVG or a PDF has no grid.
  if (!(canvas instanceof skia.Canvas)) return false;

  // The ink's bounds around (x, y). A `maxWidth` squeezes the text towards x, so x is kept within them.
  const ink = nativeContext.measureText.call(ctx, args[0] as string);
  const outline = method === "strokeText" ? (read("lineWidth") / 2) * Math.max(2, read("miterLimit")) : 0;
  const margin = font.pixels / 4 + outline + 1;
  const [from, to] = [
    x - Math.max(0, ink.actualBoundingBoxLeft) - margin,
    x + Math.max(0, ink.actualBoundingBoxRight) + margin,
  ];
  const [above, below] = [y - ink.actualBoundingBoxAscent - margin, y + ink.actualBoundingBoxDescent + margin];
  /** Whole pixels along one axis: those that can show, or cast a shadow or blur on what shows. */
  const span = (perX: number, perY: number, offset: number, size: number, shadow: string) => {
    const low = Math.min(perX * from, perX * to) + Math.min(perY * above, perY * below) + offset;
    const high = Math.max(perX * from, perX * to) + Math.max(perY * above, perY * below) + offset;
    const reach = low < 0 || high > size ? Math.abs(read(shadow)) + 2 * read("shadowBlur") + LARGEST_FITTED : 0;
    const start = Math.floor(Math.max(low, -reach)) - 2;
    return [start, Math.ceil(Math.min(high, size + reach)) + 2 - start];
  };
  const [left, width] = span(a, c, e, canvas.width, "shadowOffsetX");
  const [top, height] = span(b, d, f, canvas.height, "shadowOffsetY");
  if (!(width > 0 && height > 0)) return false;

  // Setting the size also clears the scratch canvas and resets its state.
  scratch.width = width;
  if (scratch.height !== height) scratch.height = height;
  copyTextSettings(ctx, scratchContext, font.native);
  for (const name of PAINT[method]) Reflect.set(scratchContext, name, read(name));
  if (method === "strokeText") scratchContext.setLineDash(nativeContext.getLineDash.call(ctx));
  scratchContext.setTransform(a, b, c, d, e - left - shiftX, f - top - shiftY);
  (scratchContext[method] as Method)(...args);

  nativeContext.save.call(ctx);
  nativeContext.resetTransform.call(ctx);
  Reflect.set(nativeContext, "imageSmoothingEnabled", true, ctx);
  Reflect.set(nativeContext, "imageSmoothingQuality", "low", ctx);
  (nativeContext.drawImage as Method).call(ctx, scratch, left + shiftX, top + shiftY);
  nativeContext.restore.call(ctx);
  return true;
}
