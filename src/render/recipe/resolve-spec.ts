import { matchName, UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { Notify } from "../../base/run-context.js";
import { shownSize } from "../../scene/compose/panel-layout.js";
import { DEFAULT_WINDOW } from "../../scene/page/page-source.js";
import { isPlayEvent } from "../../sim/input.js";
import { type Params, resolveParams } from "../../sim/params.js";
import type { Settings } from "../../sim/settings.js";
import { type Fps, fpsValue, frameTime, Timeline, toFps } from "../../sim/timeline.js";
import { isPage, type LoadedScene } from "../load-scene.js";
import type { When } from "./option-values.js";
import type { Options } from "./options.js";
import type { FrameSpec } from "./recipe.js";
import { fitScript, resolveScript } from "./resolve-script.js";
import { axesOf, combine, describeVariation, type Variation } from "./variations.js";

/** Seconds of a loop's cross-fade. */
const FADE_SECONDS = 1;

export const frameAt = (when: When, fps: Fps): number =>
  "frame" in when ? when.frame : Math.round(when.seconds * fpsValue(fps));

function outputSize(
  stage: { width: number; height: number },
  { size, scale = 1 }: Options,
): { width: number; height: number } {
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

function resolveLength(
  options: Options,
  { duration, period }: Pick<Settings, "duration" | "period">,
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

/** The panels that `vary` and `seeds` ask for. */
function resolveGrid(
  scene: LoadedScene,
  options: Options,
  paramsOf: (variation: Variation) => Params,
  seed: string,
): Pick<FrameSpec, "panels"> {
  const axes = axesOf(scene, options, options.vary?.length === 1 && !options.seeds ? 4 : 3, LIMITS.panels);
  if (!axes.length) return {};
  const panels = combine(axes, LIMITS.panels).map((variation) => {
    const params = paramsOf(variation);
    return { label: describeVariation(variation, params).join(" · "), seed: variation.seed ?? seed, params };
  });
  return { panels };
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
  const paramsOf = ({ set = {} }: Variation = {}) => resolveParams(scene.params, preset || {}, options.set ?? {}, set);
  const { seed = "1", speed = 1, motionBlur: samples = 1, shutter = 180, view, caption, fit, window, canvas } = options;
  const [params, input] = [paramsOf(), resolveScript(options.input, scene.params, folder)];
  const page =
    isPage(scene) && (window || canvas) ? { window: window ?? DEFAULT_WINDOW, canvas: canvas ?? null } : undefined;
  const settings = await scene.settings({ params, page });
  const grid = resolveGrid(scene, options, paramsOf, seed);

  const fps = options.fps ?? toFps(Math.min(settings.rate, LIMITS.fps));
  const start = options.start ? frameAt(options.start, fps) : 0;
  // A scene repeats only while nothing directs it, and a grid's panels may each have a period of their own.
  const repeats = settings.period && !grid.panels && (input ?? []).every(isPlayEvent);
  const period = repeats ? (settings.period as number) / speed : undefined;
  const { frames, loop } = resolveLength(options, { ...settings, period }, fps, notify);
  const hold = Math.round((options.hold ?? 0) * fpsValue(fps));
  const last = start + frames + hold - 1;
  if (last > LIMITS.frames || frames > LIMITS.frames) {
    throw new UsageError(`The last frame would be ${last}, over the limit of ${LIMITS.frames} frames.`);
  }
  // What is not asked for is left out, so that a recipe says no more than it needs to.
  const framing = { ...(view && { view }), ...(fit === "cover" && { fit }), ...grid };
  const spec: FrameSpec = {
    scene: identityOf(scene),
    params,
    seed,
    input,
    ...outputSize(shownSize(settings, framing), options),
    transparent: options.transparent ?? false,
    fps,
    start,
    frames,
    blur: samples > 1 ? { samples, shutter } : null,
    loop,
    ...framing,
    ...(page && { page }),
    ...(speed !== 1 && { speed }),
    ...(hold > 0 && { hold }),
    ...(caption && { caption }),
  };
  checkSteps(spec, settings);
  await scene.checkScript(spec);
  return spec;
}

/** Checks a stored spec against its scene: the parameters' types and ranges, and the steps. Fills in new parameters. */
export async function fitToScene<Spec extends FrameSpec>(spec: Spec, scene: LoadedScene): Promise<Spec> {
  const params = resolveParams(scene.params, spec.params);
  checkSteps(spec, await scene.settings({ ...spec, params }));
  const input = spec.input && fitScript(spec.input, scene.params);
  const panels = spec.panels?.map((panel) => ({ ...panel, params: resolveParams(scene.params, panel.params) }));
  return { ...spec, params, input, ...(panels && { panels }), scene: identityOf(scene) };
}
