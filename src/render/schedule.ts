import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { discard } from "../base/lease.js";
import { FORMATS } from "../encode/formats.js";
import type { ChunkTask } from "./draw-chunk.js";
import type { Segment } from "./frames/segments.js";
import type { PartRecord } from "./output/parts.js";
import { TaskProgress } from "./pool/task-progress.js";
import type { Chunk } from "./recipe/chunks.js";
import type { RenderPool } from "./render-pool.js";

export interface Work extends Pick<ChunkTask, "source" | "outputs" | "checksums"> {
  /** Whether the scene keeps its canvas. */
  persist?: boolean;
}

/** What a worker and its encoder take, as measured: so much at any size, and so many copies of a frame. */
const WORKER_BYTES = 80 * 2 ** 20;
const FRAME_COPIES = 11;
/** Frames that repay starting a worker, and its first slow frames, for a segment. */
const SHORTEST_SEGMENT = 16;
/** Frames that repay starting a thread to encode them. */
const FEWEST_FOR_THREADS = 24;

/** Cuts a chunk among its drawers, and returns the shares but the first. Its own worker has that and the last frame. */
function segmentsOf({ index, first, count }: Chunk, drawers: number, folder: string): Segment[] {
  const shares = Math.max(1, Math.min(drawers, Math.floor(count / SHORTEST_SEGMENT)));
  const edge = (share: number) => first + Math.floor((share * (count - 1)) / shares);
  const root = process.platform === "win32" ? `\\\\.\\pipe\\${basename(folder)}` : folder;
  return Array.from({ length: shares - 1 }, (_, i) => ({
    first: edge(i + 1),
    count: edge(i + 2) - edge(i + 1),
    socket: join(root, `${index}-${i}`),
  }));
}

/**
 * Shares chunks out among a pool's workers, in one of three ways: a chunk each; one drawer for all, where the canvas is
 * kept; or several drawers for each chunk of a video. It calls `done` with the records of each chunk, and `fail` for
 * each task that fails, and resolves once none is running.
 */
export async function runChunks(
  pool: RenderPool,
  { persist, ...work }: Work & Pick<ChunkTask, "timeLimit" | "progress">,
  chunks: Chunk[],
  { signal, done, fail }: { signal: AbortSignal; done(records: PartRecord[]): void; fail(error: unknown): void },
): Promise<void> {
  const [{ width, height, frames, loop }] = work.outputs.map(({ recipe }) => recipe);
  const formats = work.outputs.map(({ recipe }) => FORMATS[recipe.encoding.format]);
  const workers = pool.fit(WORKER_BYTES + FRAME_COPIES * 4 * width * height);
  const isVideo = formats.every(({ ffmpeg }) => ffmpeg);

  if (persist && workers > 1 && frames >= FEWEST_FOR_THREADS && chunks.length && formats.some(({ holds }) => !holds)) {
    // ffmpeg has threads of its own. A second one can start on the next chunk while the first is behind.
    const encoders = Math.min(isVideo ? 2 : workers, chunks.length);
    return pool.run("drawInOrder", { ...work, chunks, encoders }, signal).then((parts) => parts.forEach(done), fail);
  }

  const mayShare = isVideo && formats.length === 1 && !work.checksums && !persist && loop?.kind !== "pingpong";
  const drawers = mayShare && chunks.length > 1 ? Math.floor(workers / chunks.length) : 1;
  const folder = drawers > 1 ? mkdtempSync(join(tmpdir(), "motionsim-")) : "";
  const tasks = chunks.map((chunk) => ({ ...work, chunk, segments: segmentsOf(chunk, drawers, folder) }));
  const drawing = tasks.map((task) =>
    pool.run("drawChunk", task, signal, { series: tasks, index: task.chunk.index }).then(done, fail),
  );
  const [sharing, ended] = [new TaskProgress(), new AbortController()];
  const force = sharing.cancelOn(ended.signal);
  // A segment's failure is no matter: its chunk's worker then meets the same fault, or none.
  const serving = tasks.flatMap(({ segments }) =>
    segments.map((segment) =>
      pool.run("serveSegment", { ...work, segment, progress: sharing.memory }, force).catch(() => {}),
    ),
  );
  await Promise.all(drawing);
  ended.abort();
  await Promise.all(serving);
  if (folder) discard(folder);
}
