import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";

const capture = (program, args) => execFileSync(program, ["-v", "error", ...args], { maxBuffer: 2 ** 31 });

/** `{ width, height, data }`, with straight RGBA bytes. */
export const readPng = (path) => PNG.sync.read(readFileSync(path));

export const pixelAt = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];

/** ffprobe's `{ streams, format }`, with frames counted by decoding them. */
export const probe = (path) =>
  JSON.parse(capture("ffprobe", ["-count_frames", "-show_streams", "-show_format", "-of", "json", `file:${path}`]));

/** Every frame of an animation, decoded by ffmpeg, each as `readPng` gives it. */
export function decodeFrames(path, inputOptions = []) {
  const { width, height } = probe(path).streams.find((stream) => stream.codec_type === "video");
  const scaler = ["-sws_flags", "bicubic+accurate_rnd+full_chroma_int"];
  const raw = ["-an", "-fps_mode", "passthrough", ...scaler, "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
  const bytes = capture("ffmpeg", [...inputOptions, "-i", `file:${path}`, ...raw]);
  const size = width * height * 4;
  return Array.from({ length: bytes.length / size }, (_, i) => ({
    width,
    height,
    data: bytes.subarray(i * size, (i + 1) * size),
  }));
}

/** A file's sound as interleaved stereo floats at 48 kHz. */
export function decodeSound(path) {
  const bytes = capture("ffmpeg", ["-i", `file:${path}`, "-vn", "-ac", "2", "-ar", "48000", "-f", "f32le", "-"]);
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** Peak signal-to-noise ratio in dB, over the RGB of two lists of frames. */
export function psnr(expected, actual) {
  let [sum, count] = [0, 0];
  expected.forEach(({ data }, frame) => {
    const other = actual[frame].data;
    for (let i = 0; i < data.length; i++) if (i % 4 < 3) sum += (data[i] - other[i]) ** 2;
    count += data.length * 0.75;
  });
  return 10 * Math.log10((255 * 255 * count) / sum);
}
