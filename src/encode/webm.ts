import type { Quality } from "./encoding.js";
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
  audioOptions: ({ encoding }) => ["-c:a", "libopus", "-b:a", `${soundKbps(encoding)}k`],
  containerOptions: () => [],
});
