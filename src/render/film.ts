import { mixPixels } from "../kit/pixels/blend.js";
import { type LoadedAssets, loadAssets } from "../raster/assets.js";
import { createPixels } from "../raster/pixels.js";
import type { Cue, Pixels } from "../sim/scene.js";
import { fpsValue } from "../sim/timeline.js";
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
  #onCue: ((cue: Cue) => void) | undefined;
  /** Steps before this one have been heard, and are taken again whenever the reel goes back. */
  #heardUntil = -Infinity;
  readonly #shot: Shot;
  readonly #openReel: () => Reel;
  /** Draws the frames past the end that a loop starts with. */
  #tail: Reel | undefined;
  #blend: Pixels | undefined;

  constructor(source: SceneSource, shot: Shot, assets: LoadedAssets, timeLimit?: number, onCue?: (cue: Cue) => void) {
    this.#shot = shot;
    this.#onCue = onCue;
    const hear = (cue: Cue) => cue.tick >= this.#heardUntil && this.#onCue?.(cue);
    this.reel = new Reel(programOf(source), shot, assets, { timeLimit, onCue: hear });
    this.#openReel = () => new Reel(programOf(source), shot, assets, { timeLimit });
  }

  /** Hears each cue of the main simulation from its present step on, while it is set. */
  set onCue(listener: ((cue: Cue) => void) | undefined) {
    this.#onCue = listener;
    this.#heardUntil = this.reel.simulation.tick;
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
      yield { index, pixels: await this.#drawForward(index), stateHash: () => this.reel.simulation.hash() };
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

  async #drawForward(index: number): Promise<Pixels> {
    const { frames, fps, loop, blur } = this.#shot;
    const position = this.position(index);
    if (loop?.kind === "fade" && index < loop.overlap) {
      return this.#fadeIn(await this.reel.draw(position), index, loop.overlap);
    }
    if (loop?.kind === "pingpong") return this.reel.draw(position, ((frames + 1) >> 1) / (frames >> 1 || 1));
    if (loop?.kind !== "period") return this.reel.draw(position);

    // Trails and blur show the frames before, which the scene's first frames lack: those come from a later period.
    const history = Math.round(this.reel.simulation.settings.trails * fpsValue(fps)) + (blur ? 1 : 0);
    if (position >= history * loop.stride) return this.reel.draw(position, loop.stride);
    this.reel.seek(position);
    this.#tail ??= this.#openReel();
    return this.#tail.draw(this.position(index + Math.ceil(history / frames) * frames), loop.stride);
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
