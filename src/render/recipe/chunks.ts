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
const SHORTEST = 50;
/** The same in an MP4 that is cut more than once. x264 is so quick that these weigh more, and it has threads of its own. */
const SHORTEST_MP4 = 100;
/** A seam costs a seamless format only one more drawn frame. */
const SHORTEST_SEAMLESS = 12;

function shortestChunk({ version, frames, encoding: { format } }: Recipe): number {
  if (FORMATS[format].seamless) return SHORTEST_SEAMLESS;
  // Stored parts of version 1 are all cut alike.
  if (version === 1) return SHORTEST;
  if (format === "gif" || format === "webp") return SHORTEST_BETWEEN_SEAMS;
  return format === "mp4" && frames >= 2 * SHORTEST_MP4 ? SHORTEST_MP4 : SHORTEST;
}

/** Whether outputs of the same frames can be drawn together. A video starts afresh at each cut, so it takes only its own. */
export function cutAlike(...recipes: Recipe[]): boolean {
  const { length } = planChunks(...recipes);
  return recipes.every((recipe) => !FORMATS[recipe.encoding.format].ffmpeg || planChunks(recipe).length === length);
}

/**
 * Cuts an output into chunks. They depend on the recipe alone, so the bytes do not depend on who renders them.
 * Outputs that are drawn together, and `cutAlike`, get the longest chunks that any needs, which changes the bytes of none.
 */
export function planChunks(...recipes: Recipe[]): Chunk[] {
  const { frames } = recipes[0];
  if (isWholeFile(recipes[0])) return [{ index: 0, first: 0, count: frames }];
  return cutFrames(frames, Math.max(...recipes.map(shortestChunk))).map((run, index) => ({ index, ...run }));
}
