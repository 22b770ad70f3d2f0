import { type Context2D, clamp, lerp, type PrepareContext, type Random, smoothstep } from "motionsim";
import { channels } from "../shared/color.js";

/** A heap of cloud: the middle of its flat base, and its size. */
export interface Cloud {
  x: number;
  y: number;
  width: number;
  height: number;
  /** From 0 for a firm outline to 1 for a wisp. */
  softness: number;
}

const [LIT, SHADED] = ["#fffaf0", "#8fa3d2"].map(channels);
const LATTICE = 64;

/** Value noise from 0 to 1, in five octaves. Its largest features are one unit across. */
function createNoise(random: Random): (x: number, y: number) => number {
  const values = Float32Array.from({ length: LATTICE * LATTICE }, random);
  const at = (column: number, row: number) => values[(row & (LATTICE - 1)) * LATTICE + (column & (LATTICE - 1))];
  const { floor } = Math;
  return (x, y) => {
    let sum = 0;
    for (let weight = 0.52; weight > 0.03; weight /= 2) {
      const column = floor(x);
      const row = floor(y);
      const across = smoothstep(0, 1, x - column);
      const top = lerp(at(column, row), at(column + 1, row), across);
      const bottom = lerp(at(column, row + 1), at(column + 1, row + 1), across);
      sum += weight * lerp(top, bottom, smoothstep(0, 1, y - row));
      // Each octave is turned against the last, which hides the lattice.
      const turned = 1.6 * x - 1.2 * y + 7;
      y = 1.2 * x + 1.6 * y + 3;
      x = turned;
    }
    return sum;
  };
}

/** Draws cumulus clouds, lit from the upper left: each point is as bright as the cloud towards the sun is thin. */
export function drawClouds(ctx: Context2D, clouds: readonly Cloud[], { paint, random }: PrepareContext<unknown>): void {
  const noise = createNoise(random);
  for (const cloud of clouds) {
    const [width, height] = [cloud.width, Math.round(1.4 * cloud.height)];
    const [left, top, grain] = [cloud.x - width / 2, cloud.y - cloud.height, 0.3 * cloud.height];
    const density = new Float32Array(width * height);
    const image = new ImageData(width, height);
    for (let row = 0, index = 0; row < height; row++) {
      const rise = 1 - row / cloud.height;
      const fromBase = rise > 0 ? rise : rise / 0.4;
      const edge = lerp(0.4, lerp(0.11, 0.6, cloud.softness), smoothstep(-0.1, 0.3, rise));
      for (let column = 0; column < width; column++, index++) {
        const fromMiddle = (2 * column) / width - 1;
        const heap = 1 - Math.sqrt(fromMiddle * fromMiddle + fromBase * fromBase);
        if (heap <= 0) continue;
        const thickness = heap - 0.85 * noise((left + column) / grain / 1.3, (top + row) / grain);
        if (thickness <= 0) continue;
        density[index] = thickness;
        let shadow = 0;
        for (let reach = 2; reach <= row && reach <= column && reach < grain; reach *= 2) {
          shadow += (density[index - reach * (width + 1)] - thickness) / Math.sqrt(reach);
        }
        const shade = clamp(0.58 - 0.62 * rise + 2.1 * shadow + 0.15 * fromMiddle, 0, 1);
        for (let channel = 0; channel < 3; channel++)
          image.data[4 * index + channel] = lerp(LIT[channel], SHADED[channel], shade);
        image.data[4 * index + 3] = 255 * smoothstep(0, edge, thickness);
      }
    }
    ctx.drawImage(
      paint(width, height, (layer) => layer.putImageData(image, 0, 0)),
      left,
      top,
    );
  }
}
