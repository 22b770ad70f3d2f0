import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import type { Chunk } from "../../render/recipe/chunks.js";
import type { ChunkJob, Outcome } from "./chunk-job.js";

/** Jobs that wait on the server at one time. More would only fill its memory with copies of the recipe. */
const BACKLOG = 256;
export const ATTEMPTS = 3;
/** Seconds after which the server may forget a job whose sender has died. */
const FORGET = { age: 3600 };

/** A chunk whose job has ended: with an outcome, or once every attempt has failed with the last one's reason. */
export interface Ended {
  chunk: Chunk;
  outcome: Outcome | null;
  failure?: string;
}

/**
 * The jobs of one render. It asks the server how things stand, and listens for no events, because events are lost with
 * a connection. A job that the server no longer knows, as after a restart, is sent again.
 */
export class Dispatch {
  readonly #queue: Queue<ChunkJob, Outcome>;
  readonly #chunkJob: Omit<ChunkJob, "chunk">;
  readonly #unsent: Chunk[];
  readonly #sent = new Map<string, Chunk>();

  constructor(queue: Queue<ChunkJob, Outcome>, chunkJob: Omit<ChunkJob, "chunk">, chunks: readonly Chunk[]) {
    this.#queue = queue;
    this.#chunkJob = chunkJob;
    this.#unsent = [...chunks];
  }

  /** Asks for a chunk once more. */
  resend(chunk: Chunk): void {
    this.#unsent.unshift(chunk);
  }

  /** Sends what is due. Returns the jobs that have ended, and the frames drawn in those that have not. */
  async poll(): Promise<{ ended: Ended[]; drawing: number }> {
    const queue = this.#queue;
    const waiting = new Set(await queue.getRanges(["waiting"], 0, -1));
    const started = [...this.#sent].filter(([id]) => !waiting.has(id));
    const jobs = await Promise.all(started.map(async ([id, chunk]) => ({ id, chunk, job: await queue.getJob(id) })));
    for (const { id, chunk } of jobs.filter(({ job }) => !job).reverse()) {
      this.#sent.delete(id);
      this.resend(chunk);
    }
    const backlog = [...this.#sent.keys()].filter((id) => waiting.has(id)).length;
    await this.#send(this.#unsent.splice(0, Math.max(0, BACKLOG - backlog)));

    // Nothing below can fail, so an ending is never taken from the server and then lost.
    const ended: Ended[] = [];
    let drawing = 0;
    for (const { id, chunk, job } of jobs) {
      if (!job?.finishedOn) {
        drawing += Math.min(chunk.count, Number(job?.progress) || 0);
        continue;
      }
      ended.push({ chunk, outcome: job.returnvalue, failure: job.failedReason });
      this.#sent.delete(id);
      queue.remove(id).catch(() => {});
    }
    return { ended, drawing };
  }

  async #send(chunks: Chunk[]): Promise<void> {
    const jobs = chunks.map((chunk) => {
      const jobId = randomUUID();
      // Noted first: if sending fails, the next poll finds out which of them arrived.
      this.#sent.set(jobId, chunk);
      const retries = { attempts: ATTEMPTS, backoff: { type: "exponential", delay: 500 } };
      const opts = { jobId, ...retries, removeOnComplete: FORGET, removeOnFail: FORGET };
      return { name: "chunk", data: { ...this.#chunkJob, chunk: chunk.index }, opts };
    });
    if (jobs.length) await this.#queue.addBulk(jobs);
  }

  /** Takes back the jobs that no worker has begun. */
  async withdraw(): Promise<void> {
    await Promise.allSettled([...this.#sent.keys()].map((id) => this.#queue.remove(id)));
  }
}
