const MODULUS = 65_521;

/** The two sums of an Adler-32 (RFC 1950) over `length` bytes, starting from 0. Node offers it only for a whole stream. */
export interface Adler {
  length: number;
  /** Of the bytes. */
  low: number;
  /** Of each byte times the number of bytes from it to the end. */
  high: number;
}

/** Makes `sum` cover `length` more bytes, whose own sums are `low` and `high`. */
export function extendAdler(sum: Adler, length: number, low: number, high: number): void {
  sum.high = ((sum.high + high + length * sum.low) % MODULUS) | 0;
  sum.low = (sum.low + low) % MODULUS;
  sum.length += length;
}

export function joinAdler(pieces: readonly Adler[]): Adler {
  const sum = { length: 0, low: 0, high: 0 };
  for (const { length, low, high } of pieces) extendAdler(sum, length, low, high);
  return sum;
}

export const ZLIB_HEADER = Uint8Array.of(0x78, 0x5e);

/** What ends a zlib stream of pieces that were deflated apart: an empty last block, and the checksum of them all. */
export function zlibTrailer(pieces: readonly Adler[]): Buffer {
  const { low, high } = joinAdler([{ length: 0, low: 1, high: 0 }, ...pieces]);
  return Buffer.from([0x03, 0x00, high >> 8, high, low >> 8, low]);
}
