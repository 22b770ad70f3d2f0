import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { Queue } from "bullmq";
import { MotionsimError, SceneError } from "../../base/errors.js";
import { discard } from "../../base/lease.js";
import { VERSION } from "../../base/package.js";
import type { Notify } from "../../base/run-context.js";
import type { DrawParts } from "../../render/draw-parts.js";
import {
  checkToolchains,
  copyPart,
  type PartRecord,
  partFolder,
  partsId,
  readPart,
  removePart,
} from "../../render/output/parts.js";
import type { Chunk } from "../../render/recipe/chunks.js";
import { type ChunkJob, type Outcome, QUEUE_NAME, sharedFolders } from "./chunk-job.js";
import { ATTEMPTS, Dispatch, type Ended } from "./dispatch.js";
import { describeFile } from "./find-scene.js";
import { openSharedFolder } from "./serve-queue.js";
import { ANSWER_MS, connect, describeFault, loadBullmq, type Server } from "./server.js";
import { QueueWatchdog } from "./watchdog.js";

export interface QueueSettings {
  server: Server;
  /** The folder that the workers write to, under its name on this machine. */
  parts: string;
  /** Seconds to wait for workers, or for the server to come back. */
  wait?: number;
  notify?: Notify;
}

/** A connection to a queue, which gets chunks drawn by its workers. */
export interface RenderQueue {
  drawParts: DrawParts;
  close(): Promise<void>;
}

const POLL_MS = 150;
/** A network file system may take a while to show a part that another machine has written. */
const VISIBLE_MS = 1000;

type Outputs = Parameters<DrawParts>[0]["outputs"];

/** Brings a chunk's parts from the shared folder to where they are joined, and checks them there. */
function collect(outputs: Outputs, folders: string[], chunk: Chunk): PartRecord[] | string {
  const found = outputs.map(({ recipe, parts }, i) => {
    const [theirs, own] = [folders[i], parts].map((folder) => partFolder(folder, chunk.index));
    try {
      copyPart(theirs, own);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
    const part = readPart(parts, partsId(recipe), chunk);
    if (typeof part === "object") return part;
    removePart(own);
    return `${theirs} is ${existsSync(theirs) ? "damaged" : "missing"}`;
  });
  return found.find((part) => typeof part === "string") ?? (found as PartRecord[]);
}

function throwIfFailed({ chunk, outcome, failure }: Ended): void {
  if (!outcome) throw new MotionsimError(`Chunk ${chunk.index} failed on every attempt. The last: ${failure}`);
  const { sceneFault } = outcome;
  if (sceneFault) throw Object.assign(new SceneError(sceneFault.message), { code: sceneFault.code });
}

const drawPartsThrough =
  (queue: Queue<ChunkJob, Outcome>, { server, parts: shared }: QueueSettings, watchdog: QueueWatchdog): DrawParts =>
  async ({ source, outputs, checksums }, chunks, { timeLimit, signal, onProgress }) => {
    const recipes = outputs.map(({ recipe }) => recipe);
    const folders = sharedFolders(shared, recipes, checksums);
    const dispatch = new Dispatch(
      queue,
      { motionsim: VERSION, recipes, file: await describeFile(source), timeLimit, checksums },
      chunks,
    );
    const records = new Map<Chunk, PartRecord[]>();
    const misses = new Map<Chunk, number>();
    const total = chunks.reduce((sum, { count }) => sum + count, 0);
    let done = 0;

    const poll = async () => {
      try {
        // The list of clients covers all of the server's databases.
        const workers = (await queue.getWorkers()).filter(({ db }) => !db || Number(db) === server.options.db);
        return { ...(await dispatch.poll()), workers: workers.length };
      } catch (error) {
        watchdog.serverAway(describeFault(server, error));
        return undefined;
      }
    };
    /** Returns how often the chunk has now been missed: 0 once it is here. */
    const receive = (chunk: Chunk): number => {
      const found = collect(outputs, folders, chunk);
      if (typeof found !== "string") {
        const [earlier = found] = records.values();
        for (const [i, record] of found.entries()) checkToolchains([earlier[i], record]);
        records.set(chunk, found);
        done += chunk.count;
        return 0;
      }
      const missed = (misses.get(chunk) ?? 0) + 1;
      misses.set(chunk, missed);
      if (missed === ATTEMPTS) {
        throw new MotionsimError(
          `A worker finished its chunk, but ${found}. --parts must be one folder that all share.`,
        );
      }
      dispatch.resend(chunk);
      return missed;
    };

    try {
      for (let pause = 0; records.size < chunks.length; ) {
        await setTimeout(pause, undefined, { signal }).catch(() => signal?.throwIfAborted());
        pause = POLL_MS;
        const news = await poll();
        if (!news) continue;
        for (const ended of news.ended) {
          throwIfFailed(ended);
          pause = Math.max(pause, VISIBLE_MS * receive(ended.chunk));
        }
        onProgress?.({ done: done + news.drawing, total });
        if (records.size < chunks.length) watchdog.sawWorkers(news.workers);
      }
    } catch (error) {
      await dispatch.withdraw();
      throw error;
    }
    folders.forEach(discard);
    return chunks.map((chunk) => records.get(chunk) as PartRecord[]);
  };

/** Connects to a queue, or says within seconds why it cannot. */
export async function connectQueue(settings: QueueSettings): Promise<RenderQueue> {
  const { server, wait, notify } = settings;
  const { Queue } = loadBullmq();
  const parts = openSharedFolder(settings.parts);
  // Commands fail at once while the server is away, so that an outage is seen and not waited out in silence.
  const client = await connect(server, { enableOfflineQueue: false, commandTimeout: ANSWER_MS });
  const queue = new Queue<ChunkJob, Outcome>(QUEUE_NAME, { connection: client });
  // The next poll meets the same error, and reports it.
  queue.on("error", () => {});
  return {
    drawParts: drawPartsThrough(queue, { ...settings, parts }, new QueueWatchdog(server.name, wait, notify)),
    async close() {
      await queue.close();
      client.disconnect();
    },
  };
}
