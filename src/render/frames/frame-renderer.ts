import type { LoadedAssets } from "../../raster/assets.js";
import { MotionBlur } from "../../raster/motion-blur.js";
import { freeReadBacks } from "../../raster/read-back.js";
import { Trails } from "../../raster/trails.js";
import { Painter } from "../../scene/painter.js";
import type { SceneSource } from "../../scene/source.js";
import { startSimulation } from "../../scene/start-simulation.js";
import type { Pixels } from "../../sim/scene.js";
import type { Simulation, SimulationHooks } from "../../sim/simulation.js";
import { fpsValue, type Moment, Timeline } from "../../sim/timeline.js";
import type { FrameSpec } from "../recipe/recipe.js";

/** Gives one value to a position that is reached by different sums. */
const snap = (position: number): number => Math.round(position * 65_536) / 65_536;

/** Draws the frame at any position, with motion blur and trails. Going back starts the simulation again. */
export class FrameRenderer {
  simulation: Simulation;
  readonly timeline: Timeline;
  readonly #source: SceneSource;
  readonly #spec: FrameSpec;
  readonly #assets: LoadedAssets;
  readonly #hooks: SimulationHooks;
  /** Frames over which a drawing fades; 0 without trails. */
  readonly #trailFrames: number;
  #painter: Painter | undefined;
  #blur: MotionBlur | undefined;
  #trails: Trails | undefined;
  /** The frame drawn last, where drawing it again would need an earlier state. */
  #last: { position: number; spacing: number; pixels: Pixels } | undefined;

  constructor(source: SceneSource, spec: FrameSpec, assets: LoadedAssets, hooks: SimulationHooks = {}) {
    this.#source = source;
    this.#spec = spec;
    this.#assets = assets;
    this.#hooks = hooks;
    this.simulation = startSimulation(source, spec, hooks);
    this.timeline = new Timeline(spec, this.simulation.settings);
    this.#trailFrames = Math.round(this.simulation.settings.trails * fpsValue(spec.fps));
  }

  /** Whether frames that fall between two steps would repeat, judging by what `draw` has asked for so far. */
  get repeatsFrames(): boolean {
    const { scene, settings } = this.simulation;
    return this.#painter?.interpolates === false && !!scene.step && fpsValue(this.#spec.fps) > settings.rate;
  }

  /** Steps to a position on the timeline, in frames, without drawing. */
  seek(position: number): void {
    const { tick } = this.timeline.momentAt(position);
    if (tick < this.simulation.tick) this.#restart();
    this.simulation.advanceTo(tick);
  }

  /**
   * The frame at a position. Its pixels are valid until the next call.
   * `spacing` is how far apart the frames before it lie, for its trails.
   */
  async draw(exactPosition: number, spacing = 1): Promise<Pixels> {
    const position = snap(exactPosition);
    if (this.#last?.position === position && this.simulation.tick === this.timeline.momentAt(position).tick) {
      return this.#last.pixels;
    }
    const { width, height, blur } = this.#spec;
    const trailFrames = this.#trailFrames;
    if (!trailFrames) {
      const pixels = await this.#expose(position);
      this.#last = blur ? { position, spacing, pixels } : undefined;
      return pixels;
    }

    const gap = Math.round((position - (this.#last?.position ?? -Infinity)) / spacing);
    const earlier = (frames: number) => snap(exactPosition - frames * spacing);
    const continues =
      gap > 0 && gap <= trailFrames && this.#last?.spacing === spacing && this.#last.position === earlier(gap);
    if (!continues) this.#trails?.reset();
    for (let back = continues ? gap - 1 : Math.min(trailFrames, Math.floor(snap(position / spacing))); ; back--) {
      const drawing = await this.#expose(earlier(back));
      this.#trails ??= new Trails(width, height, trailFrames, (this.#painter as Painter).background);
      const pixels = this.#trails.add(drawing);
      if (back > 0) continue;
      this.#last = { position, spacing, pixels };
      return pixels;
    }
  }

  /** One frame without trails. */
  async #expose(position: number): Promise<Pixels> {
    const moments = this.timeline.exposure(position);
    if (moments.length === 1) return this.#paint(moments[0]);
    this.#blur ??= new MotionBlur(this.#spec.width, this.#spec.height);
    for (const moment of moments) this.#blur.add(await this.#paint(moment));
    return this.#blur.average();
  }

  async #paint(moment: Moment): Promise<Pixels> {
    this.#painter?.framebuffer.release();
    await freeReadBacks();
    if (moment.tick < this.simulation.tick) this.#restart();
    if (!this.#painter) {
      this.#painter = new Painter(this.simulation, this.#spec, this.#assets);
      // Trails lie between the background and the drawing, so the drawing needs a clear framebuffer.
      if (this.#trailFrames) this.#painter.framebuffer.background = 0;
    }
    return this.#painter.draw(moment);
  }

  #restart(): void {
    this.simulation = startSimulation(this.#source, this.#spec, this.#hooks);
    this.#painter = undefined;
  }
}
