import { canonicalJson } from "../../base/hashes.js";
import type { FrameSpec } from "../../render/recipe/recipe.js";
import type { Toolchain } from "../../render/recipe/stamp.js";
import { fpsValue } from "../../sim/timeline.js";

/** One thing that is not as it was when a file was made. */
export interface Change {
  what: string;
  was: string;
  now: string;
}

type Facts = Record<string, string | undefined>;

const changesBetween = (was: Facts, now: Facts): Change[] =>
  Object.keys({ ...was, ...now })
    .filter((what) => was[what] !== now[what])
    .map((what) => ({ what, was: was[what] ?? "none", now: now[what] ?? "none" }));

export const describeChange = ({ what, was, now }: Change): string => `${what} was ${was} and is now ${now}`;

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

const settingFacts = ({ seed, width, height, fps, start, transparent, blur, loop }: FrameSpec): Facts => ({
  "the seed": JSON.stringify(seed),
  "the size": `${width}x${height}`,
  "the rate": `${+fpsValue(fps).toFixed(3)} fps`,
  "the frame": String(start),
  transparent: String(transparent),
  "motion blur": blur ? `${blur.samples} samples over ${blur.shutter} degrees` : undefined,
  "the loop": loop?.kind,
});

/** The changes to what the user asks for. A scene may gain and lose parameters without any. */
export function settingChanges(was: FrameSpec, now: FrameSpec): Change[] {
  const shared = Object.keys(was.params).filter((name) => name in now.params);
  const facts = (spec: FrameSpec) => ({ ...settingFacts(spec), ...paramFacts(spec, shared) });
  const changes = changesBetween(facts(was), facts(now));
  if (canonicalJson(was.input) === canonicalJson(now.input)) return changes;
  const [before, after] = [was, now].map(({ input }) => (input ? `${input.length} events long` : "none"));
  return [...changes, { what: "the input script", was: before, now: before === after ? "another as long" : after }];
}

/** The changes to the scene itself: its code, and which parameters it has. */
export function sceneChanges(was: FrameSpec, now: FrameSpec): Change[] {
  const unshared = Object.keys({ ...was.params, ...now.params }).filter(
    (name) => name in was.params !== name in now.params,
  );
  const facts = (spec: FrameSpec) => ({ ...codeFacts(spec), ...paramFacts(spec, unshared) });
  return changesBetween(facts(was), facts(now));
}
