import { toRgba } from "../../raster/pixels.js";
import type { Area, Patch } from "../patches.js";

/** The chunk that holds the stamp. Readers skip the chunks that they do not know. */
export const WEBP_STAMP_CHUNK = "MSIM";

/** An encoded patch. It starts on even coordinates. */
export interface Picture extends Area, Pick<Patch, "blends"> {
  chunks: Buffer;
}

/** Little-endian fields, each as its value and its bytes. */
export function fields(...pairs: [value: number, bytes: number][]): Buffer {
  const result = Buffer.alloc(pairs.reduce((sum, [, bytes]) => sum + bytes, 0));
  pairs.reduce((offset, [value, bytes]) => result.writeUIntLE(value, offset, bytes), 0);
  return result;
}

export function riffChunk(type: string, ...data: Buffer[]): Buffer {
  const length = data.reduce((sum, piece) => sum + piece.length, 0);
  return Buffer.concat([Buffer.from(type), fields([length, 4]), ...data, Buffer.alloc(length & 1)]);
}

/** The chunks of a still WebP file that hold its picture. */
function pictureChunks(file: Buffer): Buffer[] {
  const chunks: Buffer[] = [];
  for (let at = 12, end = at; at < file.length; at = end) {
    const length = file.readUInt32LE(at + 4);
    end = at + 8 + length + (length & 1);
    if (/^(ALPH|VP8 |VP8L)$/.test(file.toString("latin1", at, at + 4))) chunks.push(file.subarray(at, end));
  }
  return chunks;
}

/** A patch in WebP's lossy format, by the canvas's encoder. The patch may be reused as soon as this returns. */
export async function blockPicture({ x, y, pixels, blends }: Patch, quality: number): Promise<Picture> {
  const { width, height } = pixels;
  const rgba = toRgba(pixels);
  // The thread that only joins parts is spared loading the canvas.
  const { skia } = await import("../../raster/canvas.js");
  const canvas = skia.createCanvas(width, height);
  canvas.getContext("2d").putImageData(new skia.ImageData(rgba, width, height), 0, 0);
  return { x, y, width, height, blends, chunks: Buffer.concat(pictureChunks(await canvas.encode("webp", quality))) };
}

/** One frame of an animation. */
export function frameChunk({ x, y, width, height, blends, chunks }: Picture, milliseconds: number): Buffer {
  const place = fields([x / 2, 3], [y / 2, 3], [width - 1, 3], [height - 1, 3], [milliseconds, 3], [blends ? 0 : 2, 1]);
  return riffChunk("ANMF", place, chunks);
}
