import { FORMATS } from "../encode/formats.js";
import { MotionsimError } from "../sim/errors.js";
import type { Recipe } from "./recipe.js";
import { describeRung, sizeLadder } from "./size-ladder.js";
import type { SizeEstimate } from "./size-sample.js";
import { formatBytes } from "./units.js";

/** An estimate this far over the budget still earns the recipe as asked a real try: nothing is given up on a guess. */
const BENEFIT_OF_DOUBT = 1.25;
/** After a miss, the next try aims this far under the budget, so that it is the last. */
const SECOND_AIM = 0.93;
/** An estimate this far over the budget, at the foot of the ladder, is not worth a render. */
const HOPELESS = 4;

/** The logarithm of the size that a rung typically has, up to a constant. */
function typicalSize({ encoding, frames, width, height }: Recipe): number {
  // Frames that are further apart differ more, and smaller ones have more detail in each pixel.
  return encoding.squeeze * Math.log(0.8) + 0.7 * Math.log(frames) + 0.7 * Math.log(width * height);
}

/** Finds the highest rung of an output's ladder that fits in `limit` bytes, with as few whole renders as it can. */
export class SizeBudget {
  readonly limit: number;
  readonly #ladder: Recipe[];
  /** Estimates from sample frames, by rung. */
  readonly #sampled = new Map<number, number>();
  /** A whole render's size over its estimate. */
  #correction = 1;
  #rung = 0;

  constructor(recipe: Recipe, limit: number) {
    this.limit = limit;
    this.#ladder = sizeLadder(recipe);
  }

  /** The recipe to render next. */
  get recipe(): Recipe {
    return this.#ladder[this.#rung];
  }

  /** What that recipe gives up, if anything. */
  get concessions(): string | undefined {
    return this.#rung ? describeRung(this.#ladder[0], this.recipe) : undefined;
  }

  /** Chooses the first recipe to try, in at most two rounds of samples. */
  async plan(estimate: (recipe: Recipe) => Promise<SizeEstimate>): Promise<void> {
    const ladder = this.#ladder;
    if (ladder.length === 1) return;
    const sample = async (rung: number) => {
      if (this.#sampled.has(rung)) return;
      const { pictures, sound } = await estimate(ladder[rung]);
      if (rung === ladder.length - 1 && pictures > HOPELESS * this.limit)
        throw this.#failure(`about ${formatBytes(pictures + sound)}`);
      this.#sampled.set(rung, pictures + sound);
    };
    const { squeeze } = ladder[ladder.length - 1].encoding;
    const round = await Promise.allSettled([...new Set([0, squeeze])].map(sample));
    for (const outcome of round) if (outcome.status === "rejected") throw outcome.reason;
    if (this.#estimate(0) <= BENEFIT_OF_DOUBT * this.limit) return;
    await sample(this.#firstWithin(this.limit, 1));
    this.#rung = this.#firstWithin(this.limit, 1);
  }

  /** Takes the size that `recipe` came to, which is over the limit, and steps down. It throws at the foot of the ladder. */
  lower(bytes: number): void {
    if (this.#rung === this.#ladder.length - 1) throw this.#failure(formatBytes(bytes));
    this.#correction *= bytes / this.#estimate(this.#rung);
    this.#rung = this.#firstWithin(SECOND_AIM * this.limit, this.#rung + 1);
  }

  #firstWithin(bytes: number, from: number): number {
    const found = this.#ladder.findIndex((_, rung) => rung >= from && this.#estimate(rung) <= bytes);
    return found < 0 ? this.#ladder.length - 1 : found;
  }

  /** Between sampled rungs it follows the typical curve, bent to pass through both; below the last, the curve as it is. */
  #estimate(rung: number): number {
    const known = [...this.#sampled.keys()].sort((a, b) => a - b);
    const [above, below] = [known.filter((other) => other <= rung).pop() ?? 0, known.find((other) => other > rung)];
    const sizeAt = (other: number) => Math.log(this.#sampled.get(other) as number);
    const drop = (other: number) => typicalSize(this.#ladder[other]) - typicalSize(this.#ladder[above]);
    const bend = below === undefined ? 1 : (sizeAt(below) - sizeAt(above)) / drop(below);
    return this.#correction * Math.exp(sizeAt(above) + bend * drop(rung));
  }

  #failure(size: string): MotionsimError {
    const [top, foot] = [this.#ladder[0], this.#ladder[this.#ladder.length - 1]];
    const lowest = top === foot ? "it" : `at the lowest step (${describeRung(top, foot)}) it`;
    return new MotionsimError(
      `The ${FORMATS[top.encoding.format].title} does not fit in ${formatBytes(this.limit)}: ${lowest} takes ${size}. ` +
        "Allow more, or ask for a shorter one.",
    );
  }
}
