import { mixPixels } from "../kit/pixels/blend.js";
import { type LoadedAssets, loadAssets } from "../raster/assets.js";
import { createPixels } from "../raster/pixels.js";
import type { Cue, Pixels } from "../sim/scene.js";
import { fingerprint, type Shot } from "./recipe.js";
import { Reel } from "./reel.js";
import { programOf } from "./scene-program.js";
import type { SceneSource } from "./scene-source.js";

export interface FilmFrame {
  /** Counted from the shot's first frame. */
  index: number;
  /** Valid until the next frame is asked for. */
  pixels: Pixels;
  /** The state hash. It can be asked for until the next frame is. */
  stateHash(): string;
}

/** Memory for frames that are drawn forward to be shown backward. */
const REVERSAL_BYTES = 128 * 2 ** 20;

/** A shot's frames in the order that they are shown, loops included. */
export class Film {
  readonly reel: Reel;
  /** Hears each cue of the main simulation while it is set. */
  onCue: ((cue: Cue) => void) | undefined;
  readonly #shot: Shot;
  readonly #openReel: () => Reel;
  /** Draws the frames past the end that a cross-fade starts from. */
  #tail: Reel | undefined;
  #blend: Pixels | undefined;

  constructor(source: SceneSource, shot: Shot, assets: LoadedAssets, timeLimit?: number, onCue?: (cue: Cue) => void) {
    this.#shot = shot;
    this.onCue = onCue;
    this.reel = new Reel(programOf(source), shot, assets, { timeLimit, onCue: (cue) => this.onCue?.(cue) });
    this.#openReel = () => new Reel(programOf(source), shot, assets, { timeLimit });
  }

  /** Where a frame of the output lies on the scene's timeline, in frames. */
  position(index: number): number {
    const { start, frames, loop } = this.#shot;
    if (loop?.kind === "period") return start + index * loop.stride;
    if (loop?.kind !== "pingpong") return start + index;
    // With an odd count the way out is one step shorter than the way back, and is stretched so that no frame doubles.
    const [out, back] = [frames >> 1, (frames + 1) >> 1];
    return start + (index <= out ? (index * back) / out : frames - index);
  }

  /** The frames from index `from` up to, not including, `to`. */
  async *frames(from = 0, to = this.#shot.frames): AsyncGenerator<FilmFrame> {
    const { frames, loop, width, height } = this.#shot;
    const turn = loop?.kind === "pingpong" ? (frames >> 1) + 1 : Infinity;
    let index = from;
    for (; index < Math.min(to, turn); index++) {
      const pixels = await this.reel.draw(this.position(index));
      const fading = loop?.kind === "fade" && index < loop.overlap;
      const shown = fading ? await this.#fadeIn(pixels, index, loop.overlap) : pixels;
      yield { index, pixels: shown, stateHash: () => this.reel.simulation.hash() };
    }
    const batch = Math.max(2, Math.floor(REVERSAL_BYTES / (width * height * 4)));
    for (; index < to; index += batch) {
      const drawn: FilmFrame[] = [];
      for (let back = Math.min(to, index + batch) - 1; back >= index; back--) {
        const { data } = await this.reel.draw(this.position(back));
        const hash = this.reel.simulation.hash();
        drawn.unshift({ index: back, pixels: { width, height, data: data.slice() }, stateHash: () => hash });
      }
      yield* drawn;
    }
  }

  async #fadeIn({ width, height, data }: Pixels, index: number, overlap: number): Promise<Pixels> {
    this.#tail ??= this.#openReel();
    this.#blend ??= createPixels(width, height);
    const tail = (await this.#tail.draw(this.position(index) + this.#shot.frames)).data;
    // Frame 0 is the tail alone, so the step across the seam is an ordinary one.
    const weight = Math.round((256 * index) / overlap);
    const blend = this.#blend.data;
    for (let i = 0; i < blend.length; i++) blend[i] = mixPixels(tail[i], data[i], weight);
    return this.#blend;
  }
}

const loadedAssets = new Map<string, Promise<LoadedAssets>>();

/** A scene's images and fonts, loaded once on each thread. */
export function assetsOf({ assets }: SceneSource): Promise<LoadedAssets> {
  const key = fingerprint(assets);
  const loading = loadedAssets.get(key) ?? loadAssets(assets);
  // One scene's at a time: a long-lived worker meets many.
  loadedAssets.clear();
  loadedAssets.set(key, loading);
  return loading;
}

export const openFilm = async (
  source: SceneSource,
  shot: Shot,
  timeLimit?: number,
  onCue?: (cue: Cue) => void,
): Promise<Film> => new Film(source, shot, await assetsOf(source), timeLimit, onCue);
