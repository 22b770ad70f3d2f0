import { accessSync, constants, mkdirSync, realpathSync } from "node:fs";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Job } from "bullmq";
import { messageOf, SceneError, UsageError } from "../../base/errors.js";
import type { Notify } from "../../base/run-context.js";
import { drawPartsOn } from "../../render/draw-parts.js";
import { toolchainFor } from "../../render/output/join.js";
import { findPart, partsId } from "../../render/output/parts.js";
import { defaultJobs } from "../../render/pool/cores.js";
import { fitToScene } from "../../render/recipe/resolve-spec.js";
import { type RenderPool, startRenderPool } from "../../render/render-pool.js";
import { type Outcome, parseChunkJob, QUEUE_NAME, sharedFolders } from "./chunk-job.js";
import { findScene } from "./find-scene.js";
import { connect, describeFault, loadBullmq, type Server } from "./server.js";

export interface Service {
  server: Server;
  /** The shared folder. Nothing is written outside it. */
  parts: string;
  /** Chunks drawn at once. */
  jobs?: number;
  /** Seconds of silence after which this worker's chunks go to others. */
  lockTime?: number;
  /** Ends the service. Unfinished chunks go back on the queue. */
  signal: AbortSignal;
  notify: Notify;
  /** Hears that the worker is ready, and of each chunk that it has finished. */
  report(event: ServiceEvent): void;
}

export type ServiceEvent =
  | { event: "ready"; queue: string; jobs: number }
  | { event: "drew" | "found"; scene: string; chunk: number; first: number; last: number };

/** How long a stopping worker tries to hand its chunks back. Failing that, their locks run out. */
const HAND_BACK_MS = 3000;

/** Makes the shared folder, and refuses one that cannot be written. Returns its absolute path. */
export function openSharedFolder(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return resolve(folder);
  } catch (error) {
    throw new UsageError(`Cannot write parts to ${folder}: ${messageOf(error)}`);
  }
}

async function fulfil(job: Job, root: string, pool: RenderPool, { parts, signal, report }: Service): Promise<void> {
  const chunkJob = parseChunkJob(job.data);
  const { recipes, chunk, timeLimit, checksums } = chunkJob;
  const scene = await findScene(root, chunkJob, pool);
  await fitToScene(recipes[0], scene);
  const folders = sharedFolders(parts, recipes, checksums);
  const outputs = await Promise.all(
    recipes.map(async (recipe, i) => ({ recipe, parts: folders[i], toolchain: await toolchainFor(recipe) })),
  );
  const isDone = outputs.every(({ recipe, parts, toolchain }) => findPart(parts, partsId(recipe), chunk, toolchain));
  let reported = 0;
  const onProgress = ({ done }: { done: number }) => {
    // Progress is only shown, so it may be lost with the server.
    if (done !== reported) job.updateProgress(done).catch(() => {});
    reported = done;
  };
  if (!isDone)
    await drawPartsOn(pool)({ source: scene.source, outputs, checksums }, [chunk], { timeLimit, signal, onProgress });
  const first = recipes[0].start + chunk.first;
  report({
    event: isDone ? "found" : "drew",
    scene: recipes[0].scene.name,
    chunk: chunk.index,
    first,
    last: first + chunk.count - 1,
  });
}

/** Draws chunks from a queue until `signal` aborts. Workers do the drawing, so that this thread can renew the locks. */
export async function serveQueue(given: Service): Promise<void> {
  const { server, jobs = defaultJobs(), lockTime = 10, signal, notify, report } = given;
  const { Worker, WaitingError } = loadBullmq();
  const [root, service] = [realpathSync("."), { ...given, parts: openSharedFolder(given.parts) }];
  const pool = startRenderPool(jobs);
  const client = await connect(server).catch(async (error) => {
    await pool.close();
    throw error;
  });

  const processJob = async (job: Job, token?: string): Promise<Outcome> => {
    try {
      await fulfil(job, root, pool, service);
      return {};
    } catch (error) {
      if (signal.aborted) {
        await job.moveToWait(token);
        throw new WaitingError();
      }
      notify(`A chunk failed: ${messageOf(error)}`);
      const { message, code } = error as NodeJS.ErrnoException;
      if (error instanceof SceneError) return { sceneFault: { message, code } };
      throw new Error(`on ${hostname()}: ${messageOf(error)}`);
    }
  };
  const lockDuration = Math.round(lockTime * 1000);
  const worker = new Worker(QUEUE_NAME, processJob, {
    connection: client,
    concurrency: jobs,
    lockDuration,
    stalledInterval: Math.ceil(lockDuration / 4),
    maxStalledCount: 3,
    runRetryDelay: 500,
  });
  // While the server is away, every attempt to reconnect is an error. One line says it all.
  worker.on("error", (error) => client.status === "ready" && notify(describeFault(server, error)));
  let isConnected = true;
  client.on("reconnecting", () => {
    if (isConnected) notify(`Lost the queue at ${server.name}; reconnecting.`);
    isConnected = false;
  });
  client.on("ready", () => {
    notify(`Reconnected to ${server.name}.`);
    isConnected = true;
  });

  const stopped = new Promise((resolve) =>
    signal.aborted ? resolve(null) : signal.addEventListener("abort", resolve),
  );
  try {
    await Promise.race([
      worker.waitUntilReady().then(() => report({ event: "ready", queue: server.name, jobs })),
      stopped,
    ]);
    await stopped;
  } finally {
    // Closing waits for the chunks to be handed back, and so for the server.
    const patience = client.status === "ready" ? HAND_BACK_MS : 0;
    await Promise.race([worker.close(), setTimeout(patience, undefined, { ref: false })]);
    client.disconnect();
    await pool.close();
  }
}
