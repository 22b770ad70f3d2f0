export const FORMAT_NAMES = [
  "mp4",
  "gif",
  "webp",
  "apng",
  "webm",
  "mov",
  "png",
  "still",
  "sprites",
  "wav",
  "csv",
  "svg",
  "pdf",
] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export const QUALITIES = ["draft", "standard", "high"] as const;
export type Quality = (typeof QUALITIES)[number];

/** How frames become a file. A format ignores what does not apply to it. */
export interface Encoding {
  format: FormatName;
  quality: Quality;
  /** Steps of picture quality given up for size, from 0. Each takes off about a quarter of the bytes. */
  squeeze: number;
  mute: boolean;
  /** How many times it plays; 0 is for ever. */
  plays: number;
  /** GIF: the most colours in a frame. */
  colors: number;
  /** GIF: ordered dithering. */
  dither: boolean;
  /** GIF: from 0 to 100, how far a pixel may stray to compress better. Null leaves it to `quality`. */
  lossy: number | null;
  /** GIF: the `#rrggbb` that half-transparent edges are blended with. */
  matte: string | null;
  /** The file that is played under the scene's sounds: its name without a folder, and a hash of its bytes. */
  music?: { name: string; hash: string };
  /** CSV: the paths in the state that become columns. By default, all. */
  fields?: string[];
}
