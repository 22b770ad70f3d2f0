import type { ImageData, SKRSContext2D } from "@napi-rs/canvas";
import { skia } from "../canvas.js";
import { noteReadBack } from "../read-back.js";
import { type Bounds, nativeMethods, overrides, type StageHost } from "./stage.js";
import { averageBlocks, type Blocks, blockEdges, fillBlocks, fillChangedBlocks, spanOf } from "./unit-blocks.js";

/** Takes calls so that the library checks their arguments, and throws as the standard says. */
const checker = skia.createCanvas(1, 1).getContext("2d");

const wordsOf = ({ data }: ImageData) => new Int32Array(data.buffer, data.byteOffset, data.length >> 2);

/** A rectangle as the standard reads it: in whole numbers, and turned round where its size is negative. */
function rectangle(...numbers: unknown[]): Bounds {
  const [x, y, width, height] = numbers.map((value) => Math.trunc(Number(value)));
  const [left, top] = [Math.min(x, x + width), Math.min(y, y + height)];
  return { left, top, right: left + Math.abs(width), bottom: top + Math.abs(height) };
}

const intersect = (a: Bounds, b: Bounds): Bounds => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

function read(ctx: SKRSContext2D, ...args: unknown[]): ImageData {
  const image = nativeMethods.getImageData.apply(ctx, args) as ImageData;
  noteReadBack(image.data.byteLength);
  return image;
}

/** Image data in another colour space or depth. By default, that is 8-bit sRGB. */
function convert(image: ImageData, settings?: unknown): ImageData {
  const scratch = skia.createCanvas(image.width, image.height).getContext("2d");
  scratch.putImageData(image, 0, 0);
  return read(scratch, 0, 0, image.width, image.height, settings);
}

const isPlain = (image: ImageData) => image.colorSpace === "srgb" && image.pixelFormat === "rgba-unorm8";

/** Image data has one pixel to a stage unit at every output size, so that a larger output is the same picture. */
export function adaptImageData(ctx: SKRSContext2D, host: StageHost): void {
  const { method } = overrides(ctx);
  /** What was read from here, and may come back with a few pixels changed. */
  const readHere = new WeakSet<object>();

  /** The part of a rectangle of units that is on the stage, and its blocks; undefined if it covers no pixel. */
  const locate = (wanted: Bounds) => {
    const { placement, bounds } = host;
    const { width, height, scaleX, scaleY, left, top } = placement;
    const area = intersect(wanted, { left: 0, top: 0, right: Math.ceil(width), bottom: Math.ceil(height) });
    const [across, down] = [area.right - area.left, area.bottom - area.top];
    if (across <= 0 || down <= 0) return undefined;
    const columns = blockEdges(area.left, across, scaleX, left, bounds.left, bounds.right);
    const rows = blockEdges(area.top, down, scaleY, top, bounds.top, bounds.bottom);
    return { area, columns, rows, isWhole: across >= width && down >= height };
  };

  method("getImageData", (...args: unknown[]) => {
    const units = host.unitCanvas("read");
    if (units) return read(units.getContext("2d"), ...args);
    const result = read(checker, ...args);
    const image = isPlain(result) ? result : read(checker, ...args.slice(0, 4));
    const wanted = rectangle(...args.slice(0, 4));
    const place = locate(wanted);
    if (!place) return result;
    const { area, columns, rows } = place;
    // Below scale 1, a unit may hold no pixel's centre.
    for (const [edges, end] of [[columns, host.bounds.right] as const, [rows, host.bounds.bottom] as const]) {
      if (spanOf(edges) > 0) continue;
      if (edges[0] < end) edges[edges.length - 1]++;
      else edges[0]--;
    }
    host.beforePaint();
    const pixels = wordsOf(read(ctx, columns[0], rows[0], spanOf(columns), spanOf(rows)));
    const start = (area.top - wanted.top) * image.width + area.left - wanted.left;
    averageBlocks({ columns, rows, pixels }, wordsOf(image).subarray(start), image.width);
    readHere.add(image);
    return image === result ? image : convert(image, args[4]);
  });

  method("putImageData", (...args: unknown[]) => {
    const putOnUnits = (use: "put" | "replace") => {
      const units = host.unitCanvas(use);
      if (units) nativeMethods.putImageData.apply(units.getContext("2d"), args);
      return !!units;
    };
    host.mayErase();
    if (putOnUnits("put")) return;
    nativeMethods.putImageData.apply(checker, args);
    checker.reset();
    const image = isPlain(args[0] as ImageData) ? (args[0] as ImageData) : convert(args[0] as ImageData);
    const [x, y] = [Math.trunc(Number(args[1])), Math.trunc(Number(args[2]))];
    const whole = rectangle(0, 0, image.width, image.height);
    const dirty = args.length < 7 ? whole : intersect(whole, rectangle(...args.slice(3, 7)));
    const place = locate({
      left: x + dirty.left,
      top: y + dirty.top,
      right: x + dirty.right,
      bottom: y + dirty.bottom,
    });
    if (!place || !spanOf(place.columns) || !spanOf(place.rows)) return;

    const { area, columns, rows, isWhole } = place;
    const mayKeepDetail = readHere.has(image);
    if (!mayKeepDetail && isWhole && putOnUnits("replace")) return;
    host.beforePaint();
    const target = read(mayKeepDetail ? ctx : checker, columns[0], rows[0], spanOf(columns), spanOf(rows));
    const blocks: Blocks = { columns, rows, pixels: wordsOf(target) };
    const source = wordsOf(image).subarray((area.top - y) * image.width + area.left - x);
    if (!mayKeepDetail) fillBlocks(blocks, source, image.width);
    else if (!fillChangedBlocks(blocks, source, image.width) && isWhole && putOnUnits("replace")) return;
    nativeMethods.putImageData.call(ctx, target, columns[0], rows[0]);
  });
}
