/** Refuses a size, count or time that is not a number above 0, and names it. */
export function checkPositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) throw new RangeError(`${name} must be a number above 0, not ${value}`);
}

/** Refuses a count that is not a whole number from 1 to `most`, and names it. */
export function checkCount(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new RangeError(`${name} must be a whole number from 1 to ${most}, not ${value}`);
}

/** Refuses the first of these values that is not a finite number, and names it. */
export function checkFinite(owner: string, values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) {
    if (!Number.isFinite(value)) throw new RangeError(`${owner}: ${name} must be a finite number, not ${value}`);
  }
}
