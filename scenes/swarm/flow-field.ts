import { type Random, TAU } from "motionsim";
import { HEIGHT, type Params, WIDTH } from "./params.js";

/** The flow is sampled at the corners of square cells this wide, so that a particle needs no trigonometry. */
export const CELL = 16;
/** Corners. Beyond them the flow is that of the nearest edge. */
export const [COLUMNS, ROWS] = [WIDTH / CELL + 1, HEIGHT / CELL + 1];

/** Within about this distance of the centre, the outward flow dies down. */
const CORE = 80;
/** The stage is wide, so the flow spreads less up and down. */
const VERTICAL_SPREAD = 0.1;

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
    const frequency = ((TAU * eddies) / WIDTH) * (index % 2 ? random.range(1, 1.7) : random.range(0.5, 1));
    return {
      across: frequency * Math.cos(direction),
      down: frequency * Math.sin(direction),
      phase: random.angle(),
      pace: churn * random.sign() * random.range(0.4, 1),
    };
  });

/** Fills `field` with the x and y velocity at each corner, row by row. */
export function sampleField(waves: readonly Wave[], { speed, spread }: Params, field: Float64Array): void {
  for (let row = 0, at = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const x = column * CELL - WIDTH / 2;
      const y = row * CELL - HEIGHT / 2;
      const outward = spread / Math.sqrt(x * x + y * y + CORE * CORE);
      field[at++] = x * outward;
      field[at++] = y * outward * VERTICAL_SPREAD;
    }
  }
  for (const wave of waves) addWave(wave, speed * Math.sqrt(2 / waves.length), field);
}

function addWave({ across, down, phase }: Wave, amplitude: number, field: Float64Array): void {
  const strength = amplitude / Math.hypot(across, down);
  const turn = 2 * Math.cos(across * CELL);
  for (let row = 0, at = 0; row < ROWS; row++) {
    const angle = phase + down * row * CELL;
    let level = strength * Math.cos(angle);
    let before = strength * Math.cos(angle - across * CELL);
    for (let column = 0; column < COLUMNS; column++) {
      field[at++] += level * down;
      field[at++] -= level * across;
      // cos(a + b) = 2 cos a cos b − cos(a − b)
      const next = turn * level - before;
      before = level;
      level = next;
    }
  }
}
