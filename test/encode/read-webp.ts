// ffmpeg 5 reads still WebP files, but no animated ones.
import { readFileSync } from "node:fs";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { fields, riffChunk } from "../../src/encode/webp/chunks.js";

/** Each frame of an animation: its place, its flags, its kind ("VP8L", "VP8 " or "ALPH"), and itself as a `still` file. */
export function webpPatches(path) {
  const [file, patches] = [readFileSync(path), []];
  for (let at = 12, length = 0; at < file.length; at += 8 + length + (length & 1)) {
    length = file.readUInt32LE(at + 4);
    if (file.toString("latin1", at, at + 4) !== "ANMF") continue;
    const [x, y, right, bottom, milliseconds] = [8, 11, 14, 17, 20].map((offset) => file.readUIntLE(at + offset, 3));
    const picture = file.subarray(at + 24, at + 8 + length);
    const kind = picture.toString("latin1", 0, 4);
    const head = kind === "ALPH" ? [riffChunk("VP8X", fields([0x10, 4], [right, 3], [bottom, 3]))] : [];
    patches.push({
      box: [2 * x, 2 * y, right + 1, bottom + 1],
      milliseconds,
      blends: !(file[at + 23] & 2),
      isDisposed: Boolean(file[at + 23] & 1),
      kind,
      still: riffChunk("RIFF", Buffer.from("WEBP"), ...head, picture),
    });
  }
  return patches;
}

/** The frames of an animation, each decoded by the canvas's libwebp, as `readPng` gives them with their `milliseconds`. */
export async function* webpFrames(path) {
  const file = readFileSync(path);
  const [width, height] = [24, 27].map((at) => file.readUIntLE(at, 3) + 1);
  const ctx = createCanvas(width, height).getContext("2d");
  for (const { box, milliseconds, blends, isDisposed, still } of webpPatches(path)) {
    if (!blends) ctx.clearRect(...box);
    ctx.drawImage(await loadImage(still), ...box);
    yield { width, height, milliseconds, data: Buffer.from(ctx.getImageData(0, 0, width, height).data) };
    if (isDisposed) ctx.clearRect(...box);
  }
}

export async function readWebp(path) {
  const frames = [];
  for await (const frame of webpFrames(path)) frames.push(frame);
  return frames;
}
