import { MotionsimError } from "../../base/errors.js";
import { formatBytes } from "../../base/units.js";
import { FORMATS } from "../../encode/formats.js";
import type { Recipe } from "../recipe/recipe.js";
import type { SizeEstimate } from "./sample.js";
import { describeStep, sizeSteps } from "./steps.js";

/** An estimate this far over the budget still earns the recipe as asked a real try: nothing is given up on a guess. */
const WORTH_A_TRY = 1.25;
/** After a miss, the next try aims this far under the budget, so that it is the last. */
const SECOND_AIM = 0.93;
/** An estimate this far over the budget, at the lowest step, is not worth a render. */
const OUT_OF_REACH = 4;

/** The logarithm of the size that a step typically has, up to a constant. */
function typicalSize({ encoding, frames, width, height }: Recipe): number {
  // Frames that are further apart differ more, and smaller ones have more detail in each pixel.
  return encoding.squeeze * Math.log(0.8) + 0.7 * Math.log(frames) + 0.7 * Math.log(width * height);
}

/** Finds the highest of an output's size steps that fits in `limit` bytes, with as few whole renders as it can. */
export class SizeBudget {
  readonly limit: number;
  readonly #steps: Recipe[];
  /** Estimates from sample frames, by step. */
  readonly #sampled = new Map<number, number>();
  /** A whole render's size over its estimate. */
  #correction = 1;
  #step = 0;

  constructor(recipe: Recipe, limit: number) {
    this.limit = limit;
    this.#steps = sizeSteps(recipe);
  }

  /** The recipe to render next. */
  get recipe(): Recipe {
    return this.#steps[this.#step];
  }

  /** What that recipe gives up, if anything. */
  get concessions(): string | undefined {
    return this.#step ? describeStep(this.#steps[0], this.recipe) : undefined;
  }

  /** Chooses the first recipe to try, in at most two rounds of samples. */
  async plan(estimate: (recipe: Recipe) => Promise<SizeEstimate>): Promise<void> {
    const steps = this.#steps;
    if (steps.length === 1) return;
    const sample = async (step: number) => {
      if (this.#sampled.has(step)) return;
      const { pictures, sound } = await estimate(steps[step]);
      if (step === steps.length - 1 && pictures > OUT_OF_REACH * this.limit)
        throw this.#failure(`about ${formatBytes(pictures + sound)}`);
      this.#sampled.set(step, pictures + sound);
    };
    const { squeeze } = steps[steps.length - 1].encoding;
    const round = await Promise.allSettled([...new Set([0, squeeze])].map(sample));
    for (const outcome of round) if (outcome.status === "rejected") throw outcome.reason;
    if (this.#estimate(0) <= WORTH_A_TRY * this.limit) return;
    await sample(this.#firstWithin(this.limit, 1));
    this.#step = this.#firstWithin(this.limit, 1);
  }

  /** Takes the size that `recipe` came to, which is over the limit, and steps down. It throws at the lowest step. */
  lower(bytes: number): void {
    if (this.#step === this.#steps.length - 1) throw this.#failure(formatBytes(bytes));
    this.#correction *= bytes / this.#estimate(this.#step);
    this.#step = this.#firstWithin(SECOND_AIM * this.limit, this.#step + 1);
  }

  #firstWithin(bytes: number, from: number): number {
    const found = this.#steps.findIndex((_, step) => step >= from && this.#estimate(step) <= bytes);
    return found < 0 ? this.#steps.length - 1 : found;
  }

  /** Between sampled steps it follows the typical curve, bent to pass through both; below the last, the curve as it is. */
  #estimate(step: number): number {
    const known = [...this.#sampled.keys()].sort((a, b) => a - b);
    const [above, below] = [known.filter((other) => other <= step).pop() ?? 0, known.find((other) => other > step)];
    const sizeAt = (other: number) => Math.log(this.#sampled.get(other) as number);
    const drop = (other: number) => typicalSize(this.#steps[other]) - typicalSize(this.#steps[above]);
    const bend = below === undefined ? 1 : (sizeAt(below) - sizeAt(above)) / drop(below);
    return this.#correction * Math.exp(sizeAt(above) + bend * drop(step));
  }

  #failure(size: string): MotionsimError {
    const [top, bottom] = [this.#steps[0], this.#steps[this.#steps.length - 1]];
    const lowest = top === bottom ? "it" : `at the lowest step (${describeStep(top, bottom)}) it`;
    return new MotionsimError(
      `The ${FORMATS[top.encoding.format].title} does not fit in ${formatBytes(this.limit)}: ${lowest} takes ${size}. ` +
        "Allow more, or ask for a shorter one.",
    );
  }
}
