import type { Progress } from "../../../base/run-context.js";
import type { Placement } from "../../../raster/context/stage.js";
import { FrameRenderer } from "../../../render/frames/frame-renderer.js";
import type { FrameSpec } from "../../../render/recipe/recipe.js";
import { advance } from "../../../scene/advance.js";
import { assetsOf } from "../../../scene/assets.js";
import { placeStage, shiftPlacement, viewGlides } from "../../../scene/compose/framing.js";
import type { HeldScene } from "../../../scene/compose/held-scene.js";
import { layOutPanels } from "../../../scene/compose/panel-layout.js";
import type { SceneSource } from "../../../scene/source.js";
import type { InputEvent } from "../../../sim/input.js";
import type { Pixels } from "../../../sim/scene.js";
import type { Settings } from "../../../sim/settings.js";
import type { Simulation } from "../../../sim/simulation.js";
import { fpsValue, Timeline } from "../../../sim/timeline.js";
import { SoundFeed } from "./sound-feed.js";

/** How long one request steps toward a far frame, before the page may ask for another. */
const SLICE_MS = 150;

/** One run of a scene that a page moves about in. Going back starts it again. */
export class Playhead {
  readonly renderer: FrameRenderer;
  readonly sound: SoundFeed;
  readonly #spec: FrameSpec;
  readonly #settings: Settings;
  /** The frame that the simulation is at, unless it is on its way to one. */
  #drawn: number | undefined;

  /** `settings` are the scene's own, which those of a grid of it are not. */
  constructor(source: SceneSource, spec: FrameSpec, settings: Settings, timeLimit: number) {
    this.#spec = spec;
    this.#settings = settings;
    this.sound = new SoundFeed(source, spec);
    this.renderer = new FrameRenderer(source, spec, assetsOf(source), { timeLimit, onCue: this.sound.hear });
  }

  /** Passes live input to the scene, or to every panel of a grid. */
  play(events: readonly InputEvent[]): void {
    const { simulation } = this.renderer;
    // A run that starts again reads them from here.
    for (const event of events) (this.#spec.input as InputEvent[]).push(event);
    const players: Simulation[] = this.#spec.panels
      ? (simulation.state as { panels: HeldScene[] }).panels.map((panel) => panel.simulation)
      : [simulation];
    for (const { input } of players) for (const event of events) input.add(event);
  }

  /** Steps toward a frame for a short while. Returns how far it has come, or undefined once the frame can be drawn. */
  async approach(frame: number): Promise<Progress | undefined> {
    const { renderer } = this;
    const deadline = performance.now() + SLICE_MS;
    const total = this.#firstTickOf(frame);
    const isBehind = this.#drawn === undefined ? total < renderer.simulation.tick : this.#moving(frame) < this.#drawn;
    if (isBehind) {
      this.#drawn = undefined;
      this.sound.forget();
      if (total < renderer.simulation.tick) await renderer.seek(0);
    }
    const { simulation } = renderer;
    for (let stride = 1; simulation.tick < total; ) {
      const started = performance.now();
      if (started > deadline) return { done: simulation.tick, total };
      this.#drawn = undefined;
      await advance(simulation, Math.min(total, simulation.tick + stride));
      if (performance.now() - started < SLICE_MS / 10) stride *= 2;
    }
    return undefined;
  }

  /** The pixels of a frame, valid until the next is drawn. */
  draw(frame: number): Promise<Pixels> {
    this.#drawn = this.#moving(frame);
    return this.renderer.draw(this.#drawn);
  }

  /** Where the stage lies in a frame: once, or once for each panel. */
  placements(frame: number): Placement[] {
    const [spec, settings] = [this.#spec, this.#settings];
    const { view } = new Timeline(spec, settings).momentAt(this.#moving(frame));
    const whole = { x: 0, y: 0, width: spec.width, height: spec.height };
    return (spec.panels ? layOutPanels(settings, spec).rectangles : [whole]).map(({ x, y, width, height }) => {
      const placement = placeStage(settings, { width, height, fit: spec.fit }, view, viewGlides(spec));
      return shiftPlacement({ ...placement, window: { left: 0, top: 0, right: width, bottom: height } }, -x, -y);
    });
  }

  /** A frame of the hold shows the last one that moves. */
  #moving(frame: number): number {
    return Math.min(frame, this.#spec.frames - 1);
  }

  /** The earliest step that a frame's trails and motion blur show. */
  #firstTickOf(frame: number): number {
    const { timeline } = this.renderer;
    const { trails, rate } = this.#settings;
    const position = this.#moving(frame);
    if (!trails) return timeline.exposure(timeline.sceneFrame(position))[0].tick;
    // Trails are made of whole frames, each with its blur, so they reach up to three frames further back.
    const margin = (3 * rate) / fpsValue(this.#spec.fps);
    return Math.max(0, Math.floor(timeline.momentAt(position).tick - trails * rate - margin));
  }
}
