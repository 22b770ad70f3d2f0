import type { ChunkTask } from "./draw-chunk.js";
import { feedFrames } from "./frames/frame-source.js";
import { EncoderThreads } from "./output/encoder-threads.js";
import type { PartRecord } from "./output/parts.js";
import { TaskProgress } from "./pool/task-progress.js";
import type { Chunk } from "./recipe/chunks.js";

export interface InOrderTask extends Omit<ChunkTask, "chunk"> {
  chunks: Chunk[];
  /** The most threads that encode. */
  encoders: number;
}

/**
 * Draws chunk after chunk on this thread, while others encode them. This is for a canvas that is kept, where a second
 * drawer would first have to draw all that the first has drawn.
 */
export async function drawInOrder({
  chunks,
  encoders,
  progress: memory,
  ...work
}: InOrderTask): Promise<PartRecord[][]> {
  const progress = new TaskProgress(memory);
  const threads = new EncoderThreads(encoders);
  const parts: Promise<PartRecord[]>[] = [];
  try {
    for (const chunk of chunks) {
      const sink = threads.openSink({ work, chunk });
      const part = sink.finish(await feedFrames(work, chunk, sink, progress));
      // A failure also shows at the next frame.
      part.catch(() => {});
      parts.push(part);
    }
    return await Promise.all(parts);
  } finally {
    await threads.close();
  }
}
