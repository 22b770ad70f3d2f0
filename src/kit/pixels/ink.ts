import { addPixels, over, scalePixel } from "../../base/blend.js";

/** The pixels of a shape that are not empty. */
export interface Marks {
  /** For each pixel, its offset in the frame's array from the pixel that holds the centre, then its value. */
  readonly entries: Int32Array;
  /** The entries up to here are fully covered. */
  readonly solidEnd: number;
  readonly end: number;
}

/** Puts one particle on the frame. Its marks all lie on the stage; `color` is an opaque pixel, `weight` of 256. */
export type Ink = (frame: Int32Array, centre: number, marks: Marks, color: number, weight: number) => void;

export function chooseInk(colored: boolean, additive: boolean): Ink {
  if (colored) return additive ? addSprite : paintSprite;
  return additive ? addMask : paintMask;
}

const paintMask: Ink = (frame, centre, { entries, solidEnd, end }, color, weight) => {
  const redBlue = color & 0xff00ff;
  const greenAlpha = (color >>> 8) & 0xff00ff;
  let i = 0;
  if (weight === 256) for (; i < solidEnd; i += 2) frame[(centre + entries[i]) | 0] = color;
  for (; i < end; i += 2) {
    const at = (centre + entries[i]) | 0;
    const share = Math.imul(entries[(i + 1) | 0], weight) >> 8;
    const below = frame[at];
    // As `mixPixels`, but by differences, which halves the multiplications.
    const low = below & 0xff00ff;
    const high = (below >>> 8) & 0xff00ff;
    frame[at] =
      ((((low << 8) + Math.imul(redBlue - low, share) + 0x800080) >>> 8) & 0xff00ff) |
      (((high << 8) + Math.imul(greenAlpha - high, share) + 0x800080) & 0xff00ff00);
  }
};

const addMask: Ink = (frame, centre, { entries, end }, color, weight) => {
  const light = scalePixel(color, weight);
  for (let i = 0; i < end; i += 2) {
    const at = (centre + entries[i]) | 0;
    frame[at] = addPixels(frame[at], scalePixel(light, entries[(i + 1) | 0]));
  }
};

const paintSprite: Ink = (frame, centre, { entries, end }, color, weight) => {
  for (let i = 0; i < end; i += 2) {
    const at = (centre + entries[i]) | 0;
    frame[at] = over(tint(entries[(i + 1) | 0], color, weight), frame[at]);
  }
};

const addSprite: Ink = (frame, centre, { entries, end }, color, weight) => {
  for (let i = 0; i < end; i += 2) {
    const at = (centre + entries[i]) | 0;
    frame[at] = addPixels(frame[at], tint(entries[(i + 1) | 0], color, weight));
  }
};

/** A sprite's pixel multiplied by a colour and an opacity. White, -1, changes nothing. */
function tint(pixel: number, color: number, weight: number): number {
  if (color === -1) return scalePixel(pixel, weight);
  const red = ((pixel & 255) * ((color & 255) + 1)) >> 8;
  const green = (((pixel >> 8) & 255) * (((color >> 8) & 255) + 1)) >> 8;
  const blue = (((pixel >> 16) & 255) * (((color >> 16) & 255) + 1)) >> 8;
  return scalePixel((pixel & 0xff000000) | (blue << 16) | (green << 8) | red, weight);
}
