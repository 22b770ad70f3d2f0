import { type Random, TAU } from "motionsim";
import { CELL, cornersOf, createWaves, sampleField, type Wave } from "./flow-field.js";
import type { Params } from "./params.js";

export interface Swarm {
  x: Float32Array;
  y: Float32Array;
  /** A particle's velocity is its last displacement, which saves a step from going through two more arrays. */
  previousX: Float32Array;
  previousY: Float32Array;
  /** The cohort that was reborn last. */
  youngest: number;
  waves: Wave[];
  field: Float64Array;
}

/** The first particle of a cohort. One cohort is reborn each step, so no particle needs an age of its own. */
export const cohortStart = (cohort: number, count: number, life: number): number => Math.floor((cohort * count) / life);

export function createSwarm(params: Params, random: Random): Swarm {
  const { columns, rows } = cornersOf(params);
  const [x, y, previousX, previousY] = Array.from({ length: 4 }, () => new Float32Array(params.count));
  const field = new Float64Array(2 * columns * rows);
  const swarm = { x, y, previousX, previousY, youngest: 0, waves: createWaves(params, random), field };
  for (let cohort = 0; cohort < params.life; cohort++) rebirth(swarm, cohort, params);
  return swarm;
}

export function stepSwarm(swarm: Swarm, params: Params): void {
  for (const wave of swarm.waves) wave.phase = (wave.phase + wave.pace) % TAU;
  sampleField(swarm.waves, params, swarm.field);
  carry(swarm, params);
  [swarm.x, swarm.previousX] = [swarm.previousX, swarm.x];
  [swarm.y, swarm.previousY] = [swarm.previousY, swarm.y];
  swarm.youngest = (swarm.youngest + 1) % params.life;
  rebirth(swarm, swarm.youngest, params);
}

const GOLDEN_RATIO = 0.618034;

/** Lays a cohort around the ring in order, which also keeps neighbours in memory close in the frame. */
function rebirth({ x, y, previousX, previousY, field }: Swarm, cohort: number, params: Params): void {
  const [from, to] = [cohortStart(cohort, x.length, params.life), cohortStart(cohort + 1, x.length, params.life)];
  if (from === to) return;
  const { columns } = cornersOf(params);
  const spacing = TAU / (to - from);
  // Shifts by the golden ratio put each particle in the gaps of those before it, so they weave an even sheet.
  const start = spacing * ((cohort * GOLDEN_RATIO) % 1);
  const [turnX, turnY] = [Math.cos(spacing), Math.sin(spacing)];
  let [outX, outY] = [Math.cos(start), Math.sin(start)];
  for (let i = from; i < to; i++) {
    const bornX = params.width / 2 + params.ring * outX;
    const bornY = params.height / 2 + params.ring * outY;
    const corner = 2 * (Math.round(bornY / CELL) * columns + Math.round(bornX / CELL));
    // A head start of up to one step. Without it cohorts are rings a step apart, which seem to stand still.
    const lead = i * GOLDEN_RATIO - Math.floor(i * GOLDEN_RATIO);
    x[i] = previousX[i] = bornX + lead * field[corner];
    y[i] = previousY[i] = bornY + lead * field[corner + 1];
    const turnedX = outX * turnX - outY * turnY;
    outY = outY * turnX + outX * turnY;
    outX = turnedX;
  }
}

/** Writes each particle's next place over its previous one. */
function carry({ x, y, previousX, previousY, field }: Swarm, params: Params): void {
  const { grip } = params;
  const { columns, rows } = cornersOf(params);
  const keep = 1 - grip;
  const [perCell, lastColumn, lastRow, stride] = [1 / CELL, columns - 1.001, rows - 1.001, 2 * columns];
  for (let i = 0; i < x.length; i++) {
    const fromX = x[i];
    const fromY = y[i];
    let u = fromX * perCell;
    let v = fromY * perCell;
    if (u < 0) u = 0;
    else if (u > lastColumn) u = lastColumn;
    if (v < 0) v = 0;
    else if (v > lastRow) v = lastRow;
    const column = u | 0;
    const row = v | 0;
    const upper = (Math.imul(row, stride) + 2 * column) | 0;
    const lower = (upper + stride) | 0;
    const right = u - column;
    const below = (v - row) * grip;
    const above = grip - below;
    const left = 1 - right;
    const flowX =
      (field[upper] * left + field[upper + 2] * right) * above +
      (field[lower] * left + field[lower + 2] * right) * below;
    const flowY =
      (field[upper + 1] * left + field[upper + 3] * right) * above +
      (field[lower + 1] * left + field[lower + 3] * right) * below;
    previousX[i] = fromX + (fromX - previousX[i]) * keep + flowX;
    previousY[i] = fromY + (fromY - previousY[i]) * keep + flowY;
  }
}
