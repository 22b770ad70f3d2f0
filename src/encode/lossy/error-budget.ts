import type { Pixels } from "../../sim/scene.js";
import { type Changes, isAssumed } from "./changes.js";
import { colorDistance } from "./color-distance.js";

/**
 * A frame is "exact" when its pixels will get no second look, and "careful" when another part follows it: it then
 * leaves no large errors behind, because that part would not know to mend them.
 */
export type Care = "exact" | "careful" | "usual";

/** At level 1: the mean squared error, summed over a pixel's channels, that frames aim for. This is 40.8 dB. */
const STANDARD_ERROR = 16.2;
/** At level 1: 2.5 levels in each channel where the picture is smooth, and 30 at the hardest edges. */
export const STANDARD_LEEWAY = { smooth: 19, edge: 2700 };
/** Pixels from which a frame's error is estimated. */
const ERROR_SAMPLES = 6000;

/** Odd, so that samples seldom fall in columns. */
export const sampleStride = ({ length }: Int32Array): number => Math.floor(length / ERROR_SAMPLES) | 1;

/** Whether a pixel differs from those before it. Flat colours are shown exactly, and the others with some error. */
const isTextured = (data: Int32Array, i: number): boolean =>
  i > 1 && (data[i] !== data[i - 1] || data[i] !== data[i - 2]);

/** Sets how far the pixels of each frame may be off, so that the mean error of a frame stays near a target. */
export class ErrorBudget {
  readonly #changes: Changes;
  /** Scales every allowed squared error. */
  readonly #looseness: number;
  /** The largest error allowed for a pixel, against the mean that the budget allows. It follows what frames really use. */
  #headroom = 2;
  /** The error of each textured pixel that an earlier part drew, by estimate. */
  #inheritedError = 0;
  #frames = 0;

  /** `level` scales the allowed errors: 0 for none, and 1 for the standard ones. */
  constructor(changes: Changes, level: number) {
    this.#changes = changes;
    this.#looseness = level * level;
  }

  /** Takes a frame that an earlier part drew, with the squared error that its sampled pixels have at least. */
  inherit({ data }: Pixels, sampledError = 0): void {
    let textured = 0;
    for (let i = 0, stride = sampleStride(data); i < data.length; i += stride) if (isTextured(data, i)) textured++;
    const leftover = (STANDARD_LEEWAY.smooth * this.#looseness) / 4;
    this.#inheritedError = Math.ceil(Math.max(sampledError / (textured || 1), leftover));
  }

  /** Lists the pixels to draw. Returns the tolerance of smooth ones, and whether close colours must stay apart. */
  listChanges(pixels: Pixels, care: Care): { smooth: number; isExact: boolean } {
    const changes = this.#changes;
    if (care === "careful") changes.dropAssumptions(pixels);
    changes.scan(pixels);
    const affordable = (this.#headroom * this.#totalFor(pixels)) / Math.max(1, changes.count);
    const edge = Math.min(STANDARD_LEEWAY.edge * this.#looseness, affordable, 0xffff) | 0;
    const smooth = Math.min(STANDARD_LEEWAY.smooth * this.#looseness, edge) | 0;
    const isExact = care === "exact" || this.#looseness === 0;
    if (care === "exact") changes.weigh(pixels, STANDARD_LEEWAY, true);
    else changes.weigh(pixels, { smooth, edge: care === "careful" ? Math.min(edge, 2 * smooth) : edge }, isExact);
    return { smooth, isExact };
  }

  /** Learns from the error that a frame is now shown with, in a sample that moves with each frame. */
  review(pixels: Pixels): void {
    const { shown } = this.#changes;
    const { data } = pixels;
    const stride = sampleStride(data);
    let error = 0;
    for (let i = this.#frames++ % stride; i < data.length; i += stride) {
      error += colorDistance(shown[i], data[i]);
      if (isAssumed(shown[i]) && isTextured(data, i)) error += this.#inheritedError;
    }
    const slack = this.#totalFor(pixels) / (error * stride + 1);
    this.#headroom = Math.max(0.6, Math.min(12, this.#headroom * Math.min(1.3, slack)));
  }

  #totalFor({ data }: Pixels): number {
    return STANDARD_ERROR * this.#looseness * data.length;
  }
}
