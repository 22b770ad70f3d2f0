import { resolve } from "node:path";
import { messageOf, SceneError } from "../../../base/errors.js";
import { LIMITS } from "../../../base/limits.js";
import type { Progress } from "../../../base/run-context.js";
import { SAMPLE_RATE } from "../../../encode/wav.js";
import { toRgba } from "../../../raster/pixels.js";
import { isPage, type LoadedScene, loadScene } from "../../../render/load-scene.js";
import { outlineHere } from "../../../render/outline-here.js";
import { serve } from "../../../render/pool/serve.js";
import { parseOptions } from "../../../render/recipe/options.js";
import type { FrameSpec } from "../../../render/recipe/recipe.js";
import { filesRead } from "../../../render/recipe/resolve-output.js";
import { resolveSpec } from "../../../render/recipe/resolve-spec.js";
import { identifyMusic } from "../../../render/sound/music.js";
import { outputName, plainStem } from "../../../scene/name.js";
import { type InputEvent, isPlayEvent } from "../../../sim/input.js";
import { parseInputScript } from "../../../sim/input-script.js";
import type { Fault, FrameInfo, FrameRequest, LiveInputUpdate, PageOptions, Setup } from "../protocol.js";
import { fieldFault, optionsInEffect } from "./check-options.js";
import { Playhead } from "./playhead.js";
import { musicOf } from "./sound-feed.js";
import { stateRows } from "./state-rows.js";

/** Each task says all that it needs, so a thread that replaces a stuck one can carry on. */
export interface Task {
  scene: string;
  /** Changes whenever one of the scene's files is saved. */
  revision: string;
  options: PageOptions;
  timeLimit: number;
}

export type DrawReply =
  | { pixels: Uint8Array; samples: Float32Array[]; info: FrameInfo }
  | { seeking: Progress }
  | { fault: Fault }
  | { sendAgain: true };

/** A running simulation. `key` and `length` stand for the requests that it answers. */
interface Run {
  key: string;
  length: string;
  spec: FrameSpec;
  playhead: Playhead;
}

let loaded: { revision: string; scene: LoadedScene } | undefined;
let showing: Run | undefined;
let liveInput: { id: string; events: InputEvent[] } | undefined;

async function sceneOf({ scene, revision, timeLimit }: Task): Promise<LoadedScene> {
  if (loaded?.revision !== revision) loaded = { revision, scene: await loadScene(scene, outlineHere, { timeLimit }) };
  return loaded.scene;
}

/** Describes the scene and its output, and lists the files to watch. */
async function setUp(task: Task & { isStrict: boolean }): Promise<{ setup: Setup; files: string[] }> {
  const setup: Setup = {};
  let files: string[] = [];
  try {
    const scene = await sceneOf(task);
    const { source, description, params, presets } = scene;
    files = filesRead(source);
    // One sketch.js is like another, so such a scene goes by its folder.
    const name = outputName(source) === plainStem(source.name) ? source.name : outputName(source);
    setup.scene = { name, description, isPage: isPage(scene), params, presets };
    if (task.isStrict) {
      const { audio, ...options } = parseOptions(task.options);
      await resolveSpec(scene, options);
      if (audio) await identifyMusic(resolve(audio));
    }
    setup.options = optionsInEffect(task.options, scene);
    setup.fault = fieldFault(setup.options, scene);
    if (setup.fault) return { setup, files };
    const spec = await resolveSpec(scene, parseOptions(setup.options));
    const { rate, width, height } = await scene.settings(spec);
    const input = spec.input?.filter((event) => !isPlayEvent(event)) ?? null;
    setup.output = { spec: { ...spec, input }, rate, stage: { width, height } };
  } catch (error) {
    const during = !setup.scene ? "load" : error instanceof SceneError ? "run" : "options";
    setup.fault = { message: messageOf(error), during };
  }
  return { setup, files };
}

/** Adds to the live play, and returns what was added; undefined if its earlier events are not here. */
function extendLiveInput({ id, from, events }: LiveInputUpdate): InputEvent[] | undefined {
  if (liveInput?.id !== id) [liveInput, showing] = [{ id, events: [] }, undefined];
  if (from > liveInput.events.length) return undefined;
  const added = parseInputScript(events.slice(liveInput.events.length - from), () => "Live input");
  for (const event of added) liveInput.events.push(event);
  return added;
}

/** The run that a request is about: the one that is showing, if that differs only in its length. */
async function runOf(scene: LoadedScene, task: Task & FrameRequest, added: InputEvent[]): Promise<Run> {
  const { frames, duration, hold, audio: _, ...others } = task.options;
  const key = JSON.stringify([task.revision, others, task.liveInput?.id]);
  const length = JSON.stringify([frames, duration, hold, !!task.isLive]);
  const run = showing?.key === key ? showing : undefined;
  run?.playhead.play(added);
  if (run?.length === length) return run;

  const options = parseOptions(optionsInEffect(task.options, scene));
  const spec = await resolveSpec(scene, task.liveInput ? { ...options, input: liveInput?.events } : options);
  // A play has no end while it goes on.
  if (task.isLive) spec.frames = LIMITS.frames;
  if (run) return { ...run, length, spec: Object.assign(run.spec, { frames: spec.frames, hold: spec.hold }) };
  return { key, length, spec, playhead: new Playhead(scene.source, spec, await scene.settings(spec), task.timeLimit) };
}

/** The pieces of the soundtrack that go with the frame that was just drawn. */
async function soundOf(
  { spec, playhead }: Run,
  { options, revision, frame, sound }: Task & FrameRequest,
): Promise<[FrameInfo["sound"], Float32Array[]]> {
  const music = options.audio ? await musicOf(resolve(String(options.audio)), revision, spec) : undefined;
  const { now, mixes } = await playhead.sound.next(frame, playhead.renderer, { isStart: sound === "start", music });
  return [{ now, starts: mixes.map(({ start }) => start), rate: SAMPLE_RATE }, mixes.map(({ data }) => data)];
}

async function draw(task: Task & FrameRequest): Promise<DrawReply> {
  const { frame } = task;
  let scene: LoadedScene | undefined;
  try {
    const added = task.liveInput ? extendLiveInput(task.liveInput) : [];
    if (!added) return { sendAgain: true };
    scene = await sceneOf(task);
    showing = await runOf(scene, task, added);
    const { spec, playhead } = showing;

    const seeking = await playhead.approach(frame);
    if (seeking) return { seeking };
    const { buffer } = toRgba(await playhead.draw(frame));
    const { simulation } = playhead.renderer;
    const info: FrameInfo = {
      width: spec.width,
      height: spec.height,
      placements: playhead.placements(frame),
      notices: [...simulation.notices],
      state: task.state && {
        hash: simulation.hash(),
        tick: simulation.tick,
        rows: stateRows(simulation.observe(), task.state),
      },
    };
    const reply = { pixels: new Uint8Array(buffer), samples: [] as Float32Array[], info };
    try {
      if (task.sound) [info.sound, reply.samples] = await soundOf(showing, task);
    } catch (error) {
      // The picture is worth seeing without it, as where ffmpeg is missing.
      info.notices.push(`No sound: ${messageOf(error)}`);
    }
    return reply;
  } catch (error) {
    // A step that failed halfway leaves a state that no render would reach.
    showing = undefined;
    return { fault: { message: messageOf(error), during: scene ? "run" : "load" } };
  }
}

const tasks = { setUp, draw };
export type PreviewTasks = typeof tasks;

serve(tasks);
