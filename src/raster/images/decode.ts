import { LIMITS } from "../../base/limits.js";
import { skia } from "../canvas.js";
import { CanvasPicture } from "../picture.js";
import { DrawingRecord } from "../record/record.js";
import { FontSet } from "../text/font-set.js";
import { findDamage } from "./broken-file.js";
import { isSvg, portableSvg } from "./svg.js";

export { dataUrlBytes } from "./data-url.js";

/**
 * Decodes a PNG, JPEG, WebP, GIF or SVG file at once. `fonts` are for the text in an SVG.
 * An error says what is wrong with the file, without naming it.
 */
export function decodeImage(bytes: Uint8Array, fonts: FontSet = new FontSet()): CanvasPicture {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const damage = findDamage(file);
  if (damage) throw new Error(damage);
  const isVector = isSvg(file);
  const image = new skia.Image();
  image.src = isVector ? portableSvg(file, fonts) : file;
  if (!(image.width > 0 && image.height > 0)) {
    throw new Error(isVector ? "it is not a whole, well-formed SVG" : "it is not a PNG, JPEG, WebP, GIF or SVG image");
  }
  // Only its header has been read so far. An SVG is drawn at the size that is asked for.
  if (!isVector && image.width * image.height > LIMITS.imagePixels) {
    throw new Error(
      `it is ${image.width}x${image.height}, over the limit of ${LIMITS.imagePixels} pixels. Scale it down`,
    );
  }
  DrawingRecord.of(image).add(bytes);
  return new CanvasPicture(image, image.width, image.height, isVector);
}
