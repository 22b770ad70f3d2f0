import { OutOfMemoryError } from "../base/errors.js";
import type { RunContext } from "../base/run-context.js";
import type { PartRecord } from "./output/parts.js";
import { TaskProgress } from "./pool/task-progress.js";
import type { Chunk } from "./recipe/chunks.js";
import type { RenderPool } from "./render-pool.js";
import { runChunks, type Work } from "./schedule.js";

/** Gets chunks drawn, here or elsewhere. Returns for each chunk the record of each output's part. */
export type DrawParts = (work: Work, chunks: Chunk[], context: RunContext) => Promise<PartRecord[][]>;

const PROGRESS_MS = 100;

const framesIn = (chunks: Chunk[]) => chunks.reduce((sum, { count }) => sum + count, 0);

/** Draws chunks on a pool's workers. When it settles, none of them is still working on these. */
export function drawPartsOn(pool: RenderPool): DrawParts {
  /** `records` gets those of each chunk that is finished. Chunks that it has already are left out. */
  async function attempt(work: Work, chunks: Chunk[], context: RunContext, records: Map<number, PartRecord[]>) {
    const { timeLimit, signal, onProgress } = context;
    signal?.throwIfAborted();
    const failure = new AbortController();
    const fail = (error: unknown) => failure.abort(error);
    const stop = AbortSignal.any([failure.signal, ...(signal ? [signal] : [])]);
    const [total, left] = [framesIn(chunks), chunks.filter(({ index }) => !records.has(index))];
    const progress = new TaskProgress();
    progress.add(total - framesIn(left));
    const report = () => {
      try {
        if (!stop.aborted) onProgress?.({ done: progress.frames, total });
      } catch (error) {
        fail(error);
      }
    };
    const force = progress.cancelOn(stop);
    const reporting = setInterval(report, PROGRESS_MS);
    report();
    const done = (ofChunk: PartRecord[]) => records.set(ofChunk[0].index, ofChunk);
    await runChunks(pool, { ...work, timeLimit, progress: progress.memory }, left, { signal: force, done, fail }).catch(
      fail,
    );
    report();
    clearInterval(reporting);
    stop.throwIfAborted();
  }

  return async (work, chunks, context) => {
    const records = new Map<number, PartRecord[]>();
    for (;;) {
      try {
        await attempt(work, chunks, context, records);
        return chunks.map(({ index }) => records.get(index) as PartRecord[]);
      } catch (error) {
        // The pool has fewer workers now.
        if (!(error instanceof OutOfMemoryError && error.wasShared)) throw error;
      }
    }
  };
}
