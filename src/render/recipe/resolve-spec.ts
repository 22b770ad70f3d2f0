import { resolve } from "node:path";
import { readDocument } from "../../base/document.js";
import { matchName, UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { Notify } from "../../base/run-context.js";
import type { InputEvent } from "../../sim/input.js";
import { parseInputScript } from "../../sim/input-script.js";
import { resolveParams } from "../../sim/params.js";
import type { Settings } from "../../sim/settings.js";
import { type Fps, fpsValue, frameTime, Timeline, toFps } from "../../sim/timeline.js";
import type { LoadedScene } from "../load-scene.js";
import type { Options, When } from "./options.js";
import type { FrameSpec } from "./recipe.js";

/** Seconds of a loop's cross-fade. */
const FADE_SECONDS = 1;

export const frameAt = (when: When, fps: Fps): number =>
  "frame" in when ? when.frame : Math.round(when.seconds * fpsValue(fps));

function outputSize(stage: Settings, { size, scale = 1 }: Options): { width: number; height: number } {
  const even = (side: number) => Math.max(2, 2 * Math.round(side / 2));
  const [width, height] = size
    ? size.width
      ? [size.width, size.height]
      : [even((stage.width * size.height) / stage.height), even(size.height)]
    : [stage.width, stage.height].map((side) => Math.max(1, Math.round(side * scale)));
  if (Math.max(width, height) > LIMITS.side) {
    throw new UsageError(`The output would be ${width}x${height}, over the limit of ${LIMITS.side} pixels a side.`);
  }
  return { width, height };
}

function readInput(input: Options["input"], folder: string): InputEvent[] | null {
  if (input === undefined) return null;
  if (typeof input !== "string") return parseInputScript(input, ([event = 0]) => `Input event ${Number(event) + 1}`);
  const { data, locate } = readDocument(resolve(folder, input), "input script");
  return parseInputScript(data, locate);
}

function resolveLength(
  options: Options,
  { duration, period }: Settings,
  fps: Fps,
  notify: Notify,
): Pick<FrameSpec, "frames" | "loop"> {
  const toFrames = (seconds: number) => Math.max(1, Math.round(seconds * fpsValue(fps)));
  const asked = options.frames ?? (options.duration && toFrames(options.duration));
  if (options.loop === "auto" && period) {
    const periods = asked ? Math.max(1, Math.round(frameTime(asked, fps) / period)) : 1;
    const frames = toFrames(periods * period);
    if (asked && frames !== asked)
      notify(`The scene repeats every ${+period.toFixed(3)} s, so the loop has ${frames} frames, not ${asked}.`);
    return { frames, loop: { kind: "period", stride: +((periods * period * fpsValue(fps)) / frames).toFixed(12) } };
  }
  const frames = asked ?? toFrames(duration);
  if (!options.loop || frames < 2) return { frames, loop: null };
  if (options.loop === "pingpong") return { frames, loop: { kind: "pingpong" } };
  return { frames, loop: { kind: "fade", overlap: Math.min(toFrames(FADE_SECONDS), frames >> 1) } };
}

const identityOf = ({ source: { name, path, hash } }: LoadedScene) => ({ name, builtin: path === null, hash });

function checkSteps(spec: FrameSpec, settings: Settings): void {
  const { steps } = new Timeline(spec, settings);
  if (steps > LIMITS.steps) throw new UsageError(`This would take ${steps} steps, over the limit of ${LIMITS.steps}.`);
}

/** Fills in what the options leave to the scene. Paths are relative to `folder`. */
export async function resolveSpec(
  scene: LoadedScene,
  options: Options,
  folder = ".",
  notify: Notify = () => {},
): Promise<FrameSpec> {
  const preset = options.preset && scene.presets[matchName("preset", options.preset, Object.keys(scene.presets))];
  const params = resolveParams(scene.params, preset || {}, options.set ?? {});
  const settings = await scene.settings({ params });
  const fps = options.fps ?? toFps(Math.min(settings.rate, LIMITS.fps));
  const start = options.start ? frameAt(options.start, fps) : 0;
  const { frames, loop } = resolveLength(options, settings, fps, notify);
  if (start + frames - 1 > LIMITS.frames || frames > LIMITS.frames) {
    throw new UsageError(`The last frame would be ${start + frames - 1}, over the limit of ${LIMITS.frames} frames.`);
  }
  const { motionBlur: samples = 1, shutter = 180 } = options;
  const spec: FrameSpec = {
    scene: identityOf(scene),
    params,
    seed: options.seed ?? "1",
    input: readInput(options.input, folder),
    ...outputSize(settings, options),
    transparent: options.transparent ?? false,
    fps,
    start,
    frames,
    blur: samples > 1 ? { samples, shutter } : null,
    loop,
  };
  checkSteps(spec, settings);
  return spec;
}

/** Checks a stored spec against its scene: the parameters' types and ranges, and the steps. Fills in new parameters. */
export async function fitToScene<Spec extends FrameSpec>(spec: Spec, scene: LoadedScene): Promise<Spec> {
  const params = resolveParams(scene.params, spec.params);
  checkSteps(spec, await scene.settings({ ...spec, params }));
  return { ...spec, params, scene: identityOf(scene) };
}
