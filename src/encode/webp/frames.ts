import type { Pixels } from "../../sim/scene.js";
import type { Quality } from "../encoding.js";
import type { EncoderSettings } from "../format.js";
import { changedArea, frameDelay, NO_CHANGE, type Patch, PatchCutter, snapArea, wholePatch } from "../patches.js";
import { frameChunk, LOSSLESS } from "./chunks.js";

/** libwebp's qualities, each giving about a quarter fewer bytes than the last, and where each of ours starts in them. */
const QUALITY_STEPS = [LOSSLESS, 90, 80, 62, 40, 22, 10, 3];
const FIRST_STEP: Record<Quality, number> = { high: 0, standard: 1, draft: 3 };

/** Pixels a side of a lossy block. Patches that keep to its grid cover what an earlier patch smeared. */
const BLOCK = 16;
/** Frames between trials of both kinds of patch, and between those that lossy ones win by far. */
const [TRIAL_INTERVAL, LONG_TRIAL_INTERVAL] = [16, 64];

/** The canvas's lossless encoder spends a bit on each pixel of a run past 4,095, so a long gap gets stepping stones. */
function breakLongRuns({ x, y, pixels: { width, data } }: Patch, frame: Pixels): void {
  for (let i = 0, gap = 0; i < data.length; i++) {
    gap = data[i] ? 0 : gap + 1;
    if (gap < 4000) continue;
    data[i] = frame.data[(y + Math.floor(i / width)) * frame.width + x + (i % width)];
    gap = 0;
  }
}

/**
 * Encodes a run of frames, each as the rectangle that changed. Where a few pixels move over still scenery, storing
 * just those without loss is exact, much faster, and about as small as a lossy rectangle; so it tries both now and then.
 */
export class WebpFrames {
  readonly #settings: EncoderSettings;
  readonly #quality: number;
  readonly #cutter: PatchCutter;
  #isLossless = false;
  /** Whether the screen is known to be exact. Lossless patches over a lossy picture would leave tracks in it. */
  #showsExact = false;
  #nextTrial = 0;

  constructor(settings: EncoderSettings) {
    const { quality, squeeze } = settings.encoding;
    this.#settings = settings;
    this.#quality = QUALITY_STEPS[Math.min(FIRST_STEP[quality] + Math.ceil(squeeze), QUALITY_STEPS.length - 1)];
    this.#cutter = new PatchCutter(settings.width, settings.height);
    // Every part is then lossless, so the one before left an exact picture.
    this.#isLossless = this.#showsExact = this.#quality === LOSSLESS;
  }

  /** Chooses the kind of patch for the frames from `index` on, if it is time to. */
  async consider(index: number, before: Int32Array, frame: Pixels): Promise<void> {
    if (this.#quality === LOSSLESS || index < this.#nextTrial) return;
    const area = changedArea(before, frame);
    if (!area) {
      // A clip that starts at rest starts exact.
      this.#isLossless ||= this.#nextTrial === 0;
      return;
    }
    const trials = await Promise.all([true, false].map((isLossless) => this.#patch(index, before, frame, isLossless)));
    const [exact, lossy] = trials.map(({ length }) => length);
    this.#nextTrial = index + (exact > 3 * lossy ? LONG_TRIAL_INTERVAL : TRIAL_INTERVAL);
    // Changing to lossless costs a whole frame, so the bar for staying there is lower.
    const worth = (this.#settings.encoding.squeeze ? 1 : 1.8) * (this.#showsExact ? 1.2 : 1);
    this.#isLossless = exact <= worth * lossy;
  }

  /** The chunk of a frame. Without `before` it is the clip's first. */
  encode(index: number, frame: Pixels, before?: Int32Array): Promise<Buffer> {
    const isLossless = this.#isLossless;
    const isWhole = !before || (isLossless && !this.#showsExact);
    this.#showsExact = isLossless;
    if (!isWhole) return this.#patch(index, before, frame, isLossless);
    const milliseconds = frameDelay(index, this.#settings);
    return frameChunk(wholePatch(frame), isLossless ? LOSSLESS : this.#quality, milliseconds);
  }

  #patch(index: number, before: Int32Array, frame: Pixels, isLossless: boolean): Promise<Buffer> {
    const milliseconds = frameDelay(index, this.#settings);
    const changed = changedArea(before, frame);
    if (!changed) return frameChunk(NO_CHANGE, LOSSLESS, milliseconds);
    const area = snapArea(changed, isLossless ? 2 : BLOCK, frame);
    const mayBlend = isLossless && !this.#settings.transparent;
    const patch = mayBlend ? this.#cutter.changes(before, frame, area) : this.#cutter.copy(frame, area);
    if (mayBlend) breakLongRuns(patch, frame);
    return frameChunk(patch, isLossless ? LOSSLESS : this.#quality, milliseconds);
  }
}
