import { frameTime } from "../../sim/timeline.js";
import type { Quality } from "../encoding.js";
import { SAMPLE_RATE } from "../wav.js";
import { soundKbps } from "./sound-rate.js";
import { BT709_TAGS, videoEncoder } from "./video.js";
import { Yuv420 } from "./yuv420.js";
import { Yuva420 } from "./yuva420.js";

/** In VP9, "realtime" only picks a set of tools: the bytes do not depend on the clock. */
const VP9: Record<Quality, { deadline: string; speed: number; crf: number }> = {
  draft: { deadline: "realtime", speed: 8, crf: 36 },
  standard: { deadline: "realtime", speed: 5, crf: 26 },
  high: { deadline: "good", speed: 3, crf: 16 },
};

/** Samples. */
const OPUS_LEAD_IN = 120;

export const webm = videoEncoder({
  container: "webm",
  raw: ({ width, height, transparent }) => new (transparent ? Yuva420 : Yuv420)(width, height),
  videoOptions({ encoding }) {
    const { deadline, speed, crf } = VP9[encoding.quality];
    return [
      ...["-c:v", "libvpx-vp9", "-deadline", deadline, "-cpu-used", String(speed), "-tune-content", "screen"],
      ...["-crf", String(Math.min(63, crf + 6 * encoding.squeeze)), "-b:v", "0", "-g", "250"],
      // Hidden reference frames would put the alpha stream out of step with the colours.
      ...["-auto-alt-ref", "0", "-lag-in-frames", "0", "-threads", "1", ...BT709_TAGS],
    ];
  },
  audioOptions({ encoding, frames, fps }) {
    // Opus begins with a lead-in, for which ffmpeg 5 would delay the pictures and lengthen the file. So the lead-in
    // is the shortest that there is, and the sound makes room for it at both ends.
    const end = Math.max(1, Math.round(frameTime(frames, fps) * SAMPLE_RATE) - 2 * OPUS_LEAD_IN);
    return [
      ...["-af", `atrim=end_sample=${end},asetpts=PTS+${OPUS_LEAD_IN}`],
      ...["-c:a", "libopus", "-application", "lowdelay", "-b:a", `${soundKbps(encoding)}k`],
    ];
  },
  containerOptions: () => [],
});
