import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { WHOLE_FILE } from "../../encode/whole-file.js";
import { drawVectorFrame } from "../../scene/vector-frame.js";
import type { Simulation } from "../../sim/simulation.js";
import type { ChunkFacts } from "../output/part-sink.js";
import type { TaskProgress } from "../pool/task-progress.js";
import type { Recipe } from "../recipe/recipe.js";
import { openSequence } from "./frame-sequence.js";
import type { FrameWork } from "./frame-work.js";
import { writeTable } from "./table.js";

async function writeVectors(
  path: string,
  { source, timeLimit }: FrameWork,
  recipe: Recipe,
  format: "svg" | "pdf",
): Promise<Simulation> {
  const { renderer } = await openSequence(source, recipe, timeLimit);
  const moment = renderer.timeline.momentAt(recipe.start);
  // These are added to a frame's pixels after the scene has drawn.
  const hasMore = renderer.simulation.settings.trails > 0 || recipe.blur || moment.caption;
  const finished = hasMore ? await renderer.draw(recipe.start) : undefined;
  writeFileSync(path, await drawVectorFrame(source, recipe, moment, { format, finished, hooks: { timeLimit } }));
  return renderer.simulation;
}

/** Writes outputs that are not made of frames of pixels, each into its part's folder. */
export async function writeWholeFiles(work: FrameWork, folders: string[], progress: TaskProgress): Promise<ChunkFacts> {
  const notices: string[] = [];
  for (const [i, { recipe }] of work.outputs.entries()) {
    const [path, { format }] = [join(folders[i], WHOLE_FILE), recipe.encoding];
    const isVector = format === "svg" || format === "pdf";
    const simulation = await (isVector
      ? writeVectors(path, work, recipe, format)
      : writeTable(path, { ...work, recipe }, progress));
    notices.push(...simulation.notices);
  }
  return { before: null, last: { state: "", pixels: null }, notices };
}
