import { closeSync, mkdtempSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytesOf } from "../base/bytes.js";
import type { Encoder } from "./format.js";
import { startFfmpeg } from "./video/ffmpeg.js";

/** Sample pairs a second, in every soundtrack. */
export const SAMPLE_RATE = 48_000;

/** Writes blocks of interleaved stereo samples, `length` pairs in all, as a 16-bit WAV file. */
export function writeWav(path: string, length: number, blocks: Iterable<Float32Array>): void {
  // Past 4 GB, which is six hours, readers take the largest size to mean "to the end of the file".
  const size = (bytes: number) => Math.min(bytes, 0xffffffff);
  const header = Buffer.from("RIFF....WAVEfmt ....................data....", "latin1");
  header.writeUInt32LE(size(36 + length * 4), 4);
  const [formatBytes, pcm, channels, bytesPerPair, bits] = [16, 1, 2, 4, 16];
  header.writeUInt32LE(formatBytes, 16);
  header.writeUInt16LE(pcm, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(SAMPLE_RATE, 24);
  header.writeUInt32LE(SAMPLE_RATE * bytesPerPair, 28);
  header.writeUInt16LE(bytesPerPair, 32);
  header.writeUInt16LE(bits, 34);
  header.writeUInt32LE(size(length * 4), 40);
  const file = openSync(path, "w");
  try {
    writeFileSync(file, header);
    for (const block of blocks) {
      const samples = new Int16Array(block.length);
      for (let i = 0; i < block.length; i++) samples[i] = Math.round(block[i] * 32767);
      writeFileSync(file, bytesOf(samples));
    }
  } finally {
    closeSync(file);
  }
}

/** The floats that a file holds. They are copied, because a small file's buffer need not be aligned for them. */
export const readFloats = (path: string): Float32Array => new Float32Array(new Uint8Array(readFileSync(path)).buffer);

/**
 * ffmpeg's default mix turns a mono file down by 3 dB; this keeps its level in both channels. Each side's weights are
 * scaled to add up to 1. So the other side's, too small to show in 16 bits, fills a side that has no channel at all, as
 * in a mono file that calls its channel the left one.
 */
const TO_STEREO = "pan=stereo|FL<FL+FC+BL+SL+0.000011*FR|FR<FR+FC+BR+SR+0.000011*FL";

/** Decodes up to `seconds` of any sound file to interleaved stereo floats at `SAMPLE_RATE`. Returns their file in `folder`. */
export async function decodeSoundInto(folder: string, path: string, seconds: number): Promise<string> {
  const outputOptions = `-vn -af ${TO_STEREO} -ar ${SAMPLE_RATE} -t ${seconds.toFixed(6)} -f f32le`.split(" ");
  await startFfmpeg({ inputs: [[[], `file:${path}`]], outputOptions, output: "samples", folder }).finish();
  return join(folder, "samples");
}

/** The same, in memory. */
export async function decodeSound(path: string, seconds: number): Promise<Float32Array> {
  const folder = mkdtempSync(join(tmpdir(), "motionsim-"));
  try {
    return readFloats(await decodeSoundInto(folder, path, seconds));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The soundtrack alone. It has no use for frames. */
export const wav: Encoder = {
  openPart: () => ({ write() {}, close() {}, abort() {} }),
  join: (_settings, { sound, target }) => renameSync(sound as string, target),
};
