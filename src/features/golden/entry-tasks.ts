import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SceneError } from "../../base/errors.js";
import { canonicalJson } from "../../base/hashes.js";
import type { Recipe } from "../../render/recipe/recipe.js";
import {
  type Capture,
  type CaptureOptions,
  captureFrames,
  goldenPng,
  type LiveCapture,
  specOfCapture,
} from "./capture.js";
import { type Comparison, compareWithGolden, explain, isCurrent } from "./compare.js";
import { type Sources, sourcesOf } from "./diagnosis/sources.js";
import { outlineState } from "./diagnosis/state-outline.js";
import { type FirstDifference, findFirstDifference, hashSteps, type Run } from "./diagnosis/steps.js";
import { hashBytes, hashImage } from "./image.js";
import { type FrameResult, leaveEvidence } from "./report/evidence.js";
import type { Golden, Manifest } from "./store/manifest.js";
import { drawsAlike, thisPixelToolchain } from "./toolchain.js";

/** The frames of one simulation, for a worker. */
export interface EntryTask extends Run {
  name: string;
  recipe: Recipe;
  /** In order, each with what is recorded for it. */
  frames: { frame: number; file: string; golden?: Golden }[];
  goldenDir: string;
  tolerance?: number;
  /** The one frame of a test's assertion. It is compared in place of the one that is drawn here. */
  given?: Capture;
}

async function* capturesOf(task: EntryTask, options: CaptureOptions) {
  const { frames, given } = task;
  const numbers = frames.map(({ frame }) => frame);
  let index = 0;
  for await (const drawn of captureFrames(task, numbers, options)) {
    const { file, golden } = frames[index++];
    // A test may have painted on its frame, and the calls then say nothing of it.
    const calls = given && hashImage(given) !== hashImage(drawn) ? undefined : drawn.calls;
    yield { capture: { ...drawn, ...given, calls }, file, golden, path: join(task.goldenDir, file) };
  }
}

/** Compares an entry's frames. If its scene fails, so do the frames that it did not reach. */
export async function checkEntry(task: EntryTask & { reportDir: string; damage?: string }): Promise<FrameResult[]> {
  const { frames, tolerance, reportDir, damage } = task;
  const results: FrameResult[] = [];
  const steps = frames.flatMap(({ golden }) => golden?.steps ?? []);
  const withCalls = tolerance === undefined && frames.some(({ golden }) => golden?.callsHash && !drawsAlike(golden));
  // A record from version 1, which has no steps, was made without those searches.
  const isKnown = frames.every(
    ({ frame, golden }) =>
      golden?.steps && canonicalJson(golden.recipe) === canonicalJson(specOfCapture({ ...task, frame })),
  );
  const nothingRecorded: Comparison = damage
    ? { status: "damaged", message: damage }
    : { status: "missing", message: "No golden is recorded." };
  let sources: Sources | undefined;
  let firstDifference: Promise<FirstDifference | undefined> | undefined;
  try {
    for await (const { capture, file, golden, path } of capturesOf(task, { withCalls, isKnown })) {
      let { expected, ...verdict } = golden ? compareWithGolden(capture, golden, path, tolerance) : nothingRecorded;
      if (golden && (verdict.status === "simulation" || verdict.status === "drawing")) {
        sources ??= sourcesOf(task.source);
        verdict = explain(verdict, capture, golden, sources);
      }
      if (verdict.status === "simulation" && steps.length) {
        firstDifference ??= findFirstDifference(task, steps, capture.tick);
        verdict.firstDifference = await firstDifference;
      }
      const result = { frame: capture.frame, file, ...verdict };
      results.push(verdict.status === "pass" ? result : leaveEvidence(result, reportDir, capture, path, expected));
    }
  } catch (error) {
    if (!(error instanceof SceneError)) throw error;
    for (const { frame, file } of frames.slice(results.length)) {
      results.push({ frame, file, status: "error", message: error.message });
    }
  }
  return results;
}

/** Writes a frame's PNG, and returns what the manifest says of it. */
function writePicture(capture: LiveCapture, path: string) {
  const png = goldenPng(capture);
  writeFileSync(path, png);
  return { pixelHash: hashImage(capture), fileHash: hashBytes(png), ...thisPixelToolchain() };
}

/** What has to be right in a record whose picture is. Older sources and recipes still tell what has changed since. */
const essentials = ({ name, project, callsHash, steps, state, sources }: Golden) =>
  canonicalJson({ name, project, callsHash, steps, isComplete: state !== undefined && !!sources });

/** The records that have to be stored. The files of those in `redrawn` are in the task's `staging`. */
export async function recordEntry(
  task: EntryTask & { staging: string; force: boolean; project?: string },
): Promise<{ records: Manifest; redrawn: string[] }> {
  const { name, project, force, tolerance } = task;
  const sources = sourcesOf(task.source);
  const drafts: { file: string; tick: number; record: Golden; kept?: Golden }[] = [];
  for await (const { capture, file, golden, path } of capturesOf(task, { withCalls: true })) {
    const { frame, tick, hash: stateHash, calls } = capture;
    const kept = golden && !force && isCurrent(capture, golden, path, tolerance) ? golden : undefined;
    const picture = kept ?? writePicture(capture, join(task.staging, file));
    const callsHash = kept && !drawsAlike(kept) && !calls?.isPortable ? kept.callsHash : calls?.hash;
    const details = { callsHash, sources, recipe: specOfCapture(capture), state: outlineState(capture.state()) };
    drafts.push({ file, tick, kept, record: { ...picture, name, project, frame, stateHash, ...details } });
  }
  const ticks = drafts.map(({ tick }) => tick);
  for (const [index, steps] of (await hashSteps(task, ticks)).entries()) drafts[index].record.steps = steps;
  const changed = drafts.filter(({ record, kept }) => !kept || essentials(kept) !== essentials(record));
  return {
    records: new Map(changed.map(({ file, record }) => [file, record])),
    redrawn: drafts.filter(({ kept }) => !kept).map(({ file }) => file),
  };
}
