import { feedFrames, sampleFrames } from "./frames/frame-source.js";
import type { FrameWork } from "./frames/frame-work.js";
import type { Segment } from "./frames/segments.js";
import { writeWholeFiles } from "./frames/whole-files.js";
import { openPartSink, type PartTarget } from "./output/part-sink.js";
import type { PartRecord } from "./output/parts.js";
import { TaskProgress } from "./pool/task-progress.js";
import type { Chunk } from "./recipe/chunks.js";
import { isWholeFile } from "./recipe/recipe.js";

export interface ChunkTask extends FrameWork {
  /** The frames are drawn once for all of these. */
  outputs: PartTarget[];
  chunk: Chunk;
  /** Runs of its frames that other workers draw. */
  segments?: Segment[];
  /** The memory of a `TaskProgress`. */
  progress?: SharedArrayBuffer;
}

/** Draws and encodes a chunk on this thread. Returns the record of each output's part. */
export async function drawChunk(task: ChunkTask): Promise<PartRecord[]> {
  const progress = new TaskProgress(task.progress);
  progress.throwIfCancelled();
  // The sink comes first, so that ffmpeg starts while the scene does.
  const sink = await openPartSink(task.outputs, task.chunk, (count) => sampleFrames(task, count));
  try {
    const facts = isWholeFile(task.outputs[0].recipe)
      ? await writeWholeFiles(task, sink.folders, progress)
      : await feedFrames(task, task.chunk, sink, progress, task.segments);
    return await sink.finish(facts);
  } catch (error) {
    await sink.abort();
    throw error;
  }
}
