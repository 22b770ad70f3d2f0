import { UsageError } from "../../base/errors.js";
import type { EncoderSettings } from "../format.js";

/** Pixels a side: the largest texture that browsers and graphics cards commonly load. */
const LARGEST_SHEET = 16_384;

export interface SpriteLayout {
  columns: number;
  rows: number;
}

/** The grid of a sprite sheet, as near to square as the frames allow. It refuses frames that no sheet can hold. */
export function spriteLayout({
  width,
  height,
  frames,
}: Pick<EncoderSettings, "width" | "height" | "frames">): SpriteLayout {
  const [mostColumns, mostRows] = [Math.floor(LARGEST_SHEET / width), Math.floor(LARGEST_SHEET / height)];
  if (frames > mostColumns * mostRows) {
    throw new UsageError(
      `A sprite sheet is at most ${LARGEST_SHEET} pixels a side, which holds ${mostColumns * mostRows} frames of ` +
        `${width}x${height}, not ${frames}. Ask for fewer frames or a smaller size.`,
    );
  }
  const square = Math.max(1, Math.round(Math.sqrt((frames * width) / height)));
  const rows = Math.min(frames, mostRows, Math.max(square, Math.ceil(frames / mostColumns)));
  const columns = Math.ceil(frames / rows);
  return { columns, rows: Math.ceil(frames / columns) };
}
