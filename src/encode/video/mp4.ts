import { availableParallelism } from "node:os";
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
  "ipratio=4:pbratio=1.65:chroma-qp-offset=-4:deadzone-inter=18",
].join(":");

const X264: Record<Quality, { preset: string; control: "-qp" | "-crf"; level: number; tools: string }> = {
  draft: { preset: "ultrafast", control: "-qp", level: 28, tools: "ipratio=1.8" },
  standard: { preset: "ultrafast", control: "-qp", level: 25, tools: FAST_TOOLS },
  high: { preset: "medium", control: "-crf", level: 14, tools: "aq-mode=3" },
};

/**
 * x264's threads for a part that is a `share` of its clip. At a fixed quantiser, its bytes are the same for any number
 * from two up, given `SAME_ANYWHERE`. Those of a constant rate factor are not, so there the number is fixed.
 */
export function x264Threads(quality: Quality, share: number, cores = availableParallelism()): number {
  if (X264[quality].control === "-crf") return 8;
  // Its threads wait for each other, so it takes half as many again to keep the part's share of the cores busy.
  return Math.max(2, Math.min(cores, 4), Math.min(12, Math.ceil(1.5 * cores * share)));
}

/** Left alone, these follow from the CPU and the number of threads. */
const SAME_ANYWHERE = "cpu-independent=1:stitchable=1:mvrange-thread=120:sync-lookahead=0";
/** Drops x264's note of its own settings, which names the number of threads. */
const WITHOUT_NOTE = ["-bsf:v", "filter_units=remove_types=6"];

export function x264Options(quality: Quality, squeeze = 0): string[] {
  const { preset, control, level, tools } = X264[quality];
  return [
    ...["-c:v", "libx264", "-preset", preset, control, String(Math.min(51, level + 3 * squeeze))],
    ...["-x264-params", `${tools}:${SAME_ANYWHERE}`, ...WITHOUT_NOTE],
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
  videoOptions: ({ encoding, encoder, frames }, { count }) => [
    ...(encoder ? openh264Options : x264Options)(encoding.quality, encoding.squeeze),
    "-threads",
    String(encoder ? 1 : x264Threads(encoding.quality, count / frames)),
    ...BT709_TAGS,
  ],
  audioOptions: ({ encoding }) => ["-c:a", "aac", "-b:a", `${soundKbps(encoding)}k`, "-aac_coder", "fast"],
  containerOptions: (settings) => [...timescaleOptions(settings), "-movflags", "+faststart"],
});
