import { FORMATS } from "../../encode/formats.js";
import { isWholeFile, type Recipe } from "./recipe.js";

/** A run of frames that one worker draws and encodes. */
export interface Chunk {
  index: number;
  /** Counted from the recipe's first frame. */
  first: number;
  count: number;
}

/** Most frames in a chunk: x264's usual distance between key frames, and the most work that a crash can lose. */
const LONGEST = 250;
/** Fewest frames in a chunk that has a neighbour. Each pays for a key frame or a palette, and a process. */
export const SHORTEST = 50;
/** A seam costs a seamless format only one more drawn frame. */
const SHORTEST_SEAMLESS = 12;

/**
 * Cuts an output into chunks. They depend on the recipe alone, so the bytes do not depend on who renders them.
 * Outputs of the same frames can be drawn together, since all that are not seamless are cut in the same places.
 */
export function planChunks(...recipes: Recipe[]): Chunk[] {
  const { frames } = recipes[0];
  if (isWholeFile(recipes[0])) return [{ index: 0, first: 0, count: frames }];
  const shortest = recipes.every(({ encoding }) => FORMATS[encoding.format].seamless) ? SHORTEST_SEAMLESS : SHORTEST;
  // A power of two divides evenly among the usual numbers of cores.
  let count = 1;
  while (count < 16 && frames >= 2 * count * shortest) count *= 2;
  count = Math.max(count, Math.ceil(frames / LONGEST));
  const edge = (index: number) => Math.floor((index * frames) / count);
  return Array.from({ length: count }, (_, index) => ({
    index,
    first: edge(index),
    count: edge(index + 1) - edge(index),
  }));
}
