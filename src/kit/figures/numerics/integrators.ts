import { checkCount, checkFinite } from "../check.js";

/** An array or a typed array of numbers. */
export type Numbers = { readonly length: number; [index: number]: number };

/** Gives a rate for each of `values`. It may return the same array every time. */
export type Rates = (values: number[], time: number) => ArrayLike<number>;

export interface IntegratorOptions {
  /** The time at the start of the step, for a force that depends on it. Default 0. */
  time?: number;
  /** How many equal parts the step is taken in. Default 1. */
  substeps?: number;
}

const MOST_SUBSTEPS = 1_000_000;

function checkedRates(rates: Rates, values: number[], time: number): ArrayLike<number> {
  const result = rates(values, time);
  if (result?.length === values.length) return result;
  throw new RangeError(
    `expected an array of ${values.length} rates, one for each value, not ${result?.length ?? result}`,
  );
}

/** Advances `state` in place by `dt`, with the classical Runge-Kutta method. Halving the step cuts the error 16-fold. */
export function rk4(
  state: Numbers,
  slope: Rates,
  dt: number,
  { time = 0, substeps = 1 }: IntegratorOptions = {},
): void {
  checkFinite("rk4", { dt });
  checkCount("substeps", substeps, MOST_SUBSTEPS);
  const h = dt / substeps;
  const probe = Array.from(state);
  const sum = probe.slice();
  /** Adds the slope at `probe` to the sum, and moves `probe` to `reach` along it from the state. */
  const stage = (at: number, weight: number, reach: number) => {
    const rates = checkedRates(slope, probe, at);
    for (let i = 0; i < sum.length; i++) {
      sum[i] += weight * rates[i];
      probe[i] = state[i] + reach * rates[i];
    }
  };
  for (let part = 0; part < substeps; part++) {
    const start = time + part * h;
    sum.fill(0);
    stage(start, 1, h / 2);
    stage(start + h / 2, 2, h / 2);
    stage(start + h / 2, 2, h);
    stage(start + h, 1, 0);
    for (let i = 0; i < sum.length; i++) {
      state[i] += (h / 6) * sum[i];
      probe[i] = state[i];
    }
  }
}

/**
 * Advances `position` and `velocity` in place by `dt`, under an acceleration that does not depend on the velocity.
 * Halving the step cuts the error 4-fold, and the energy does not drift however long it runs.
 */
export function velocityVerlet(
  position: Numbers,
  velocity: Numbers,
  acceleration: Rates,
  dt: number,
  { time = 0, substeps = 1 }: IntegratorOptions = {},
): void {
  checkFinite("velocityVerlet", { dt });
  checkCount("substeps", substeps, MOST_SUBSTEPS);
  if (velocity.length !== position.length) {
    throw new RangeError(`velocityVerlet got ${position.length} positions but ${velocity.length} velocities`);
  }
  const h = dt / substeps;
  const probe = Array.from(position);
  let rates = checkedRates(acceleration, probe, time);
  for (let part = 1; part <= substeps; part++) {
    for (let i = 0; i < probe.length; i++) {
      velocity[i] += (h / 2) * rates[i];
      position[i] += h * velocity[i];
      probe[i] = position[i];
    }
    rates = checkedRates(acceleration, probe, time + part * h);
    for (let i = 0; i < probe.length; i++) velocity[i] += (h / 2) * rates[i];
  }
}
