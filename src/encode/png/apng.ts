import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { bytesOf } from "../../base/bytes.js";
import { appendFile } from "../../base/files.js";
import type { Pixels } from "../../sim/scene.js";
import type { Encoder, EncoderSettings } from "../format.js";
import { changedArea, frameDelay, NO_CHANGE, type Patch, PatchCutter, wholePatch } from "../patches.js";
import { posterizer } from "../posterize.js";
import { PNG_END, pngChunk, pngHead } from "./chunks.js";
import { isThorough, PngCompressor } from "./compressor.js";

const PART_FILE = "frames";

/** The density below which a patch is smaller without a row filter, which would store each lone pixel twice. */
const SPARSE = 0.12;

/** For pixels that are all either opaque or clear. */
function deflateUnfiltered({ width, height, data }: Pixels): Buffer {
  const [source, lines] = [bytesOf(data), Buffer.alloc((4 * width + 1) * height)];
  for (let y = 0; y < height; y++) source.copy(lines, y * (4 * width + 1) + 1, 4 * y * width, 4 * (y + 1) * width);
  return deflateSync(lines, { level: 4 });
}

function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [i, value] of values.entries()) bytes.writeUInt32BE(value, 4 * i);
  return bytes;
}

/** Every frame after the first is two chunks, so a part knows its sequence numbers without the other parts. */
function frameChunks(
  index: number,
  settings: EncoderSettings,
  { x, y, pixels, blends }: Patch,
  image: Uint8Array[],
): Uint8Array[] {
  const milliseconds = frameDelay(index, settings);
  // Each half of the fraction has 16 bits.
  const [ticks, perSecond] = milliseconds > 0xffff ? [Math.round(milliseconds / 10), 100] : [milliseconds, 1000];
  const place = words(Math.max(0, 2 * index - 1), pixels.width, pixels.height, x, y, ticks * 0x10000 + perSecond);
  const keepAfterwards = 0;
  return [
    ...pngChunk("fcTL", place, Buffer.from([keepAfterwards, Number(blends)])),
    ...(index ? pngChunk("fdAT", words(2 * index), ...image) : pngChunk("IDAT", ...image)),
  ];
}

export const apng: Encoder = {
  openPart(settings, { folder, first }) {
    const { width, height, transparent, encoding } = settings;
    const posterize = posterizer(settings);
    const cutter = new PatchCutter(width, height);
    // An opaque clip has an alpha channel too, for the pixels that stay as they were.
    const compressor = new PngCompressor(true, isThorough(encoding));
    const before = new Int32Array(width * height);
    let index = first;
    return {
      follow: (pixels) => before.set(posterize(pixels).data),
      write(source) {
        const frame = posterize(source);
        const area = index ? changedArea(before, frame) : undefined;
        const unchanged = index ? NO_CHANGE : wholePatch(frame);
        const patch = !area ? unchanged : transparent ? cutter.copy(frame, area) : cutter.changes(before, frame, area);
        const isSparse = (patch.density ?? 1) < SPARSE;
        const image = isSparse ? [deflateUnfiltered(patch.pixels)] : compressor.compress(patch.pixels);
        appendFileSync(join(folder, PART_FILE), Buffer.concat(frameChunks(index++, settings, patch, image)));
        before.set(frame.data);
      },
      close() {},
      abort() {},
    };
  },

  async join({ width, height, frames, encoding, stamp }, { parts, target }) {
    const control = pngChunk("acTL", words(frames, encoding.plays));
    writeFileSync(target, Buffer.concat([...pngHead(width, height, true, stamp()), ...control]));
    for (const { folder } of parts) await appendFile(target, join(folder, PART_FILE));
    appendFileSync(target, Buffer.concat(PNG_END));
  },
};
