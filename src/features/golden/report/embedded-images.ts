import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { skia } from "../../../raster/canvas.js";
import { decodeImage } from "../../../raster/images/decode.js";
import type { Cluster } from "./clusters.js";
import type { FrameResult } from "./evidence.js";

/** Bytes of images in one report, which a browser then opens without a wait. */
const IMAGE_BUDGET = 6 * 2 ** 20;
/** Pixels of the frame that a close-up shows. */
const CLOSE_UP = { width: 32, height: 24 };
/** Pixels on the longer side of a reduced picture. */
const [LARGEST_PREVIEW, SMALLEST_PREVIEW] = [640, 40];

type Kind = keyof NonNullable<FrameResult["images"]>;

export interface EmbeddedImage {
  kind: Kind;
  /** Of the file, also where `url` is a reduced copy. */
  width: number;
  height: number;
  url: string;
  /** Only for a reduced copy: the file, which lies beside the report. */
  fullUrl?: string;
}

export interface EmbeddedFrame {
  images: EmbeddedImage[];
  /** The exact pixels around each cluster's largest difference. */
  closeUps: { cluster: Cluster; images: Pick<EmbeddedImage, "kind" | "url">[] }[];
}

type Decoded = ReturnType<typeof decodeImage>["image"];

const dataUrl = (type: string, bytes: Buffer) => `data:image/${type};base64,${bytes.toString("base64")}`;

function reduced(image: Decoded, bytes: number): string {
  const longer = Math.max(image.width, image.height);
  for (let side = Math.min(longer, LARGEST_PREVIEW); ; side /= 2) {
    const [width, height] = [image.width, image.height].map((length) => Math.ceil((length * side) / longer));
    const canvas = skia.createCanvas(width, height);
    const ctx = canvas.getContext("2d");
    ctx.imageSmoothingQuality = "high";
    ctx.drawImage(image, 0, 0, width, height);
    const file = canvas.encodeSync("webp", 75);
    if (file.length <= bytes || side <= SMALLEST_PREVIEW) return dataUrl("webp", file);
  }
}

function closeUp(image: Decoded, { peak }: Cluster): string {
  const [width, height] = [Math.min(CLOSE_UP.width, image.width), Math.min(CLOSE_UP.height, image.height)];
  const start = (centre: number, length: number, side: number) =>
    Math.max(0, Math.min(centre - (length >> 1), side - length));
  const canvas = skia.createCanvas(width, height);
  canvas.getContext("2d").drawImage(image, -start(peak.x, width, image.width), -start(peak.y, height, image.height));
  return dataUrl("png", canvas.encodeSync("png"));
}

function embedFrame({ images = { actual: "" }, clusters = [] }: FrameResult, share: number): EmbeddedFrame {
  const files = (["expected", "actual", "diff"] as const).flatMap((kind) => {
    const path = images[kind];
    const png = path && readFileSync(path);
    return png ? [{ kind, path, png, image: decodeImage(png).image }] : [];
  });
  const fits = files.reduce((sum, { png }) => sum + png.length, 0) <= share;
  return {
    images: files.map(({ kind, path, png, image }) => ({
      kind,
      width: image.width,
      height: image.height,
      url: fits ? dataUrl("png", png) : reduced(image, share / files.length),
      fullUrl: fits ? undefined : `./${encodeURIComponent(basename(path))}`,
    })),
    closeUps: clusters.map((cluster) => ({
      cluster,
      images: files.map(({ kind, image }) => ({ kind, url: closeUp(image, cluster) })),
    })),
  };
}

const bytesOf = ({ images }: FrameResult) =>
  Object.values(images ?? {}).reduce((sum, path) => sum + statSync(path).size, 0);

/** Pictures for every frame. Small ones are exact, and those that are too large for their share are reduced. */
export function embedImages(failures: FrameResult[]): Map<FrameResult, EmbeddedFrame> {
  const smallestFirst = failures
    .map((result) => ({ result, bytes: bytesOf(result) }))
    .sort((a, b) => a.bytes - b.bytes);
  let left = IMAGE_BUDGET;
  return new Map(
    smallestFirst.map(({ result, bytes }, index) => {
      const share = left / (failures.length - index);
      left -= Math.min(share, bytes);
      return [result, embedFrame(result, share)];
    }),
  );
}
