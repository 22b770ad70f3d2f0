import { UsageError } from "../sim/errors.js";
import type { Format } from "./format.js";

const formats = {
  mp4: {
    extension: ".mp4",
    title: "MP4",
    alpha: false,
    sound: "track",
    ffmpeg: ["libx264", "aac"],
    even: true,
    load: async () => (await import("./mp4.js")).mp4,
  },
  gif: {
    extension: ".gif",
    title: "GIF",
    alpha: true,
    // Browsers play a delay under 2 centiseconds as 10.
    maxFps: 50,
    load: async () => (await import("./gif.js")).gif,
  },
  png: {
    extension: "/",
    title: "PNG sequence",
    alpha: true,
    seamless: true,
    load: async () => (await import("./png-files.js")).pngSequence,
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
    load: async () => (await import("./png-files.js")).pngStill,
  },
  wav: {
    extension: ".wav",
    title: "WAV",
    alpha: true,
    sound: "only",
    load: async () => (await import("./wav.js")).wav,
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof formats;

export const FORMATS: Record<FormatName, Format> = formats;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
