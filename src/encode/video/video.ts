import { renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MotionsimError } from "../../base/errors.js";
import { linkOrCopy } from "../../base/files.js";
import { frameTime } from "../../sim/timeline.js";
import type { Encoder, EncoderSettings, Part, RawVideo } from "../format.js";
import { startFfmpeg } from "./ffmpeg.js";

/** A format that ffmpeg encodes. Parts are encoded apart and joined without encoding them again. */
export interface VideoCodec {
  /** ffmpeg's name for the container. */
  container: string;
  raw(settings: EncoderSettings): RawVideo;
  videoOptions(settings: EncoderSettings, part: Part): string[];
  audioOptions(settings: EncoderSettings): string[];
  /** For the container of the parts and of the whole. */
  containerOptions(settings: EncoderSettings): string[];
}

export const BT709_TAGS = [
  "-colorspace",
  "bt709",
  "-color_primaries",
  "bt709",
  "-color_trc",
  "bt709",
  "-color_range",
  "tv",
];

/** QuickTime cannot play a track of more ticks. */
const MOST_TICKS = 2 ** 31 - 1;

/** For MP4 and MOV: the finest clock that counts every frame exactly, unless even the coarsest such would overflow. */
export function timescaleOptions({ fps, frames }: EncoderSettings): string[] {
  const finest = Math.floor(MOST_TICKS / frameTime(frames, fps));
  const exact = (fps[0] < 10_000 ? [1000, 100, 10, 1] : [1]).map((factor) => factor * fps[0]);
  return ["-video_track_timescale", String(exact.find((ticks) => ticks <= finest) ?? finest)];
}

const PART_FILE = "video";

/** The stamp as an input to take metadata from. It goes in a file, since an input script can outgrow a command line. */
function stampInput(settings: EncoderSettings, folder: string): [string[], string] {
  writeFileSync(join(folder, "stamp.txt"), `;FFMETADATA1\ncomment=${settings.stamp().replace(/[=;#\\]/g, "\\$&")}\n`);
  return [["-f", "ffmetadata"], "stamp.txt"];
}

export function videoEncoder(codec: VideoCodec): Encoder {
  const container = (settings: EncoderSettings) => [...codec.containerOptions(settings), "-f", codec.container];
  return {
    raw: codec.raw,
    async openPart(settings, part) {
      const { folder, count } = part;
      const raw = codec.raw(settings);
      const shape = ["-pixel_format", raw.pixelFormat, "-video_size", `${raw.width}x${raw.height}`];
      const tags = raw.pixelFormat.startsWith("yuv") ? BT709_TAGS : [];
      const isWhole = count === settings.frames;
      const ffmpeg = startFfmpeg({
        inputs: [
          [["-f", "rawvideo", ...shape, ...tags, "-framerate", settings.fps.join("/"), "-probesize", "32"], "pipe:0"],
          ...(isWhole ? [stampInput(settings, folder)] : []),
        ],
        outputOptions: [
          ...codec.videoOptions(settings, part),
          ...(isWhole ? ["-map_metadata", "1"] : []),
          ...container(settings),
        ],
        output: PART_FILE,
        folder,
      });
      await ffmpeg.started;
      return {
        // ffmpeg encodes this frame while the next is drawn.
        write: (pixels) => ffmpeg.write(raw.convert(pixels)),
        raw: { bytes: raw.bytes, write: ffmpeg.write },
        async close() {
          await ffmpeg.finish();
          requireOutput(join(folder, PART_FILE));
        },
        abort: ffmpeg.kill,
      };
    },

    async join(settings, { parts, target, scratch, sound, signal }) {
      // Starting ffmpeg again would take as long as encoding a short clip did.
      if (parts.length === 1 && !sound) return linkOrCopy(join(parts[0].folder, PART_FILE), target);
      // Durations are differences of rounded times, so that rounding does not add up over many parts.
      const microseconds = (frame: number) => Math.round(frameTime(frame, settings.fps) * 1e6);
      const list = parts.map(({ folder, first, count }) => {
        const quoted = `file:${join(folder, PART_FILE)}`.replaceAll("'", "'\\''");
        return `file '${quoted}'\nduration ${microseconds(first + count) - microseconds(first)}us\n`;
      });
      writeFileSync(join(scratch, "parts.txt"), list.join(""));
      await startFfmpeg({
        inputs: [
          [["-f", "concat", "-safe", "0", "-auto_convert", "0"], "parts.txt"],
          stampInput(settings, scratch),
          ...(sound ? [[["-f", "wav", "-ignore_length", "1"], `file:${sound}`] as [string[], string]] : []),
        ],
        outputOptions: [
          ...["-map", "0:v", "-c:v", "copy", "-map_metadata", "1"],
          ...(sound ? ["-map", "2:a", ...codec.audioOptions(settings)] : []),
          ...container(settings),
        ],
        output: "joined",
        folder: scratch,
        signal,
      }).finish();
      requireOutput(join(scratch, "joined"));
      renameSync(join(scratch, "joined"), target);
    },
  };
}

function requireOutput(path: string): void {
  if (!statSync(path, { throwIfNoEntry: false })?.size)
    throw new MotionsimError("ffmpeg exited without writing a video.");
}
