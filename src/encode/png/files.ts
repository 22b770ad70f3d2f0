import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { linkOrCopy } from "../../base/files.js";
import type { Pixels } from "../../sim/scene.js";
import type { Encoder } from "../format.js";
import { PNG_END, pngChunk, pngHead } from "./chunks.js";
import { isThorough, PngCompressor } from "./compressor.js";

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

/** One for each kind of file. Left to the collector, those of many parts would keep it running. */
const compressors = new Map<string, PngCompressor>();

const openPart: Encoder["openPart"] = (settings, { folder, first }) => {
  const kind = [settings.transparent, isThorough(settings.encoding)] as const;
  const compressor = compressors.get(`${kind}`) ?? new PngCompressor(...kind);
  compressors.set(`${kind}`, compressor);
  let frame = settings.start + first;
  return {
    write(pixels) {
      writeFileSync(
        join(folder, frameFileName(frame)),
        encodePng(pixels, settings.transparent, settings.stamp(frame), compressor),
      );
      frame++;
    },
    close() {},
    abort() {},
  };
};

export const pngSequence: Encoder = {
  openPart,
  join(_settings, { parts, target }) {
    mkdirSync(target);
    for (const { folder } of parts) {
      for (const name of readdirSync(folder).filter(isFrameFile)) linkOrCopy(join(folder, name), join(target, name));
    }
  },
};

export const pngStill: Encoder = {
  openPart,
  join: (settings, { parts, target }) => linkOrCopy(join(parts[0].folder, frameFileName(settings.start)), target),
};
