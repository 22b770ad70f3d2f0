import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { pathArgument } from "../../base/command-line.js";
import { UsageError } from "../../base/errors.js";
import { shortHash } from "../../base/hashes.js";
import { isScenePath } from "../../scene/name.js";
import { LOOPBACK, listen } from "./http.js";
import { type PageOptions, PREVIEW_TIME_LIMIT } from "./protocol.js";
import { pageRoutes, type Served, sceneRoutes } from "./routes.js";
import { SceneThreads } from "./scene-threads.js";

export interface PreviewSettings {
  /** What the page starts with. */
  options: PageOptions;
  /** 0 for any free one. Without it, a scene gets the same port each time. */
  port?: number;
  /** Seconds that one call into the scene may take, in the page and in a render from it. */
  timeLimit?: number;
}

export interface Preview {
  url: string;
  close(): Promise<void>;
}

/** Below the ports that systems hand out by themselves, and above all that browsers refuse. */
const PORTS = { first: 20_000, count: 10_000 };

/** The ports to try for a scene in this folder: the same on every start, so that its open tabs find it again. */
function portsFor(scene: string): number[] {
  const start = Number.parseInt(shortHash(resolve(scene)).slice(0, 8), 16);
  return [...[0, 1, 2, 3].map((step) => PORTS.first + ((start + step) % PORTS.count)), 0];
}

/** Serves the preview of a scene. A fault in the scene's file shows on the page; wrong usage is thrown. */
export async function startPreview(typed: string, { options, port, timeLimit }: PreviewSettings): Promise<Preview> {
  const scene = isScenePath(typed) ? pathArgument(typed.trim()) : typed;
  const threads = new SceneThreads(scene, timeLimit ?? PREVIEW_TIME_LIMIT);
  try {
    const first = { tab: "first", options };
    const { fault } = await threads.setUp(first, undefined, true);
    threads.leave(first.tab);
    const canBeMended = isScenePath(scene) && existsSync(scene);
    if (fault && (fault.during === "options" || !canBeMended)) throw new UsageError(fault.message);
    const served: Served = { scene, options, timeLimit, threads };
    const server = await listen(
      { ...pageRoutes(), ...sceneRoutes(served) },
      port === undefined ? portsFor(scene) : [port],
    );
    return {
      url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
      async close() {
        server.close().closeAllConnections();
        await Promise.all([threads.close(), served.render?.cancel()]);
      },
    };
  } catch (error) {
    await threads.close();
    throw error;
  }
}
