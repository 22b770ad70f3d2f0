import { type Random, TAU } from "motionsim";

export const [WIDTH, HEIGHT] = [1280, 720];

/** The field is sampled on a grid of square cells this wide, so that a particle needs no trigonometry. */
export const CELL = 8;
export const [COLUMNS, ROWS] = [WIDTH / CELL, HEIGHT / CELL];

/** A travelling wave of the stream function. Whole numbers of it span the stage, so the field wraps seamlessly. */
export interface Wave {
  across: number;
  down: number;
  phase: number;
  /** Its share of the change of phase each step, from -1 to 1. */
  pace: number;
}

/** Waves of about `eddies` periods across the stage, in directions spread over half a turn. */
export const createWaves = (count: number, eddies: number, random: Random): Wave[] =>
  Array.from({ length: count }, (_, index) => {
    const direction = (Math.PI * (index + random())) / count;
    const periods = eddies * (index % 2 ? random.range(1, 1.7) : random.range(0.5, 1));
    const down = Math.round((periods * Math.sin(direction) * HEIGHT) / WIDTH);
    const across = Math.round(periods * Math.cos(direction)) || Number(down === 0);
    return { across, down, phase: random.angle(), pace: random.sign() * random.range(0.4, 1) };
  });

/**
 * Fills `field` with the x and y velocity of each cell, whose root mean square is about `speed`. Each wave pushes
 * along its own crests, so the flow has eddies but no sources or sinks.
 */
export function sampleField(waves: readonly Wave[], speed: number, field: Float32Array): void {
  const cosines = new Float64Array(COLUMNS);
  const sines = new Float64Array(COLUMNS);
  field.fill(0);
  for (const { across, down, phase } of waves) {
    const strength = (speed * Math.sqrt(2 / waves.length)) / Math.hypot(across / WIDTH, down / HEIGHT);
    const pushX = (strength * down) / HEIGHT;
    const pushY = (-strength * across) / WIDTH;
    for (let column = 0; column < COLUMNS; column++) {
      cosines[column] = Math.cos((TAU * across * column) / COLUMNS);
      sines[column] = Math.sin((TAU * across * column) / COLUMNS);
    }
    for (let row = 0; row < ROWS; row++) {
      const angle = phase + (TAU * down * row) / ROWS;
      addWaveRow(field, 2 * row * COLUMNS, cosines, sines, Math.cos(angle), Math.sin(angle), pushX, pushY);
    }
  }
}

function addWaveRow(
  field: Float32Array,
  start: number,
  cosines: Float64Array,
  sines: Float64Array,
  cos: number,
  sin: number,
  pushX: number,
  pushY: number,
): void {
  for (let column = 0, at = start; column < cosines.length; column++, at += 2) {
    const level = cosines[column] * cos - sines[column] * sin;
    field[at] += level * pushX;
    field[at + 1] += level * pushY;
  }
}
