import { createHash } from "node:crypto";
import { LIMITS } from "../../base/limits.js";
import { requirePackage } from "../../base/package.js";
import { PNG_SIGNATURE, pngHead } from "../../encode/png/chunks.js";

/** Pixels as the bytes red, green, blue, alpha, not premultiplied. */
export interface Image {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

const pngjs = (): typeof import("pngjs") => requirePackage("pngjs");

/** Bytes of a PNG's signature and header chunk. */
const HEAD_BYTES = 33;
const [ADAPTIVE_FILTER, NO_FILTER] = [-1, 0];

/** Sixteen hex digits for some bytes. */
export const hashBytes = (...pieces: (string | Image["data"])[]): string =>
  pieces
    .reduce((hash, piece) => hash.update(piece), createHash("sha256"))
    .digest("hex")
    .slice(0, 16);

export const hashImage = ({ width, height, data }: Image): string => hashBytes(`${width}x${height}\n`, data);

function hasAlpha({ data }: Image): boolean {
  for (let i = 3; i < data.length; i += 4) if (data[i] < 255) return true;
  return false;
}

function encode(image: Image, stamp: string | undefined, deflateLevel: number, filters: number[]): Buffer {
  const alpha = hasAlpha(image);
  const options = { colorType: alpha ? 6 : 2, deflateLevel, deflateStrategy: 0 } as const;
  const [smallest] = filters
    .map((filterType) => pngjs().PNG.sync.write(image as never, { ...options, filterType }))
    .sort((a, b) => a.length - b.length);
  return Buffer.concat([...pngHead(image.width, image.height, alpha, stamp), smallest.subarray(HEAD_BYTES)]);
}

/** A PNG that is small, since it will be committed. Gradients gain from row filters; flat colours do better without. */
export const encodeSmallPng = (image: Image, stamp?: string): Buffer =>
  encode(image, stamp, 9, [ADAPTIVE_FILTER, NO_FILTER]);

/** A PNG that is quick to make. */
export const encodeQuickPng = (image: Image, stamp?: string): Buffer => encode(image, stamp, 4, [1]);

/** Decodes a PNG of any colour type, or throws the reason why it cannot. Clear pixels come out black, as we draw them. */
export function decodePng(file: Buffer): Image {
  if (file.length < HEAD_BYTES || !file.subarray(0, 8).equals(PNG_SIGNATURE)) {
    const isPointer = file.toString("latin1", 0, 32).startsWith("version https://git-lfs");
    throw new Error(isPointer ? "it is a Git LFS pointer, so fetch the files with git lfs pull" : "it is not a PNG");
  }
  if (Math.max(file.readUInt32BE(16), file.readUInt32BE(20)) > LIMITS.side) throw new Error("its header is damaged");
  let image: Image;
  try {
    image = pngjs().PNG.sync.read(file);
  } catch (cause) {
    throw new Error("it is cut short or corrupt", { cause });
  }
  const { width, height, data } = image;
  for (let i = 3; i < data.length; i += 4) if (!data[i]) data.fill(0, i - 3, i);
  return { width, height, data };
}
