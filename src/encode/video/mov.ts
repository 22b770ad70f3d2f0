import type { Quality } from "../encoding.js";
import { BT709_TAGS, timescaleOptions, videoEncoder } from "./video.js";
import { Yuv444 } from "./yuv444.js";

/** Left to itself the encoder searches for each slice's quantizer, which takes five times as long. */
const QUANTIZER: Record<Quality, number> = { draft: 6, standard: 2, high: 1 };
const LARGEST_QUANTIZER = 64;

export const mov = videoEncoder({
  container: "mov",
  raw: ({ width, height, transparent }) => new Yuv444(width, height, transparent),
  videoOptions({ encoding: { quality, squeeze } }) {
    const quantizer = Math.min(LARGEST_QUANTIZER, QUANTIZER[quality] * 2 ** squeeze);
    return [
      ...["-c:v", "prores_ks", "-profile:v", "4444", "-alpha_bits", "8"],
      ...["-q:v", String(quantizer), "-threads", "1", ...BT709_TAGS],
    ];
  },
  audioOptions: () => ["-c:a", "pcm_s16le"],
  // QuickTime's older kind of tag ends at 64 kB, which a stamp with a long input script passes.
  containerOptions: (settings) => [...timescaleOptions(settings), "-movflags", "+use_metadata_tags"],
});
