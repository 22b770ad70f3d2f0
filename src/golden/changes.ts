import { canonicalJson, type Shot } from "../render/recipe.js";
import type { Maker } from "../render/stamp.js";
import { fpsValue } from "../sim/timeline.js";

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

const makerFacts = ({ motionsim, platform, canvas, ffmpeg }: Maker): Facts => ({
  "the motionsim version": motionsim,
  "the platform": platform,
  "the canvas version": canvas,
  "the ffmpeg build": ffmpeg,
});

export const makerChanges = (was: Maker, now: Maker): Change[] => changesBetween(makerFacts(was), makerFacts(now));

const codeFacts = ({ scene }: Shot): Facts => ({ "the scene": scene.name, "the scene's code": scene.hash });

const paramFacts = ({ params }: Shot, names: string[]): Facts =>
  Object.fromEntries(names.map((name) => [`the parameter ${JSON.stringify(name)}`, JSON.stringify(params[name])]));

const settingFacts = ({ seed, width, height, fps, start, transparent, blur, loop }: Shot): Facts => ({
  "the seed": JSON.stringify(seed),
  "the size": `${width}x${height}`,
  "the rate": `${+fpsValue(fps).toFixed(3)} fps`,
  "the frame": String(start),
  transparent: String(transparent),
  "motion blur": blur ? `${blur.samples} samples over ${blur.shutter} degrees` : undefined,
  "the loop": loop?.kind,
});

/** The changes to what the user asks for. A scene may gain and lose parameters without any. */
export function settingChanges(was: Shot, now: Shot): Change[] {
  const shared = Object.keys(was.params).filter((name) => name in now.params);
  const facts = (shot: Shot) => ({ ...settingFacts(shot), ...paramFacts(shot, shared) });
  const changes = changesBetween(facts(was), facts(now));
  if (canonicalJson(was.input) === canonicalJson(now.input)) return changes;
  const [before, after] = [was, now].map(({ input }) => (input ? `${input.length} events long` : "none"));
  return [...changes, { what: "the input script", was: before, now: before === after ? "another as long" : after }];
}

/** The changes to the scene itself: its code, and which parameters it has. */
export function sceneChanges(was: Shot, now: Shot): Change[] {
  const unshared = Object.keys({ ...was.params, ...now.params }).filter(
    (name) => name in was.params !== name in now.params,
  );
  const facts = (shot: Shot) => ({ ...codeFacts(shot), ...paramFacts(shot, unshared) });
  return changesBetween(facts(was), facts(now));
}
