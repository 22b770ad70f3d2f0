import { appendFileSync, closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { over } from "../../base/blend.js";
import { appendFile } from "../../base/files.js";
import { createPixels, straightPixel } from "../../raster/pixels.js";
import type { Pixels } from "../../sim/scene.js";
import type { Encoder, EncoderSettings } from "../format.js";
import { EXACT, Histogram } from "../lossy/histogram.js";
import { Quantizer } from "../lossy/palette.js";
import { endsPart, frameDelay } from "../patches.js";
import { restartingAtSeams } from "../seams.js";
import { GifFrames, type GifImage } from "./frames.js";
import { subBlocks } from "./lzw.js";

const PART_FILE = "frames";
const [EXTENSION, IMAGE, TRAILER] = [0x21, 0x2c, 0x3b];
const [CONTROL, COMMENT, APPLICATION] = [0xf9, 0xfe, 0xff];
const [KEEP, CLEAR] = [1, 2];

const word = (value: number) => [value & 255, value >> 8];

function header({ width, height, encoding: { plays }, stamp }: EncoderSettings): Buffer {
  // Browsers play the count and once more, 0 for ever, and once if there is no count.
  const repeats = [EXTENSION, APPLICATION, 11, ...Buffer.from("NETSCAPE2.0"), 3, 1, ...word(Math.max(0, plays - 1)), 0];
  // Each frame has its own colours, but some decoders need a global table; this is the smallest.
  const screen = [...word(width), ...word(height), 0xf0, 0, 0, ...Buffer.alloc(6)];
  const blocks = [...Buffer.from("GIF89a"), ...screen, ...(plays === 1 ? [] : repeats), EXTENSION, COMMENT];
  return Buffer.concat([Buffer.from(blocks), subBlocks(Buffer.from(stamp()))]);
}

function colorTable(palette: readonly number[], bits: number): Uint8Array {
  const table = new Uint8Array(3 << bits);
  for (let i = 0; i < 3 * palette.length; i++) table[i] = palette[(i / 3) | 0] >> (8 * (i % 3));
  return table;
}

function frameBlocks({ box, palette, symbolBits, data }: GifImage, delay: number, disposal: number): Buffer {
  const control = [EXTENSION, CONTROL, 4, (disposal << 2) | 1, ...word(delay), palette.length, 0];
  const place = [box.left, box.top, box.right - box.left, box.bottom - box.top].flatMap(word);
  const head = Buffer.from([...control, IMAGE, ...place, 0x80 | (symbolBits - 1)]);
  return Buffer.concat([head, colorTable(palette, symbolBits), data]);
}

/** A GIF pixel is either there or not. Returns a function that makes a transparent frame's pixels so. */
function cutter({ width, height, encoding }: EncoderSettings): (pixels: Pixels) => Pixels {
  const matte = encoding.matte === null ? undefined : Buffer.from(`${encoding.matte.slice(1)}ff`, "hex").readInt32LE();
  // On its matte a faint pixel looks right, so nearly all can stay.
  const faintest = matte === undefined ? 128 : 8;
  const cut = createPixels(width, height);
  return ({ data }) => {
    for (let i = 0; i < data.length; i++) {
      const pixel = data[i];
      cut.data[i] = pixel >>> 24 < faintest ? 0 : matte ? over(pixel, matte) : straightPixel(pixel) | 0xff000000;
    }
    return cut;
  };
}

const SAMPLED_FRAMES = 8;
const SAMPLED_PIXELS = 500_000;
let sampled: { stamp: string; palette: number[] } | undefined;

/** One palette for the whole clip. With few colours, one for each frame would flicker and leave a patchwork. */
async function samplePalette(
  settings: EncoderSettings,
  samples: AsyncIterable<Pixels>,
  prepare: (pixels: Pixels) => Pixels,
) {
  if (sampled?.stamp === settings.stamp()) return sampled.palette;
  const histogram = new Histogram();
  for await (const pixels of samples) {
    const { data } = prepare(pixels);
    const stride = Math.ceil(data.length / SAMPLED_PIXELS) | 1;
    for (let i = 0; i < data.length; i += stride) if (data[i]) histogram.add(data[i], EXACT, 0);
  }
  const palette = new Quantizer().choose(histogram, settings.encoding.colors, true);
  sampled = { stamp: settings.stamp(), palette: palette.length ? palette : [0xff000000 | 0] };
  return sampled.palette;
}

export const gif: Encoder = {
  openPart: restartingAtSeams(async (settings, part, sample) => {
    const { folder, first } = part;
    const { transparent, encoding } = settings;
    const prepare = transparent ? cutter(settings) : (pixels: Pixels) => pixels;
    const palette = encoding.colors < 256 ? await samplePalette(settings, sample(SAMPLED_FRAMES), prepare) : undefined;
    const frames = new GifFrames(settings, palette);
    const file = openSync(join(folder, PART_FILE), "a");
    let index = first;
    let isOpen = true;
    const close = () => {
      if (!isOpen) return;
      isOpen = false;
      frames.release();
      closeSync(file);
    };
    return {
      follow: transparent ? undefined : (pixels) => frames.follow(pixels),
      write(pixels) {
        // Only clearing a frame can make a pixel transparent again, so each transparent frame is drawn whole.
        if (transparent) frames.clear();
        const care = transparent || index === 0 ? "exact" : endsPart(index, part, settings) ? "careful" : "usual";
        const delay = frameDelay(index, settings, 100);
        writeFileSync(file, frameBlocks(frames.encode(prepare(pixels), care), delay, transparent ? CLEAR : KEEP));
        index++;
      },
      close,
      abort: close,
    };
  }),

  async join(settings, { parts, target }) {
    writeFileSync(target, header(settings));
    for (const { folder } of parts) await appendFile(target, join(folder, PART_FILE));
    appendFileSync(target, Buffer.from([TRAILER]));
  },
};
