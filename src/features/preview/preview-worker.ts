import { messageOf } from "../../base/errors.js";
import { fitStage } from "../../raster/framebuffer.js";
import { toRgba } from "../../raster/pixels.js";
import { type FrameSequence, openSequence } from "../../render/frames/frame-sequence.js";
import { type LoadedScene, loadScene } from "../../render/load-scene.js";
import { outlineHere } from "../../render/outline-here.js";
import { serve } from "../../render/pool/serve.js";
import { type GivenOptions, parseOptions } from "../../render/recipe/options.js";
import type { FrameSpec } from "../../render/recipe/recipe.js";
import { resolveSpec } from "../../render/recipe/resolve-spec.js";
import type { InputEvent } from "../../sim/input.js";
import { parseInputScript } from "../../sim/input-script.js";
import type { Fault, FrameRequest, LiveInputUpdate, Setup } from "./protocol.js";

/** Each task says all that it needs, so a thread that replaces a stuck one can carry on. */
export interface Task {
  scene: string;
  /** Grows whenever one of the scene's files is saved. */
  revision: number;
  options: GivenOptions;
  timeLimit: number;
}

/** `files` are the scene's sources and assets. */
export type SetupReply = Setup & { files?: string[] };
export type DrawReply = { pixels: Uint8Array; hash?: string } | { fault: Fault } | { sendAgain: true };

let loaded: { revision: number; scene: LoadedScene } | undefined;
let showing: { key: string; sequence: FrameSequence } | undefined;
let liveInput: { id: string; events: InputEvent[] } | undefined;

async function sceneOf({ scene, revision, timeLimit }: Task): Promise<LoadedScene> {
  if (loaded?.revision !== revision) loaded = { revision, scene: await loadScene(scene, outlineHere, { timeLimit }) };
  return loaded.scene;
}

/** Describes the scene and its output, and lists the files to watch. */
async function setUp(task: Task): Promise<SetupReply> {
  const reply: SetupReply = {};
  try {
    const scene = await sceneOf(task);
    const { source, description, params, presets } = scene;
    reply.files = [...source.files, ...source.assets.map(({ path }) => path)];
    reply.scene = { name: source.name, description, params, presets };
    const { width, height, fps, frames, params: values } = await resolveSpec(scene, parseOptions(task.options));
    const settings = await scene.settings({ params: values });
    reply.spec = { width, height, fps, frames, rate: settings.rate, stage: fitStage(settings, width, height) };
  } catch (error) {
    reply.fault = { message: messageOf(error), during: reply.scene ? "options" : "load" };
  }
  return reply;
}

/** Adds to the take, and returns what was added; undefined if its earlier events are not here. */
function extendLiveInput({ id, from, events }: LiveInputUpdate): InputEvent[] | undefined {
  if (from === 0) [liveInput, showing] = [{ id, events: [] }, undefined];
  if (liveInput?.id !== id || liveInput.events.length !== from) return undefined;
  const added = parseInputScript(events, () => "Live input");
  for (const event of added) liveInput.events.push(event);
  return added;
}

async function draw(task: Task & Pick<FrameRequest, "frame" | "liveInput" | "hash">): Promise<DrawReply> {
  let scene: LoadedScene | undefined;
  try {
    const added = task.liveInput ? extendLiveInput(task.liveInput) : [];
    if (!added) return { sendAgain: true };
    scene = await sceneOf(task);
    const key = JSON.stringify([task.revision, task.options, task.liveInput?.id]);
    if (showing?.key === key) {
      for (const event of added) showing.sequence.renderer.simulation.input.add(event);
    } else {
      const spec: FrameSpec = await resolveSpec(scene, parseOptions(task.options));
      // The very list that grows, so that going back in time replays all of it.
      if (task.liveInput && liveInput) spec.input = liveInput.events;
      showing = { key, sequence: await openSequence(scene.source, spec, task.timeLimit) };
    }
    const { renderer } = showing.sequence;
    const { buffer } = toRgba(await renderer.draw(task.frame));
    return { pixels: new Uint8Array(buffer), hash: task.hash ? renderer.simulation.hash() : undefined };
  } catch (error) {
    // A step that failed halfway leaves a state that no render would reach.
    showing = undefined;
    return { fault: { message: messageOf(error), during: scene ? "run" : "load" } };
  }
}

const tasks = { setUp, draw };
export type PreviewTasks = typeof tasks;

serve(tasks);
