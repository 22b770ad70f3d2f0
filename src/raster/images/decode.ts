import { skia } from "../canvas.js";
import { CanvasPicture } from "../picture.js";
import { DrawingRecord } from "../record/record.js";

/** Decodes a PNG, JPEG, WebP, GIF or SVG file at once. An error says what is wrong with it, without naming it. */
export function decodeImage(bytes: Uint8Array): CanvasPicture {
  const image = new skia.Image();
  image.src = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (!(image.width > 0 && image.height > 0)) throw new Error("it is not a PNG, JPEG, WebP, GIF or SVG image");
  DrawingRecord.of(image).add(bytes);
  return new CanvasPicture(image, image.width, image.height);
}

/** The contents of a `data:` URL, or undefined for any other. */
export function dataUrlBytes(url: string): Buffer | undefined {
  const [, type, body] = /^\s*data:([^,]*),(.*)$/is.exec(url) ?? [];
  if (body === undefined) return undefined;
  // Byte by byte, because `decodeURIComponent` refuses a lone % and bytes that are not UTF-8.
  const text = Buffer.from(body)
    .toString("latin1")
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(text, /;\s*base64\s*$/i.test(type) ? "base64" : "latin1");
}
