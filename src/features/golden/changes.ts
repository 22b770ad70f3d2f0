import { canonicalJson, shortHash } from "../../base/hashes.js";
import type { FrameSpec } from "../../render/recipe/recipe.js";
import type { Toolchain } from "../../render/recipe/stamp.js";
import { fpsValue } from "../../sim/timeline.js";

/** One thing that is not as it was when a file was made. */
export interface Change {
  what: string;
  was: string;
  now: string;
  /** Where it is one of a scene's source files or assets: its path from the scene's folder. `was` and `now` are hashes. */
  file?: string;
  /** Where it is a package: its name. `was` and `now` are versions. */
  package?: string;
}

type Facts = Record<string, string | undefined>;

const changesBetween = (was: Facts, now: Facts): Change[] =>
  Object.keys({ ...was, ...now })
    .filter((what) => was[what] !== now[what])
    .map((what) => ({ what, was: was[what] ?? "none", now: now[what] ?? "none" }));

export function describeChange({ what, was, now, file, package: name }: Change): string {
  if ((file ?? name) && was === "none") return `${what}${name ? ` ${now}` : ""} is new`;
  if ((file ?? name) && now === "none") return `${what}${name ? ` ${was}` : ""} is no longer used`;
  return file ? `${what} changed` : `${what} was ${was} and is now ${now}`;
}

const toolchainFacts = ({ motionsim, platform, canvas, ffmpeg }: Toolchain): Facts => ({
  "the motionsim version": motionsim,
  "the platform": platform,
  "the canvas version": canvas,
  "the ffmpeg build": ffmpeg,
});

export const toolchainChanges = (was: Toolchain, now: Toolchain): Change[] =>
  changesBetween(toolchainFacts(was), toolchainFacts(now));

const codeFacts = ({ scene }: FrameSpec): Facts => ({ "the scene": scene.name, "the scene's code": scene.hash });

const paramFacts = ({ params }: FrameSpec, names: string[]): Facts =>
  Object.fromEntries(names.map((name) => [`the parameter ${JSON.stringify(name)}`, JSON.stringify(params[name])]));

/** A setting as JSON. One that is too long for a line ends in a hash, so that it still differs from another. */
function printSetting(value: unknown): string | undefined {
  const text = value === undefined || value === null ? undefined : canonicalJson(value);
  return text && text.length > 80 ? `${text.slice(0, 60)}… ${shortHash(text).slice(0, 8)}` : text;
}

function settingFacts(spec: FrameSpec): Facts {
  const { scene: _scene, params: _params, input: _input, frames: _frames, ...settings } = spec;
  const { seed, width, height, fps, start, transparent, blur, loop, ...others } = settings;
  return {
    "the seed": JSON.stringify(seed),
    "the size": `${width}x${height}`,
    "the rate": `${+fpsValue(fps).toFixed(3)} fps`,
    "the frame": String(start),
    transparent: String(transparent),
    "motion blur": blur ? `${blur.samples} samples over ${blur.shutter} degrees` : undefined,
    "the loop": loop?.kind,
    ...Object.fromEntries(Object.entries(others).map(([name, value]) => [`the ${name} setting`, printSetting(value)])),
  };
}

/** The changes to what the user asks for. A scene may gain and lose parameters without any. */
export function settingChanges(was: FrameSpec, now: FrameSpec): Change[] {
  const shared = Object.keys(was.params).filter((name) => name in now.params);
  const facts = (spec: FrameSpec) => ({ ...settingFacts(spec), ...paramFacts(spec, shared) });
  const changes = changesBetween(facts(was), facts(now));
  if (canonicalJson(was.input) === canonicalJson(now.input)) return changes;
  const [before, after] = [was, now].map(({ input }) => (input ? `${input.length} events long` : "none"));
  return [...changes, { what: "the input script", was: before, now: before === after ? "another as long" : after }];
}

/** The changes to the scene itself: its code, and which parameters it has. `sources` say more than the code's hash. */
export function sceneChanges(was: FrameSpec, now: FrameSpec, sources: Change[] = []): Change[] {
  const unshared = Object.keys({ ...was.params, ...now.params }).filter(
    (name) => name in was.params !== name in now.params,
  );
  const code = sources.length ? sources : changesBetween(codeFacts(was), codeFacts(now));
  return [...code, ...changesBetween(paramFacts(was, unshared), paramFacts(now, unshared))];
}
