// Scaling along one axis: where each output pixel reads its source, and the loops that stretch a row into the frame.
import { addPixels, over } from "../../base/blend.js";

/** A position in the source, in 256ths of a pixel from the centre of its first pixel. */
export function sourcePosition(position: number, count: number, smooth: boolean): number {
  const fine = smooth ? Math.round(256 * position - 128) : 256 * Math.floor(position);
  return Math.max(0, Math.min(256 * (count - 1), fine));
}

/** The source position of each output pixel along an axis, from the pixel `start`. */
export interface Axis {
  start: number;
  positions: Int32Array;
}

/** Lays `count` source pixels over `length` output pixels (negative to mirror) from `origin`, within `min` to `max`. */
export function layAxis(
  origin: number,
  length: number,
  count: number,
  min: number,
  max: number,
  smooth: boolean,
): Axis {
  const start = Math.max(min, Math.round(Math.min(origin, origin + length)));
  const end = Math.min(max, Math.round(Math.max(origin, origin + length)));
  const positions = new Int32Array(end > start ? end - start : 0);
  for (let i = 0; i < positions.length; i++) {
    positions[i] = sourcePosition(((start + i + 0.5 - origin) * count) / length, count, smooth);
  }
  return { start: start | 0, positions };
}

/** Numbers to a ramp: its first output column, its source position there, and that position's change a column. */
export const RAMP = 3;
/** The longest ramp. Its slope is a whole number, so this bounds the error at its end. */
const MAX_RAMP_COLUMNS = 8;

/**
 * Cuts an axis into ramps: runs of output pixels that lie evenly between the same two source pixels, so that each
 * costs two additions where interpolating it would cost four multiplications. One more number gives the last's end.
 */
export function toRamps({ start, positions }: Axis): Int32Array {
  const ramps: number[] = [];
  for (let first = 0, end = 1; first < positions.length; first = end++) {
    const limit = Math.min(positions.length, first + MAX_RAMP_COLUMNS);
    while (
      end < limit &&
      positions[end] >> 8 === positions[first] >> 8 &&
      Math.abs(positions[end] - positions[end - 1] - (positions[first + 1] - positions[first])) <= 1
    ) {
      end++;
    }
    ramps.push(start + first, positions[first], (positions[end - 1] - positions[first]) / Math.max(1, end - 1 - first));
  }
  ramps.push(start + positions.length);
  return new Int32Array(ramps);
}

/** Draws the ramps from `from` up to `to` of `line` on the frame's row that starts at `row`. */
export function stretchLine(
  line: Int32Array,
  ramps: Int32Array,
  from: number,
  to: number,
  frame: Int32Array,
  row: number,
  additive: boolean,
): void {
  let at = (row + ramps[from]) | 0;
  for (let ramp = from; ramp < to; ramp += RAMP) {
    const position = ramps[ramp + 1];
    const slope = ramps[ramp + 2];
    const end = (row + ramps[ramp + 3]) | 0;
    const near = line[position >> 8];
    const far = line[(position >> 8) + 1];
    // Two channels to an integer, each with eight bits of fraction.
    const redBlueGap = ((far & 0xff00ff) - (near & 0xff00ff)) | 0;
    const greenAlphaGap = (((far >>> 8) & 0xff00ff) - ((near >>> 8) & 0xff00ff)) | 0;
    const redBlueStep = Math.imul(redBlueGap, slope);
    const greenAlphaStep = Math.imul(greenAlphaGap, slope);
    let redBlue = (((near & 0xff00ff) << 8) + Math.imul(redBlueGap, position & 255) + 0x800080) | 0;
    let greenAlpha = ((near & 0xff00ff00) + Math.imul(greenAlphaGap, position & 255) + 0x800080) | 0;
    if (additive && ((near | far) & 0x808080) === 0) {
      // Dim light on a dark, opaque ground cannot overflow, and is most of any glow.
      for (; at < end; at++, redBlue = (redBlue + redBlueStep) | 0, greenAlpha = (greenAlpha + greenAlphaStep) | 0) {
        const below = frame[at];
        if ((below & 0xff808080) !== 0xff << 24) break;
        frame[at] = below + (((redBlue >>> 8) & 0xff00ff) | (greenAlpha & 0xff00));
      }
    } else if (!additive && (near & far) >> 24 === -1) {
      for (; at < end; at++, redBlue = (redBlue + redBlueStep) | 0, greenAlpha = (greenAlpha + greenAlphaStep) | 0) {
        frame[at] = ((redBlue >>> 8) & 0xff00ff) | (greenAlpha & 0xff00ff00);
      }
    }
    for (; at < end; at++, redBlue = (redBlue + redBlueStep) | 0, greenAlpha = (greenAlpha + greenAlphaStep) | 0) {
      const pixel = ((redBlue >>> 8) & 0xff00ff) | (greenAlpha & 0xff00ff00);
      frame[at] = additive ? addPixels(frame[at], pixel) : over(pixel, frame[at]);
    }
  }
}
