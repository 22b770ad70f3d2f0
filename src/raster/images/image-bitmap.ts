import { skia } from "../canvas.js";
import { type Bitmap, bitmapOf, CanvasPicture, toBitmap } from "../picture.js";
import { DrawingRecord } from "../record/record.js";
import { decodeImage } from "./decode.js";

/** A copy of a picture, which later changes to its source do not reach. */
export class ImageBitmap extends CanvasPicture {
  close(): void {}
}

/** Anything that can be drawn, image data, or the bytes of a file. */
function readSource(source: unknown): [Bitmap | undefined, recordedAs: unknown] {
  if (ArrayBuffer.isView(source)) return [decodeImage(source as Uint8Array)[toBitmap](), source];
  if (!(source instanceof skia.ImageData)) return [bitmapOf(source), source];
  const canvas = skia.createCanvas(source.width, source.height);
  canvas.getContext("2d").putImageData(source, 0, 0);
  return [bitmapOf(canvas), source];
}

/** What `createImageBitmap` resolves to. After the source come an optional rectangle of it, and options. */
export function toImageBitmap(source: unknown, ...rest: unknown[]): ImageBitmap {
  const [bitmap, recordedAs] = readSource(source);
  if (!bitmap) throw new DOMException("the image has not loaded, or the canvas has no size", "InvalidStateError");
  const [x, y, w, h] = rest.length >= 4 ? rest.splice(0, 4).map(Number) : [0, 0, bitmap.width, bitmap.height];
  const { resizeWidth, resizeHeight, resizeQuality, imageOrientation } = (rest[0] ?? {}) as ImageBitmapOptions;
  const width = resizeWidth ?? Math.ceil(Math.abs(resizeHeight ? (w * resizeHeight) / h : w));
  const height = resizeHeight ?? Math.ceil(Math.abs(resizeWidth ? (h * resizeWidth) / w : h));
  if (!(width >= 1 && height >= 1)) throw new RangeError(`an ImageBitmap cannot be ${width} by ${height}`);

  const { image, scaleX, scaleY, left, top } = bitmap;
  const canvas = skia.createCanvas(Math.round(width * scaleX) || 1, Math.round(height * scaleY) || 1);
  const ctx = canvas.getContext("2d");
  ctx.imageSmoothingEnabled = resizeQuality !== "pixelated";
  if (imageOrientation === "flipY") ctx.setTransform(1, 0, 0, -1, 0, canvas.height);
  ctx.drawImage(image, x * scaleX + left, y * scaleY + top, w * scaleX, h * scaleY, 0, 0, canvas.width, canvas.height);
  DrawingRecord.of(canvas).call("createImageBitmap", [recordedAs, x, y, w, h, resizeQuality, imageOrientation]);
  return new ImageBitmap(canvas, width, height);
}
