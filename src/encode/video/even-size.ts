/** A side as a format with halved colour stores it, padded by a pixel if need be. */
export const evenSide = (side: number): number => side + (side & 1);
