import { extname } from "node:path";
import { UsageError } from "../base/errors.js";
import { FORMAT_NAMES, type FormatName } from "./encoding.js";
import type { Format } from "./format.js";
import { gifStamp } from "./gif/stamp.js";
import { pngStamp } from "./png/stamp.js";
import { atlasPath } from "./sprites/atlas.js";
import { spriteLayout } from "./sprites/layout.js";
import { evenSide } from "./video/even-size.js";

/** Browsers play a frame of 10 ms or less as one of 100 ms. */
const MOST_BROWSER_FPS = 90;

const ANIMATION = ["quality", "plays"];
const VIDEO = [...ANIMATION, "audio"];

const vectorFormat = (title: string): Format => ({
  extension: `.${title.toLowerCase()}`,
  title,
  alpha: true,
  holds: "vectors",
  options: [],
  check({ frames }) {
    if (frames > 1) throw new UsageError(`${title} holds one frame, not ${frames}. Write it with "still".`);
  },
});

export const FORMATS: Record<FormatName, Format> = {
  mp4: {
    extension: ".mp4",
    title: "MP4",
    squeezes: 4,
    alpha: false,
    sound: true,
    ffmpeg: ["libx264", "aac"],
    standIn: "libopenh264",
    even: true,
    options: VIDEO,
  },
  gif: {
    extension: ".gif",
    title: "GIF",
    readStamp: gifStamp,
    squeezes: 5,
    alpha: true,
    // Browsers play a delay under 2 centiseconds as 10.
    maxFps: 50,
    delays: true,
    options: [...ANIMATION, "colors", "dither", "lossy", "matte"],
  },
  webp: {
    extension: ".webp",
    title: "WebP",
    squeezes: 4,
    alpha: true,
    maxFps: MOST_BROWSER_FPS,
    delays: true,
    options: ANIMATION,
  },
  apng: {
    extension: ".apng",
    title: "PNG animation",
    readStamp: pngStamp,
    squeezes: 4,
    alpha: true,
    seamless: true,
    maxFps: MOST_BROWSER_FPS,
    delays: true,
    options: ANIMATION,
  },
  webm: {
    extension: ".webm",
    title: "WebM",
    squeezes: 4,
    alpha: true,
    sound: true,
    ffmpeg: ["libvpx-vp9", "libopus"],
    even: true,
    options: VIDEO,
  },
  mov: {
    extension: ".mov",
    title: "MOV",
    squeezes: 4,
    alpha: true,
    sound: true,
    ffmpeg: ["prores_ks", "pcm_s16le"],
    options: VIDEO,
  },
  png: {
    extension: "/",
    folder: true,
    title: "PNG sequence",
    readStamp: pngStamp,
    alpha: true,
    seamless: true,
    options: ["quality"],
  },
  still: {
    extension: ".png",
    title: "PNG",
    readStamp: pngStamp,
    alpha: true,
    seamless: true,
    check({ frames }) {
      if (frames === 1) return;
      const advice = "End the name in / for a PNG sequence, or in .apng for an animated PNG.";
      throw new UsageError(`A .png file holds one frame, not ${frames}. ${advice}`);
    },
    options: ["quality"],
  },
  // After `still`, which is what a name that ends in .png means.
  sprites: {
    extension: ".png",
    title: "sprite sheet",
    readStamp: pngStamp,
    squeezes: 4,
    alpha: true,
    check: spriteLayout,
    companions: (out) => [atlasPath(out)],
    delays: true,
    options: ANIMATION,
  },
  wav: {
    extension: ".wav",
    title: "WAV",
    alpha: true,
    sound: true,
    holds: "sound",
    options: ["plays", "audio"],
  },
  csv: {
    extension: ".csv",
    title: "CSV",
    alpha: true,
    holds: "state",
    options: ["fields"],
  },
  svg: vectorFormat("SVG"),
  pdf: vectorFormat("PDF"),
};

/** The format that a name's ending asks for, if any. */
export function formatOfPath(out: string): FormatName | undefined {
  const ending = /[\\/]$/.test(out) ? "/" : extname(out).toLowerCase();
  return FORMAT_NAMES.find((name) => FORMATS[name].extension === ending);
}

/** Whether a name suits a format: it has the format's ending, or none that asks for another. An APNG may end in .png. */
export function suitsName(format: FormatName, out: string): boolean {
  const named = formatOfPath(out);
  return !named || FORMATS[named].extension === FORMATS[format].extension || (named === "still" && format === "apng");
}

/** The format that a name and a chosen format ask for together. "png" with a name that ends in .png is one frame. */
export function formatOf({ out, format }: { out?: string; format?: FormatName }): FormatName | undefined {
  const named = out === undefined ? undefined : formatOfPath(out);
  return named === "still" && format === "png" ? named : (format ?? named);
}

/** The size that a format stores pictures at. */
export const storedSize = (format: FormatName, { width, height }: { width: number; height: number }) =>
  FORMATS[format].even ? { width: evenSide(width), height: evenSide(height) } : { width, height };
