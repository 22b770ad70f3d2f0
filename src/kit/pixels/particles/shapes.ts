import { mixPixels } from "../../../base/blend.js";
import type { Picture } from "../../../sim/scene.js";

/** What a particle looks like, at any size. Lengths are output pixels. */
export interface Shape {
  /** Width and height at a size of 1. */
  readonly width: number;
  readonly height: number;
  /**
   * The value of the output pixel whose centre is (dx, dy) from the centre of a particle of this size: coverage
   * from 0 to 256, or for a sprite a premultiplied pixel.
   */
  shade(dx: number, dy: number, size: number): number;
}

/** The share of a pixel that a dot too small to resolve covers: its area, spread over the four pixels about it. */
function speck(dx: number, dy: number, area: number): number {
  return area * Math.max(0, 1 - Math.abs(dx)) * Math.max(0, 1 - Math.abs(dy));
}

const SLICES = 16;

/** The share of a pixel that a small disc covers, summed by slices. A guess from distance would make it twinkle. */
function overlap(dx: number, dy: number, radius: number): number {
  let covered = 0;
  for (let slice = 0.5; slice < SLICES; slice++) {
    const y = dy - 0.5 + slice / SLICES;
    const halfChord = Math.sqrt(Math.max(0, radius * radius - y * y));
    covered += Math.max(0, Math.min(halfChord, dx + 0.5) - Math.max(-halfChord, dx - 0.5));
  }
  return covered / SLICES;
}

const toCoverage = (share: number) => (share >= 1 ? 256 : share > 0 ? (share * 256 + 0.5) | 0 : 0);

/** A disc whose size is its radius. */
export const DISC: Shape = {
  width: 2,
  height: 2,
  shade(dx, dy, radius) {
    if (radius < 0.5) return toCoverage(speck(dx, dy, Math.PI * radius * radius));
    if (radius < 2) return toCoverage(overlap(dx, dy, radius));
    // A linear edge one pixel wide adds π / 12 to the area, which the smaller radius takes back.
    return toCoverage(Math.sqrt(radius * radius - 1 / 12) + 0.5 - Math.sqrt(dx * dx + dy * dy));
  },
};

/** A soft light that falls from full strength at its centre to nothing at its radius. */
export const GLOW: Shape = {
  width: 2,
  height: 2,
  shade(dx, dy, radius) {
    if (radius < 1.25) return toCoverage(speck(dx, dy, (Math.PI / 5) * radius * radius));
    const inside = Math.max(0, 1 - (dx * dx + dy * dy) / (radius * radius));
    // The faintest rim would be a quarter of the pixels to draw, for a hundredth of the light.
    return toCoverage(1.01 * inside * inside * inside * inside - 0.01);
  },
};

const sprites = new WeakMap<Picture, Shape>();

/** A picture about its centre, whose size is output pixels to its unit. */
export function spriteShape(picture: Picture): Shape {
  let shape = sprites.get(picture);
  if (!shape) {
    shape = createSpriteShape(picture);
    sprites.set(picture, shape);
  }
  return shape;
}

/** The most samples along a side of an output pixel, when a sprite is drawn smaller than its bitmap. */
const MAX_SAMPLES = 16;

function createSpriteShape(picture: Picture): Shape {
  const { width, height, data } = picture.pixels;
  const [densityX, densityY] = [width / picture.width, height / picture.height];
  const pixelAt = (x: number, y: number) => (x >= 0 && y >= 0 && x < width && y < height ? data[y * width + x] : 0);
  const sample = (dx: number, dy: number) => {
    const x = Math.round(256 * (dx * densityX + (width - 1) / 2));
    const y = Math.round(256 * (dy * densityY + (height - 1) / 2));
    const upper = mixPixels(pixelAt(x >> 8, y >> 8), pixelAt((x >> 8) + 1, y >> 8), x & 255);
    const lower = mixPixels(pixelAt(x >> 8, (y >> 8) + 1), pixelAt((x >> 8) + 1, (y >> 8) + 1), x & 255);
    return mixPixels(upper, lower, y & 255);
  };
  const shade = (dx: number, dy: number, size: number) => {
    const samples = Math.min(MAX_SAMPLES, Math.round(Math.max(densityX, densityY) / size));
    if (samples <= 1) return sample(dx / size, dy / size);
    let redBlue = 0;
    let greenAlpha = 0;
    for (let row = 0.5; row < samples; row++) {
      for (let column = 0.5; column < samples; column++) {
        const pixel = sample((dx + column / samples - 0.5) / size, (dy + row / samples - 0.5) / size);
        redBlue += pixel & 0xff00ff;
        greenAlpha += (pixel >>> 8) & 0xff00ff;
      }
    }
    const mean = (sum: number) => Math.round((sum & 0xffff) / (samples * samples));
    return mean(redBlue) | (mean(greenAlpha) << 8) | (mean(redBlue >>> 16) << 16) | (mean(greenAlpha >>> 16) << 24);
  };
  // Interpolation spreads the edge by half of one of the bitmap's pixels on each side.
  return { width: picture.width + 1 / densityX, height: picture.height + 1 / densityY, shade };
}
