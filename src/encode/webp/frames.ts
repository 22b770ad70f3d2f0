import type { Pixels } from "../../sim/scene.js";
import type { Quality } from "../encoding.js";
import type { EncoderSettings } from "../format.js";
import type { Care } from "../lossy/error-budget.js";
import { changedArea, PatchCutter, snapArea, wholePatch } from "../patches.js";
import { blockPicture, type Picture } from "./chunks.js";
import { PixelPatches } from "./pixel-patches.js";

/** Steps of quality: libwebp's quality for blocks, and the level of an `ErrorBudget` for pixels. */
const STEPS = [
  { blocks: 100, pixels: 0 },
  { blocks: 90, pixels: 0.75 },
  { blocks: 80, pixels: 1.2 },
  { blocks: 62, pixels: 1.8 },
  { blocks: 40, pixels: 2.4 },
  { blocks: 22, pixels: 3 },
  { blocks: 10, pixels: 3.7 },
  { blocks: 3, pixels: 4.5 },
];
const FIRST_STEP: Record<Quality, number> = { high: 0, standard: 1, draft: 3 };

/** Pixels a side of a block. Patches that keep to its grid cover what an earlier patch smeared. */
const BLOCK = 16;
/** Frames between trials of both kinds of patch. */
const TRIAL_INTERVAL = 48;
/** At the standard step: bytes for each pixel of the frame under which blocks could save too little to be tried. */
const SMALL_PATCH = 0.03;
/** How many times the bytes of blocks pixels may take. They are quicker, and keep edges sharp. */
const PIXELS_WORTH = 1.25;

/**
 * Encodes a run of frames, each as the rectangle that changed: pixel by pixel, or in the blocks of WebP's lossy format.
 * Pixels suit things that move over still scenery, and blocks a picture that changes all over. It tries both now and then.
 */
export class WebpFrames {
  readonly pixels: PixelPatches;
  /** Whether the last frame was stored in blocks. Pixels drawn over those would leave their smears on screen. */
  showsBlocks = false;
  readonly #step: number;
  readonly #isSqueezed: boolean;
  readonly #cutter: PatchCutter;
  #nextTrial = 0;

  constructor(settings: EncoderSettings) {
    const { quality, squeeze } = settings.encoding;
    this.#step = Math.min(FIRST_STEP[quality] + Math.ceil(squeeze), STEPS.length - 1);
    this.#isSqueezed = squeeze > 0;
    this.#cutter = new PatchCutter(settings.width, settings.height);
    this.pixels = new PixelPatches(settings, STEPS[this.#step].pixels);
  }

  /** A whole frame in blocks, or exactly if nothing may be lost. */
  async compact(frame: Pixels): Promise<Picture> {
    return this.#step ? blockPicture(wholePatch(frame), STEPS[this.#step].blocks) : this.pixels.whole(frame);
  }

  /**
   * What turns the frame `before` into this one. Blocks are encoded on another thread, so the picture may be still to
   * come; the frames are no longer needed by then.
   */
  async encode(
    index: number,
    frame: Pixels,
    before: Pixels,
    care: Care,
  ): Promise<{ picture: Picture | Promise<Picture> }> {
    const mayTry = this.#step > 0 && index >= this.#nextTrial;
    if (this.showsBlocks && !mayTry) return { picture: this.#blocks(frame, before) };
    if (this.showsBlocks) this.pixels.follow(before);
    const pixels = this.pixels.patch(frame, before.data, care);
    const isSmall = pixels.chunks.length < (SMALL_PATCH * frame.data.length) / this.#step;
    if (!this.showsBlocks && (!mayTry || isSmall)) return { picture: pixels };

    this.#nextTrial = index + TRIAL_INTERVAL;
    const blocks = await this.#blocks(frame, before);
    const showedBlocks = this.showsBlocks;
    this.showsBlocks = pixels.chunks.length > (this.#isSqueezed ? 1 : PIXELS_WORTH) * blocks.chunks.length;
    return { picture: this.showsBlocks ? blocks : showedBlocks ? this.pixels.whole(frame) : pixels };
  }

  #blocks(frame: Pixels, before: Pixels): Picture | Promise<Picture> {
    const changed = changedArea(before.data, frame);
    if (!changed) return this.pixels.unchanged();
    return blockPicture(this.#cutter.copy(frame, snapArea(changed, BLOCK, frame)), STEPS[this.#step].blocks);
  }
}
