import type { Quality } from "./encoding.js";
import { soundKbps } from "./sound-rate.js";
import { BT709_TAGS, timescaleOptions, videoEncoder } from "./video.js";
import { Yuv420 } from "./yuv420.js";

const X264: Record<Quality, { preset: string; crf: number; params: string[] }> = {
  draft: { preset: "ultrafast", crf: 26, params: [] },
  standard: { preset: "ultrafast", crf: 20, params: ["cabac=1", "deblock=0,0", "subme=2", "8x8dct=1"] },
  high: { preset: "medium", crf: 14, params: ["aq-mode=3"] },
};

/** x264's options. Its bytes depend on the thread count and the CPU unless both are pinned. */
export function x264Options(quality: Quality, squeeze = 0): string[] {
  const { preset, crf, params } = X264[quality];
  return [
    ...["-c:v", "libx264", "-preset", preset, "-crf", String(Math.min(51, crf + 3 * squeeze))],
    ...["-x264-params", [...params, "cpu-independent=1", "stitchable=1"].join(":")],
  ];
}

export const mp4 = videoEncoder({
  container: "mp4",
  raw: ({ width, height }) => new Yuv420(width, height),
  videoOptions: ({ encoding }) => [...x264Options(encoding.quality, encoding.squeeze), "-threads", "1", ...BT709_TAGS],
  audioOptions: ({ encoding }) => ["-c:a", "aac", "-b:a", `${soundKbps(encoding)}k`, "-aac_coder", "fast"],
  containerOptions: (clip) => [...timescaleOptions(clip), "-movflags", "+faststart"],
});
