import type { Quality } from "../encoding.js";
import { soundKbps } from "./sound-rate.js";
import { BT709_TAGS, timescaleOptions, videoEncoder } from "./video.js";
import { Yuv420 } from "./yuv420.js";

/**
 * The cheapest of x264's tools that still pay for themselves on drawn pictures. A fixed quantiser needs no look-ahead.
 * It is finer on key frames, whose still scenery later frames only copy, and on colour, of which drawings have much.
 * The narrow dead zone keeps faint detail, such as falling snow.
 */
const FAST_TOOLS = [
  "cabac=1:deblock=0,0:8x8dct=1:analyse=p8x8,b8x8,i8x8,i4x4:subme=1:me=hex",
  "bframes=2:b-adapt=0:b-pyramid=none:direct=temporal",
  "ipratio=2.5:pbratio=1.65:chroma-qp-offset=-4:deadzone-inter=18",
].join(":");

const X264: Record<Quality, { preset: string; control: "-qp" | "-crf"; level: number; tools: string }> = {
  draft: { preset: "ultrafast", control: "-qp", level: 28, tools: "ipratio=1.8" },
  standard: { preset: "ultrafast", control: "-qp", level: 25, tools: FAST_TOOLS },
  high: { preset: "medium", control: "-crf", level: 14, tools: "aq-mode=3" },
};

/** Fixed, because the bytes depend on it. With four chunks of 300 frames, this many keep 16 cores busy. */
export const X264_THREADS = 4;

/** x264's options. Its bytes depend on the thread count and the CPU unless both are pinned. */
export function x264Options(quality: Quality, squeeze = 0): string[] {
  const { preset, control, level, tools } = X264[quality];
  return [
    ...["-c:v", "libx264", "-preset", preset, control, String(Math.min(51, level + 3 * squeeze))],
    ...["-x264-params", `${tools}:cpu-independent=1:stitchable=1`],
  ];
}

const OPENH264_QUANTIZER: Record<Quality, number> = { draft: 28, standard: 21, high: 14 };

/** For builds without x264. This encoder takes only a bit rate, so it gets an ample one and a quantiser that cannot move. */
function openh264Options(quality: Quality, squeeze: number): string[] {
  const quantizer = String(Math.min(51, OPENH264_QUANTIZER[quality] + 3 * squeeze));
  return ["-c:v", "libopenh264", "-b:v", "200M", "-qmin", quantizer, "-qmax", quantizer, "-g", "250"];
}

export const mp4 = videoEncoder({
  container: "mp4",
  raw: ({ width, height }) => new Yuv420(width, height),
  videoOptions: ({ encoding, encoder }) => [
    ...(encoder ? openh264Options : x264Options)(encoding.quality, encoding.squeeze),
    "-threads",
    String(encoder ? 1 : X264_THREADS),
    ...BT709_TAGS,
  ],
  audioOptions: ({ encoding }) => ["-c:a", "aac", "-b:a", `${soundKbps(encoding)}k`, "-aac_coder", "fast"],
  containerOptions: (settings) => [...timescaleOptions(settings), "-movflags", "+faststart"],
});
