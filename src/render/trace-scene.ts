import type { Options } from "./options.js";
import type { RenderTasks } from "./render-tasks.js";
import { resolveShot } from "./resolve-shot.js";
import { loadScene } from "./scene-source.js";
import { startWorkers } from "./workers.js";

/** A scene's trace, as text that ends with a whole line each time. */
export async function* traceScene(scene: string, options: Options, signal?: AbortSignal): AsyncGenerator<string> {
  const { timeLimit } = options;
  const runner = startWorkers<RenderTasks>("render-worker", 1);
  try {
    const loaded = await loadScene(scene, ".", timeLimit);
    const shot = resolveShot(loaded, options);
    for (let frame = shot.start; frame < shot.start + shot.frames; ) {
      const lines = await runner.run("traceLines", { source: loaded.source, shot, frame, timeLimit }, signal);
      frame += lines.length;
      yield `${lines.join("\n")}\n`;
    }
  } finally {
    await runner.close();
  }
}
