import { closeSync, mkdtempSync, openSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytesOf } from "../base/bytes.js";
import type { Encoder } from "./format.js";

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

/** ffmpeg's default mix turns a mono file down by 3 dB; this keeps its level in both channels. */
const TO_STEREO = "pan=stereo|FL<FL+FC+BL+SL|FR<FR+FC+BR+SR";

/** A sound file of any kind as interleaved stereo samples at `SAMPLE_RATE`. One over `maxSeconds` is refused. */
export async function decodeSound(path: string, maxSeconds: number): Promise<Float32Array> {
  const { startFfmpeg } = await import("./video/ffmpeg.js");
  const folder = mkdtempSync(join(tmpdir(), "motionsim-"));
  try {
    const outputOptions = `-vn -af ${TO_STEREO} -ar ${SAMPLE_RATE} -t ${maxSeconds + 1} -f f32le`.split(" ");
    await startFfmpeg({ inputs: [[[], `file:${path}`]], outputOptions, output: "samples", folder }).finish();
    const output = join(folder, "samples");
    const bytesPerSecond = 2 * Float32Array.BYTES_PER_ELEMENT * SAMPLE_RATE;
    if (statSync(output).size > maxSeconds * bytesPerSecond) throw new Error(`it lasts over ${maxSeconds} seconds`);
    return readFloats(output);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The soundtrack alone. It has no use for frames. */
export const wav: Encoder = {
  openPart: () => ({ write() {}, close() {}, abort() {} }),
  join: (_settings, { sound, target }) => renameSync(sound as string, target),
};
