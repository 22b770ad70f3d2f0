import { FORMATS } from "../../encode/formats.js";
import { cutFrames, SHORTEST_BETWEEN_SEAMS } from "../../encode/seams.js";
import { isWholeFile, type Recipe } from "./recipe.js";

/** A run of frames that one worker draws and encodes. */
export interface Chunk {
  index: number;
  /** Counted from the recipe's first frame. */
  first: number;
  count: number;
}

/** Fewest frames in a chunk that has a neighbour. Each chunk of a video pays for a key frame and a process. */
export const SHORTEST = 50;
/** A seam costs a seamless format only one more drawn frame. */
const SHORTEST_SEAMLESS = 12;

function shortestChunk({ version, encoding: { format } }: Recipe): number {
  if (FORMATS[format].seamless) return SHORTEST_SEAMLESS;
  // Stored parts of version 1 are cut as a video's are.
  return version > 1 && (format === "gif" || format === "webp") ? SHORTEST_BETWEEN_SEAMS : SHORTEST;
}

/**
 * Cuts an output into chunks. They depend on the recipe alone, so the bytes do not depend on who renders them.
 * Outputs that are drawn together get the longest chunks that any needs, which changes the bytes of none.
 */
export function planChunks(...recipes: Recipe[]): Chunk[] {
  const { frames } = recipes[0];
  if (isWholeFile(recipes[0])) return [{ index: 0, first: 0, count: frames }];
  return cutFrames(frames, Math.max(...recipes.map(shortestChunk))).map((run, index) => ({ index, ...run }));
}
