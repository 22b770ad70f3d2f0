import type { LoadedAssets } from "../../raster/assets.js";
import { MotionBlur } from "../../raster/motion-blur.js";
import { freeReadBacks } from "../../raster/read-back.js";
import { Trails } from "../../raster/trails.js";
import { advance } from "../../scene/advance.js";
import { Captions } from "../../scene/compose/captions.js";
import { Painter } from "../../scene/painter.js";
import type { SceneSource } from "../../scene/source.js";
import { startSimulation } from "../../scene/start-simulation.js";
import type { Pixels } from "../../sim/scene.js";
import type { Simulation, SimulationHooks } from "../../sim/simulation.js";
import { fpsValue, type Moment, snap, Timeline } from "../../sim/timeline.js";
import type { FrameSpec } from "../recipe/recipe.js";

/** Draws the frame at any position, with motion blur and trails. Going back starts the simulation again. */
export class FrameRenderer {
  simulation: Simulation;
  readonly timeline: Timeline;
  /** Hears each drawing that goes into a frame: motion blur and trails take several. */
  onPaint?: (painter: Painter, moment: Moment) => void;
  readonly #source: SceneSource;
  readonly #spec: FrameSpec;
  readonly #assets: LoadedAssets;
  readonly #hooks: SimulationHooks;
  /** Frames over which a drawing fades; 0 without trails. */
  readonly #trailFrames: number;
  #painter: Painter | undefined;
  #captions: Captions | undefined;
  #blur: MotionBlur | undefined;
  #trails: Trails | undefined;
  /** The newest scene frame in the trails, and how it looks over them. */
  #trailEnd: { frame: number; spacing: number; pixels: Pixels } | undefined;
  /** The scene frame drawn last, where drawing it again would need an earlier state. */
  #last: { frame: number; pixels: Pixels } | undefined;

  constructor(source: SceneSource, spec: FrameSpec, assets: LoadedAssets, hooks: SimulationHooks = {}) {
    this.#source = source;
    this.#spec = spec;
    this.#assets = assets;
    // The first seek or draw takes the warm-up too, in which a kept canvas needs the same pauses as later.
    this.#hooks = { ...hooks, beforeWarmup: true };
    this.simulation = startSimulation(source, spec, this.#hooks);
    this.timeline = new Timeline(spec, this.simulation.settings);
    this.#trailFrames = Math.round(this.simulation.settings.trails * fpsValue(spec.fps));
  }

  /** Whether frames that fall between two steps would repeat, judging by what `draw` has asked for so far. */
  get repeatsFrames(): boolean {
    const { scene, settings } = this.simulation;
    const { fps, speed = 1 } = this.#spec;
    return (
      !settings.persist &&
      this.#painter?.interpolates === false &&
      !!scene.step &&
      fpsValue(fps) > settings.rate * speed
    );
  }

  /** Steps to a position on the timeline without drawing. */
  async seek(position: number): Promise<void> {
    const { tick } = this.timeline.momentAt(position);
    if (tick < this.simulation.tick) this.#restart();
    await advance(this.simulation, tick);
  }

  /**
   * The frame at a position. Its pixels are valid until the next call.
   * `spacing` is how far apart the frames before it lie, for its trails.
   */
  async draw(position: number, spacing = 1): Promise<Pixels> {
    const [frame, moment] = [this.timeline.sceneFrame(position), this.timeline.momentAt(position)];
    const last = this.#last;
    if (last?.frame === frame && this.simulation.tick === moment.tick) return last.pixels;
    let pixels = await (this.#trailFrames ? this.#drawOverTrails(position, spacing) : this.#expose(frame));
    if (moment.caption) {
      this.#captions ??= new Captions(this.#spec, this.#assets);
      pixels = this.#captions.over(pixels, moment.caption);
    }
    this.#last = this.#trailFrames || this.#spec.blur ? { frame, pixels } : undefined;
    return pixels;
  }

  async #drawOverTrails(position: number, spacing: number): Promise<Pixels> {
    const length = this.#trailFrames;
    this.#trails ??= new Trails(this.#spec.width, this.#spec.height, length);
    const trails = this.#trails;
    const newest = this.timeline.newestInTrail(position, spacing);
    const earlier = (frames: number) => snap(newest - frames * spacing);
    const frame = this.timeline.sceneFrame(position);
    const isBetween = frame > earlier(0);

    const end = this.#trailEnd;
    const gap = Math.round((newest - (end?.frame ?? -Infinity)) / spacing);
    const continues =
      gap >= (isBetween ? 0 : 1) && gap <= length && end?.spacing === spacing && end.frame === earlier(gap);
    if (!continues) trails.reset();
    const background = () => (this.#painter as Painter).background;
    for (let back = continues ? gap - 1 : Math.min(length, Math.floor(snap(newest / spacing))); back >= 0; back--) {
      const drawing = await this.#expose(earlier(back), earlier(back) - 1);
      this.#trailEnd = { frame: earlier(back), spacing, pixels: trails.add(drawing, background()) };
    }
    if (!isBetween) return this.#trailEnd?.pixels as Pixels;
    return trails.showBetween(await this.#expose(frame, earlier(0)), background(), (frame - newest) / spacing);
  }

  /** One scene frame without trails. */
  async #expose(frame: number, earliest?: number): Promise<Pixels> {
    const moments = this.timeline.exposure(frame, earliest);
    if (moments.length === 1) return this.#paint(moments[0]);
    this.#blur ??= new MotionBlur(this.#spec.width, this.#spec.height);
    for (const moment of moments) this.#blur.add(await this.#paint(moment));
    return this.#blur.average();
  }

  async #paint(moment: Moment): Promise<Pixels> {
    this.#painter?.framebuffer.release();
    await freeReadBacks();
    if (moment.tick < this.simulation.tick) this.#restart();
    // Painting takes one step itself, under the same watch on the time limit.
    if (this.simulation.tick < moment.tick - 1) await advance(this.simulation, moment.tick);
    if (!this.#painter) {
      this.#painter = new Painter(this.simulation, this.#spec, this.#assets);
      // Trails lie between the background and the drawing, so the drawing needs a clear framebuffer.
      if (this.#trailFrames) this.#painter.framebuffer.background = 0;
    }
    const pixels = this.#painter.draw(moment);
    this.onPaint?.(this.#painter, moment);
    return pixels;
  }

  #restart(): void {
    this.simulation = startSimulation(this.#source, this.#spec, this.#hooks);
    this.#painter = undefined;
  }
}
