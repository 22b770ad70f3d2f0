import { skia } from "../../raster/canvas.js";
import { type Toolchain, thisToolchain } from "../../render/recipe/stamp.js";
import { hashBytes } from "./image.js";

/** What decides the last level of a pixel. */
export interface PixelToolchain extends Toolchain {
  /** A hash of how this CPU rounds: see `drawProbe`. */
  rounding: string;
}

const SIDE = 128;
const STRIPES = 512;

/**
 * The canvas picks its code by what the CPU offers, so two x64 machines can round differently: gradients differ
 * without AVX2, and some blend modes use a reciprocal that each maker approximates in its own way. Node cannot name a
 * CPU's features, so this draws a picture that magnifies both.
 */
function drawProbe(): string {
  const canvas = skia.createCanvas(SIDE, 2 * SIDE);
  const ctx = canvas.getContext("2d");
  const fill = (gradient: ReturnType<typeof ctx.createLinearGradient>, stripes: number, top: number) => {
    for (let i = 0; i <= stripes; i++) gradient.addColorStop(i / stripes, i % 2 ? "#fff" : "#000");
    ctx.fillStyle = gradient;
    ctx.fillRect(0, top, SIDE, SIDE);
  };
  fill(ctx.createRadialGradient(31.3, SIDE + 22.7, 3, 61.3, SIDE + 52.7, 97.1), STRIPES, SIDE);
  fill(ctx.createLinearGradient(0, 0, SIDE, 0), 1, 0);
  ctx.globalCompositeOperation = "color-dodge";
  fill(ctx.createLinearGradient(0, 0, 0, SIDE), 1, 0);
  return hashBytes(canvas.data());
}

let rounding: string | undefined;

export function thisPixelToolchain(): PixelToolchain {
  rounding ??= drawProbe();
  return { ...thisToolchain(), rounding };
}

/** Whether a frame drawn here has the very pixels that `other` gave it. */
export function drawsAlike(other: PixelToolchain): boolean {
  const here = thisPixelToolchain();
  return other.platform === here.platform && other.canvas === here.canvas && other.rounding === here.rounding;
}
