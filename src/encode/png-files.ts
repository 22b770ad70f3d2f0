import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Pixels } from "../sim/scene.js";
import { linkOrCopy } from "./copy-file.js";
import type { Encoder } from "./format.js";
import { PNG_END, pngChunk, pngHead } from "./png-chunks.js";
import { isThorough, PngCompressor } from "./png-compressor.js";

export const frameFileName = (frame: number): string => `frame-${String(frame).padStart(6, "0")}.png`;
export const isFrameFile = (name: string): boolean => /^frame-\d{6}\.png$/.test(name);

/** One PNG file. A `compressor` that is used for frame after frame saves work. */
export function encodePng(
  pixels: Pixels,
  alpha: boolean,
  stamp?: string,
  compressor = new PngCompressor(alpha),
): Buffer {
  const image = pngChunk("IDAT", ...compressor.compress(pixels));
  return Buffer.concat([...pngHead(pixels.width, pixels.height, alpha, stamp), ...image, ...PNG_END]);
}

const openPart: Encoder["openPart"] = (clip, { folder, first }) => {
  const compressor = new PngCompressor(clip.transparent, isThorough(clip.encoding));
  let frame = clip.start + first;
  return {
    write(pixels) {
      writeFileSync(
        join(folder, frameFileName(frame)),
        encodePng(pixels, clip.transparent, clip.stamp(frame), compressor),
      );
      frame++;
    },
    close() {},
    abort() {},
  };
};

export const pngSequence: Encoder = {
  openPart,
  join(_clip, { parts, target }) {
    mkdirSync(target);
    for (const { folder } of parts) {
      for (const name of readdirSync(folder).filter(isFrameFile)) linkOrCopy(join(folder, name), join(target, name));
    }
  },
};

export const pngStill: Encoder = {
  openPart,
  join: (clip, { parts, target }) => linkOrCopy(join(parts[0].folder, frameFileName(clip.start)), target),
};
