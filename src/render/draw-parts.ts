import type { RunContext } from "../base/run-context.js";
import type { ChunkTask } from "./draw-chunk.js";
import type { PartRecord } from "./output/parts.js";
import { TaskProgress } from "./pool/task-progress.js";
import type { Chunk } from "./recipe/chunks.js";
import type { RenderPool } from "./render-pool.js";

/** Gets chunks drawn, here or elsewhere. Returns for each chunk the record of each output's part. */
export type DrawParts = (
  work: Pick<ChunkTask, "source" | "outputs" | "checksums">,
  chunks: Chunk[],
  context: RunContext,
) => Promise<PartRecord[][]>;

const PROGRESS_MS = 100;

/** Draws chunks on a pool's workers. When it settles, none of them is still working on these. */
export const drawPartsOn =
  (pool: RenderPool): DrawParts =>
  async (work, chunks, { timeLimit, signal, onProgress }) => {
    signal?.throwIfAborted();
    const failure = new AbortController();
    const stop = AbortSignal.any([failure.signal, ...(signal ? [signal] : [])]);
    const progress = new TaskProgress();
    const force = progress.cancelOn(stop);
    const total = chunks.reduce((sum, { count }) => sum + count, 0);
    const report = () => {
      try {
        if (!stop.aborted) onProgress?.({ done: progress.frames, total });
      } catch (error) {
        failure.abort(error);
      }
    };
    const reporting = setInterval(report, PROGRESS_MS);
    report();

    const run = (chunk: Chunk) =>
      pool.run("drawChunk", { ...work, chunk, timeLimit, progress: progress.memory }, force);
    const records = await Promise.all(chunks.map((chunk) => run(chunk).catch((error) => failure.abort(error))));
    report();
    clearInterval(reporting);
    stop.throwIfAborted();
    return records as PartRecord[][];
  };
