import { extname } from "node:path";
import { UsageError } from "../base/errors.js";
import { FORMAT_NAMES, type FormatName } from "./encoding.js";
import type { Format } from "./format.js";
import { spriteLayout } from "./sprites/layout.js";

/** Browsers play a frame of 10 ms or less as one of 100 ms. */
const MOST_BROWSER_FPS = 90;

export const FORMATS: Record<FormatName, Format> = {
  mp4: {
    extension: ".mp4",
    title: "MP4",
    alpha: false,
    sound: "track",
    ffmpeg: ["libx264", "aac"],
    even: true,
    load: async () => (await import("./video/mp4.js")).mp4,
  },
  gif: {
    extension: ".gif",
    title: "GIF",
    alpha: true,
    // Browsers play a delay under 2 centiseconds as 10.
    maxFps: 50,
    load: async () => (await import("./gif/gif.js")).gif,
  },
  webp: {
    extension: ".webp",
    title: "WebP",
    alpha: true,
    maxFps: MOST_BROWSER_FPS,
    load: async () => (await import("./webp/webp.js")).webp,
  },
  apng: {
    extension: ".apng",
    title: "PNG animation",
    alpha: true,
    seamless: true,
    maxFps: MOST_BROWSER_FPS,
    load: async () => (await import("./png/apng.js")).apng,
  },
  webm: {
    extension: ".webm",
    title: "WebM",
    alpha: true,
    sound: "track",
    ffmpeg: ["libvpx-vp9", "libopus"],
    even: true,
    load: async () => (await import("./video/webm.js")).webm,
  },
  mov: {
    extension: ".mov",
    title: "MOV",
    alpha: true,
    sound: "track",
    ffmpeg: ["prores_ks", "pcm_s16le"],
    load: async () => (await import("./video/mov.js")).mov,
  },
  png: {
    extension: "/",
    title: "PNG sequence",
    alpha: true,
    seamless: true,
    load: async () => (await import("./png/files.js")).pngSequence,
  },
  still: {
    extension: ".png",
    title: "PNG",
    alpha: true,
    seamless: true,
    check({ frames }) {
      if (frames === 1) return;
      const advice = "End the name in / for a PNG sequence, or in .apng for an animated PNG.";
      throw new UsageError(`A .png file holds one frame, not ${frames}. ${advice}`);
    },
    load: async () => (await import("./png/files.js")).pngStill,
  },
  // After `still`, which is what a name that ends in .png means.
  sprites: {
    extension: ".png",
    title: "sprite sheet",
    alpha: true,
    check: spriteLayout,
    load: async () => (await import("./sprites/sprites.js")).sprites,
  },
  wav: {
    extension: ".wav",
    title: "WAV",
    alpha: true,
    sound: "only",
    load: async () => (await import("./wav.js")).wav,
  },
};

/** The format that a name's ending asks for, if any. */
export function formatOfPath(out: string): FormatName | undefined {
  const ending = /[\\/]$/.test(out) ? "/" : extname(out).toLowerCase();
  return FORMAT_NAMES.find((name) => FORMATS[name].extension === ending);
}
