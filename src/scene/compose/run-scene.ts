import { LIMITS } from "../../base/limits.js";
import { allowEmbedding, type Embedding } from "../../kit/compose/embed.js";
import { type InputEvent, isPlayEvent } from "../../sim/input.js";
import { parseInputScript } from "../../sim/input-script.js";
import type { Scene } from "../../sim/scene.js";
import type { Simulation, SimulationHooks } from "../../sim/simulation.js";
import { type DirectedView, deepestPlacement } from "./framing.js";
import { HeldScene, pixelBounds } from "./held-scene.js";
import { KeptCanvas, keepsCanvas } from "./kept-canvas.js";
import type { OwnAssets } from "./own-assets.js";
import { shareInput } from "./shared-input.js";
import { drawsAsItSteps } from "./stops.js";

/** What a running scene needs beside its code and conditions. */
export interface Surroundings {
  output: DirectedView;
  hooks: SimulationHooks;
  assets: OwnAssets;
  /** The assets of a scene that it embeds. */
  assetsOf(scene: Scene): OwnAssets;
  /** Whether a kept canvas is the scene's own business, as a page's is. */
  keepsOwnCanvas?: boolean;
  /** The simulations that hold it, outermost first. */
  holders: Simulation[];
}

const DEEPEST = 16;

/** Starts the simulation that `create` makes, able to embed others, and with a kept canvas if it asks for one. */
export function runScene(create: (hooks: SimulationHooks) => Simulation, surroundings: Surroundings): Simulation {
  const { output, hooks, assets, keepsOwnCanvas } = surroundings;
  let kept: KeptCanvas | undefined;
  const simulation = create({
    ...hooks,
    beforeWarmup: true,
    beforeInit(holder) {
      allowEmbedding(holder, (embedding) => startEmbedded(holder, embedding, surroundings));
      hooks.beforeInit?.(holder);
    },
    afterStep(stepped) {
      kept?.draw();
      hooks.afterStep?.(stepped);
    },
  });
  if (keepsCanvas(simulation) && !keepsOwnCanvas) {
    kept = new KeptCanvas(simulation, output, assets.load());
  }
  if (!hooks.beforeWarmup) simulation.advanceTo(0);
  return simulation;
}

/** An embedded scene's rectangle as an output of its own. */
function outputOf(holder: Simulation, { rectangle, transparent, cover }: Embedding, outer: DirectedView): DirectedView {
  const { scaleX, scaleY, left, top } = deepestPlacement(holder.settings, outer);
  const bounds = pixelBounds(rectangle, { a: scaleX, d: scaleY, e: left, f: top });
  const sides = [bounds.right - bounds.left, bounds.bottom - bounds.top];
  const shrink = Math.min(1, LIMITS.side / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * shrink)));
  return {
    width,
    height,
    transparent: transparent || outer.transparent,
    fit: cover ? "cover" : undefined,
    fps: outer.fps,
  };
}

function parseScript(script: unknown): InputEvent[] {
  const events = parseInputScript(script, ([event = 0]) => `An embedded scene's input event ${Number(event) + 1}`);
  if (events.every((event) => isPlayEvent(event) || "set" in event)) return events;
  throw new TypeError("speed, view and caption events direct a whole output, and cannot be given to an embedded scene");
}

function startEmbedded(holder: Simulation, embedding: Embedding, outer: Surroundings): HeldScene {
  const { scene, rectangle, params, seed, input, gain, sharesParams } = embedding;
  const holders = [...outer.holders, holder];
  if (holders.length > DEEPEST)
    throw new RangeError(`scenes are embedded over ${DEEPEST} deep. Look for one that holds itself.`);
  const output = outputOf(holder, embedding, outer.output);
  const assets = outer.assetsOf(scene);
  const shares = input === "shared" && holder.hasInput;
  const script = shares ? [] : input === undefined || input === "shared" ? null : parseScript(input);
  const beforeInit = (held: Simulation) => {
    if (shares) shareInput(holder, held, embedding);
    if (sharesParams) Object.assign(held, { paramsAt: (seconds: number) => holder.paramsAt(seconds) });
  };
  const create = (hooks: SimulationHooks) => holder.hold(scene, { params, seed, input: script }, hooks);
  const held = new HeldScene({
    holder,
    rectangle,
    output,
    assets: assets.load(),
    isPanel: false,
    start: (onCue) =>
      runScene(create, { output, hooks: { onCue, beforeInit }, assets, assetsOf: outer.assetsOf, holders }),
    onCue(cue) {
      const sound = typeof cue.sound === "string" ? assets.fullName(cue.sound) : cue.sound;
      if (gain > 0) outer.hooks.onCue?.({ ...cue, sound, gain: cue.gain * gain });
    },
  });
  const { persist, trails } = held.simulation.settings;
  if (persist || trails > 0) drawsAsItSteps(holders[0]);
  return held;
}
