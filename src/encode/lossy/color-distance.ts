/** Squared distance between two pixels' colours. */
export function colorDistance(a: number, b: number): number {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = ((a >> 16) & 255) - ((b >> 16) & 255);
  return (Math.imul(red, red) + Math.imul(green, green) + Math.imul(blue, blue)) | 0;
}

/** The index of the palette colour nearest to `color`, other than `except`. */
export function nearest(palette: readonly number[], color: number, except = -1): number {
  let best = 0;
  let least = Infinity;
  for (let index = 0; index < palette.length; index++) {
    const distance = colorDistance(palette[index], color);
    if (distance >= least || index === except) continue;
    best = index;
    least = distance;
  }
  return best;
}
