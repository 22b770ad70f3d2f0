import { mixPixels } from "../../base/blend.js";
import type { LoadedAssets } from "../../raster/assets.js";
import { createPixels } from "../../raster/pixels.js";
import { assetsOf } from "../../scene/assets.js";
import type { SceneSource } from "../../scene/source.js";
import type { Cue, Pixels } from "../../sim/scene.js";
import { fpsValue, type Timeline } from "../../sim/timeline.js";
import type { FrameSpec } from "../recipe/recipe.js";
import { FrameRenderer } from "./frame-renderer.js";

export interface SequenceFrame {
  /** Counted from the output's first frame. */
  index: number;
  /** Valid until the next frame is asked for. */
  pixels: Pixels;
  /** The state hash. It can be asked for until the next frame is. */
  stateHash(): string;
}

/** Memory for frames that are drawn forward to be shown backward. */
const REVERSAL_BYTES = 128 * 2 ** 20;

/** An output's frames in the order that they are shown, loops included. */
export class FrameSequence {
  readonly renderer: FrameRenderer;
  readonly timeline: Timeline;
  #onCue: ((cue: Cue) => void) | undefined;
  /** Steps before this one have been heard, and are taken again whenever the renderer goes back. */
  #heardUntil = -Infinity;
  readonly #spec: FrameSpec;
  readonly #openRenderer: () => FrameRenderer;
  /** Draws the frames past the end that a loop starts with. */
  #tail: FrameRenderer | undefined;
  #blend: Pixels | undefined;

  constructor(
    source: SceneSource,
    spec: FrameSpec,
    assets: LoadedAssets,
    timeLimit?: number,
    onCue?: (cue: Cue) => void,
  ) {
    this.#spec = spec;
    this.#onCue = onCue;
    const hear = (cue: Cue) => cue.tick >= this.#heardUntil && this.#onCue?.(cue);
    this.renderer = new FrameRenderer(source, spec, assets, { timeLimit, onCue: hear });
    this.timeline = this.renderer.timeline;
    this.#openRenderer = () => new FrameRenderer(source, spec, assets, { timeLimit });
  }

  /** Hears each cue of the main simulation from its present step on, while it is set. */
  set onCue(listener: ((cue: Cue) => void) | undefined) {
    this.#onCue = listener;
    this.#heardUntil = this.renderer.simulation.tick;
  }

  /** The frames from index `from` up to, not including, `to`. Those past the last that moves are its hold. */
  async *frames(from = 0, to = this.#spec.frames): AsyncGenerator<SequenceFrame> {
    const { frames, loop, width, height } = this.#spec;
    const turn = loop?.kind === "pingpong" ? Math.min(frames, (frames >> 1) + 1) : frames;
    const moving = Math.min(to, frames);
    let index = from;
    for (; index < Math.min(to, turn); index++) {
      yield { index, pixels: await this.#drawForward(index), stateHash: () => this.renderer.simulation.hash() };
    }
    const batch = Math.max(2, Math.floor(REVERSAL_BYTES / (width * height * 4)));
    for (; index < moving; index += batch) {
      const drawn: SequenceFrame[] = [];
      for (let back = Math.min(moving, index + batch) - 1; back >= index; back--) {
        const { data } = await this.renderer.draw(this.timeline.position(back));
        const hash = this.renderer.simulation.hash();
        drawn.unshift({ index: back, pixels: { width, height, data: data.slice() }, stateHash: () => hash });
      }
      yield* drawn;
    }
    if (to <= frames) return;
    for await (const last of this.frames(frames - 1, frames)) {
      for (index = Math.max(from, frames); index < to; index++) yield { ...last, index };
    }
  }

  async #drawForward(index: number): Promise<Pixels> {
    const { frames, fps, loop, blur, speed = 1 } = this.#spec;
    const position = this.timeline.position(index);
    if (loop?.kind === "fade" && index < loop.overlap) {
      return this.#fadeIn(await this.renderer.draw(position), index, loop.overlap);
    }
    if (loop?.kind === "pingpong") return this.renderer.draw(position, this.timeline.spacing);
    if (loop?.kind !== "period") return this.renderer.draw(position);

    // Trails and blur show the frames before, which the scene's first frames lack: those come from a later period.
    const history = Math.round(this.renderer.simulation.settings.trails * fpsValue(fps)) / speed + (blur ? 1 : 0);
    if (position >= history * loop.stride) return this.renderer.draw(position, loop.stride);
    await this.renderer.seek(position);
    this.#tail ??= this.#openRenderer();
    return this.#tail.draw(this.timeline.position(index + Math.ceil(history / frames) * frames), loop.stride);
  }

  async #fadeIn({ width, height, data }: Pixels, index: number, overlap: number): Promise<Pixels> {
    this.#tail ??= this.#openRenderer();
    this.#blend ??= createPixels(width, height);
    const tail = (await this.#tail.draw(this.timeline.position(index) + this.#spec.frames)).data;
    // Frame 0 is the tail alone, so the step across the seam is an ordinary one.
    const weight = Math.round((256 * index) / overlap);
    const blend = this.#blend.data;
    for (let i = 0; i < blend.length; i++) blend[i] = mixPixels(tail[i], data[i], weight);
    return this.#blend;
  }
}

export const openSequence = async (
  source: SceneSource,
  spec: FrameSpec,
  timeLimit?: number,
  onCue?: (cue: Cue) => void,
): Promise<FrameSequence> => new FrameSequence(source, spec, await assetsOf(source), timeLimit, onCue);
