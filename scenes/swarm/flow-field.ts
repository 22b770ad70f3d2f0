import { clamp, type Random, TAU } from "motionsim";
import { DESIGN, type Params } from "./params.js";

/** The flow is sampled at the corners of square cells this wide, so that a particle needs no trigonometry. */
export const CELL = 16;
/** Corners. Beyond them the flow is that of the nearest edge. */
export const cornersOf = ({ width, height }: Params) => ({
  columns: Math.ceil(width / CELL) + 1,
  rows: Math.ceil(height / CELL) + 1,
});

/** Within about this distance of the centre, the outward flow dies down. */
const CORE = 80;
/** The share of `spread` along a side of this length: the flow spreads most where it has the most room. */
const spreadAlong = (side: number): number =>
  clamp(0.1 + (0.9 * (side - DESIGN.height)) / (DESIGN.width - DESIGN.height), 0.1, 2);

/** A travelling wave that pushes along its own crests, so that a sum of them has eddies but no sources or sinks. */
export interface Wave {
  /** Radians of phase for each unit of x, and of y. */
  across: number;
  down: number;
  phase: number;
  /** Radians that the phase gains each step. */
  pace: number;
}

/** Long and short waves by turns, in directions spread over half a turn. */
export const createWaves = ({ waves, eddies, churn }: Params, random: Random): Wave[] =>
  Array.from({ length: waves }, (_, index) => {
    const direction = (Math.PI * (index + random())) / waves;
    const frequency = ((TAU * eddies) / DESIGN.width) * (index % 2 ? random.range(1, 1.7) : random.range(0.5, 1));
    return {
      across: frequency * Math.cos(direction),
      down: frequency * Math.sin(direction),
      phase: random.angle(),
      pace: churn * random.sign() * random.range(0.4, 1),
    };
  });

/** Fills `field` with the x and y velocity at each corner, row by row. */
export function sampleField(waves: readonly Wave[], params: Params, field: Float64Array): void {
  const { speed, spread, width, height } = params;
  const { columns, rows } = cornersOf(params);
  const [spreadX, spreadY] = [spreadAlong(width), spreadAlong(height)];
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const x = column * CELL - width / 2;
      const y = row * CELL - height / 2;
      const outward = spread / Math.sqrt(x * x + y * y + CORE * CORE);
      field[at++] = x * outward * spreadX;
      field[at++] = y * outward * spreadY;
    }
  }
  for (const wave of waves) addWave(wave, speed * Math.sqrt(2 / waves.length), field, params);
}

function addWave({ across, down, phase }: Wave, amplitude: number, field: Float64Array, params: Params): void {
  const { columns, rows } = cornersOf(params);
  const strength = amplitude / Math.hypot(across, down);
  const turn = 2 * Math.cos(across * CELL);
  for (let row = 0, at = 0; row < rows; row++) {
    const angle = phase + down * row * CELL;
    let level = strength * Math.cos(angle);
    let before = strength * Math.cos(angle - across * CELL);
    for (let column = 0; column < columns; column++) {
      field[at++] += level * down;
      field[at++] -= level * across;
      // cos(a + b) = 2 cos a cos b − cos(a − b)
      const next = turn * level - before;
      before = level;
      level = next;
    }
  }
}
