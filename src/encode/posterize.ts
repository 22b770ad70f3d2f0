import { createPixels } from "../raster/pixels.js";
import type { Pixels } from "../sim/scene.js";
import type { EncoderSettings } from "./format.js";

/** The levels that a channel keeps at each step of `squeeze`. Fewer than the last would show as coarse bands. */
const LEVELS = [256, 128, 86, 52, 32];

/** How lossless formats give up colours for size. Returns a function whose result is valid until its next call. */
export function posterizer({ width, height, encoding }: EncoderSettings): (pixels: Pixels) => Pixels {
  if (!encoding.squeeze) return (pixels) => pixels;
  const step = 255 / (LEVELS[Math.min(Math.ceil(encoding.squeeze), LEVELS.length - 1)] - 1);
  const nearest = Uint8Array.from({ length: 256 }, (_, level) => Math.round(Math.round(level / step) * step));
  const result = createPixels(width, height);
  const bytes = new Uint8Array(result.data.buffer);
  return ({ data }) => {
    result.data.set(data);
    // Alpha is rounded too, so that no premultiplied colour comes to exceed it.
    for (let i = 0; i < bytes.length; i++) bytes[i] = nearest[bytes[i]];
    return result;
  };
}
