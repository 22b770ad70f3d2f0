import { rgb, toLevel } from "./color.js";

/** Convolves pixels `from` up to `to` of row `y`. Pixels are 0xRRGGBB, and those at an edge repeat beyond it. */
type RunConvolver = (source: Int32Array, target: Int32Array, y: number, from: number, to: number) => void;

/** Weights as rows from top to bottom, with an odd number of rows and of columns. */
export type Kernel = readonly (readonly number[])[];

/** A kernel made ready for bitmaps of one size. */
export interface Convolver {
  /** Pixels from the kernel's centre to its edge. */
  reachX: number;
  reachY: number;
  run: RunConvolver;
}

/** The largest centre weight with which a channel's weighted sum still fits in 16 bits. */
const MAX_PACKED_CENTRE = 249;

export function createConvolver(kernel: Kernel, divisor: number | undefined, width: number, height: number): Convolver {
  const columns = kernel[0]?.length;
  if (kernel.length % 2 !== 1 || columns % 2 !== 1 || kernel.some((row) => row.length !== columns)) {
    throw new RangeError("a kernel needs an odd number of rows, all of the same odd length");
  }
  const weights = Float64Array.from(kernel.flat());
  const total = divisor ?? (weights.reduce((sum, weight) => sum + weight) || 1);
  if (!weights.every(Number.isFinite) || !Number.isFinite(total) || total === 0) {
    throw new RangeError("a kernel needs finite weights, and a finite divisor other than 0");
  }
  const [reachX, reachY, centre] = [columns >> 1, kernel.length >> 1, weights[4]];
  const isRingOfOnes = reachX === 1 && reachY === 1 && weights.every((weight, i) => i === 4 || weight === 1);
  const run =
    isRingOfOnes && Number.isInteger(centre) && centre >= 0 && centre <= MAX_PACKED_CENTRE
      ? ringConvolver(centre, total, width, height)
      : generalConvolver(weights, total, reachX, reachY, width, height);
  return { reachX, reachY, run };
}

/** Ones about a centre: three column sums that slide along the row, with red and blue sharing one integer. */
function ringConvolver(centre: number, divisor: number, width: number, height: number): RunConvolver {
  const quotients = new Uint8Array(255 * (8 + centre) + 1).map((_, sum) => toLevel(sum / divisor));
  const extra = centre - 1;
  return (source, target, y, from, to) => {
    const row = y * width;
    const above = y > 0 ? row - width : row;
    const below = y < height - 1 ? row + width : row;
    const last = width - 1;
    const before = from > 0 ? from - 1 : 0;
    // A plain sum of pixels is the sum of their red-blue parts plus that of their greens, so green needs no mask.
    let leftAll = source[above + before] + source[row + before] + source[below + before];
    let leftRedBlue =
      (source[above + before] & 0xff00ff) + (source[row + before] & 0xff00ff) + (source[below + before] & 0xff00ff);
    let pixel = source[row + from];
    let middleAll = source[above + from] + pixel + source[below + from];
    let middleRedBlue = (source[above + from] & 0xff00ff) + (pixel & 0xff00ff) + (source[below + from] & 0xff00ff);
    for (let x = from; x < to; x++) {
      const next = x < last ? x + 1 : last;
      const top = source[(above + next) | 0];
      const nextPixel = source[(row + next) | 0];
      const bottom = source[(below + next) | 0];
      const rightAll = (top + nextPixel + bottom) | 0;
      const rightRedBlue = ((top & 0xff00ff) + (nextPixel & 0xff00ff) + (bottom & 0xff00ff)) | 0;
      const redBlue = (leftRedBlue + middleRedBlue + rightRedBlue + Math.imul(pixel & 0xff00ff, extra)) | 0;
      const green = (leftAll + middleAll + rightAll + Math.imul(pixel, extra) - redBlue) >>> 8;
      target[(row + x) | 0] = (quotients[redBlue >>> 16] << 16) | (quotients[green] << 8) | quotients[redBlue & 0xffff];
      leftAll = middleAll;
      leftRedBlue = middleRedBlue;
      middleAll = rightAll;
      middleRedBlue = rightRedBlue;
      pixel = nextPixel;
    }
  };
}

function generalConvolver(
  weights: Float64Array,
  divisor: number,
  reachX: number,
  reachY: number,
  width: number,
  height: number,
): RunConvolver {
  return (source, target, y, from, to) => {
    for (let x = from; x < to; x++) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let dy = -reachY, tap = 0; dy <= reachY; dy++) {
        const row = Math.max(0, Math.min(height - 1, y + dy)) * width;
        for (let dx = -reachX; dx <= reachX; dx++, tap++) {
          const pixel = source[row + Math.max(0, Math.min(width - 1, x + dx))];
          red += (pixel >> 16) * weights[tap];
          green += ((pixel >> 8) & 255) * weights[tap];
          blue += (pixel & 255) * weights[tap];
        }
      }
      target[y * width + x] = rgb(red / divisor, green / divisor, blue / divisor);
    }
  };
}
