// Comparing two pixels at once as a double is the quickest way that JavaScript has to find what changed in a row.

/** The pixels that `isStill` compares. */
export const GROUP = 8;

export const pairsOf = ({ buffer, byteOffset, length }: Int32Array): Float64Array =>
  new Float64Array(buffer, byteOffset, length >> 1);

/**
 * Whether a group of pixels, each opaque or 0, is as it was; `at` counts pairs. Pairs with a bright blue or white read
 * as NaN, and so always count as changed, which only costs time.
 */
export const isStill = (now: Float64Array, before: Float64Array, at: number): boolean =>
  now[at] === before[at] &&
  now[at + 1] === before[at + 1] &&
  now[at + 2] === before[at + 2] &&
  now[at + 3] === before[at + 3];
