import type { ChunkTask } from "./draw-chunk.js";
import type { PartRecord } from "./output/parts.js";
import { Brake } from "./pool/brake.js";
import type { Pool } from "./pool/pool.js";
import type { Chunk } from "./recipe/chunks.js";
import type { RenderTasks } from "./render-tasks.js";

export interface Progress {
  /** Frames drawn so far, and in all. */
  done: number;
  total: number;
}

/** How work on chunks is watched and stopped. */
export interface Supervision {
  /** Seconds that one call into the scene may take. */
  timeLimit?: number;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Gets chunks drawn, here or elsewhere. Returns for each chunk the record of each output's part. */
export type DrawParts = (
  work: Pick<ChunkTask, "source" | "outputs" | "checksums">,
  chunks: Chunk[],
  supervision: Supervision,
) => Promise<PartRecord[][]>;

const PROGRESS_MS = 100;

/** Draws chunks on a runner's workers. When it settles, none of them is still working on these. */
export const drawPartsOn =
  (pool: Pool<RenderTasks>): DrawParts =>
  async (work, chunks, { timeLimit, signal, onProgress }) => {
    signal?.throwIfAborted();
    const { tally, force, apply: brake } = new Brake();
    const total = chunks.reduce((sum, { count }) => sum + count, 0);
    let failure: { error: unknown } | undefined;
    const stop = (error: unknown) => {
      failure ??= { error };
      brake();
    };
    const report = () => {
      try {
        if (!failure) onProgress?.({ done: tally.frames, total });
      } catch (error) {
        stop(error);
      }
    };
    const onAbort = () => stop(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    const reporting = setInterval(report, PROGRESS_MS);
    report();

    const run = (chunk: Chunk) => pool.run("drawChunk", { ...work, chunk, timeLimit, tally: tally.memory }, force);
    const records = await Promise.all(chunks.map((chunk) => run(chunk).catch(stop)));
    report();
    clearInterval(reporting);
    signal?.removeEventListener("abort", onAbort);
    if (failure) throw failure.error;
    return records as PartRecord[][];
  };
