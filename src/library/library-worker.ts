import { encodePng } from "../encode/png-files.js";
import { toRgba } from "../raster/pixels.js";
import { type Film, type FilmFrame, openFilm } from "../render/film.js";
import { fingerprint, type Recipe, type Shot, shotOf } from "../render/recipe.js";
import { programOf } from "../render/scene-program.js";
import type { SceneSource } from "../render/scene-source.js";
import { serve } from "../render/serve.js";
import { clipOf } from "../render/stamp.js";
import { requireObservable } from "../render/trace.js";
import { Simulation } from "../sim/simulation.js";
import { copyState } from "../sim/state-inspect.js";
import { momentOf } from "../sim/timeline.js";
import type { Frame, Snapshot } from "./types.js";

/** Frames from index `from` up to, not including, `to`. A task does as many as fit in one reply. */
interface Task {
  source: SceneSource;
  from: number;
  to: number;
  timeLimit?: number;
}

/** A frame as it leaves the worker, with its PNG file if that was asked for. */
export type DrawnFrame = Omit<Frame, "recipe"> & { png?: Uint8Array };

const REPLY_MS = 50;
const REPLY_BYTES = 16 * 2 ** 20;

/** The film that this thread drew last, and how far it got. */
let drawing: { key: string; film: Film; rest: AsyncGenerator<FilmFrame>; next: number; to: number } | undefined;

async function drawFrames(task: Task & { recipe: Recipe; png?: boolean }): Promise<DrawnFrame[]> {
  const { source, recipe, from, to, timeLimit } = task;
  const key = fingerprint(recipe);
  if (drawing?.key !== key || drawing.next !== from || drawing.to !== to) {
    const film = drawing?.key === key ? drawing.film : await openFilm(source, shotOf(recipe), timeLimit);
    drawing = { key, film, rest: film.frames(from, to), next: from, to };
  }
  const { width, height, transparent } = recipe;
  const deadline = performance.now() + REPLY_MS;
  const drawn: DrawnFrame[] = [];
  do {
    const { index, pixels, stateHash }: FilmFrame = (await drawing.rest.next()).value;
    const frame = recipe.start + index;
    const png = task.png ? encodePng(pixels, transparent, clipOf(recipe).stamp(frame)) : undefined;
    drawn.push({ width, height, data: toRgba(pixels) as Frame["data"], frame, hash: stateHash(), ...(png && { png }) });
  } while (++drawing.next < to && drawn.length * width * height * 4 < REPLY_BYTES && performance.now() < deadline);
  return drawn;
}

/** A thread steps one simulation in its life. */
let simulation: Simulation | undefined;

/** Returns the frame reached, and a snapshot of each frame from `copyFrom` on. */
function stepFrames({ source, shot, from, to, copyFrom, timeLimit }: Task & { shot: Shot; copyFrom: number }) {
  if (!simulation) {
    simulation = new Simulation(programOf(source), shot, { timeLimit });
    requireObservable(simulation);
  }
  const { scene, settings } = simulation;
  const deadline = performance.now() + REPLY_MS;
  const snapshots: Snapshot[] = [];
  // Frames that nobody looks at go by in growing strides, since each call into the scene has a fixed cost.
  let [next, stride] = [from, 1];
  do {
    const index = next < copyFrom ? Math.min(next + stride - 1, copyFrom) : next;
    const frame = shot.start + index;
    const { tick } = momentOf(frame, shot.fps, settings.rate);
    simulation.advanceTo(tick);
    if (index >= copyFrom) {
      const state = copyState(simulation.state);
      const observed = scene.observe ? copyState(simulation.observe()) : state;
      snapshots.push({ frame, tick, hash: simulation.hash(), state, observed, params: shot.params });
    }
    [next, stride] = [index + 1, stride * 2];
  } while (next < to && performance.now() < deadline);
  return { next, snapshots };
}

const tasks = { drawFrames, stepFrames };
export type LibraryTasks = typeof tasks;

serve(tasks);
