// Noisy pixels would mispredict branches, so hot loops work with masks: -1 for yes and 0 for no.

export const isBelow = (a: number, b: number): number => (a - b) >> 31;
export const isZero = (value: number): number => (Math.clz32(value) << 26) >> 31;

/** The four byte-wise differences of two pixels at once. */
export const subtractBytes = (a: number, b: number): number =>
  ((a | 0x80808080) - (b & 0x7f7f7f7f)) ^ ((a ^ ~b) & 0x80808080);
