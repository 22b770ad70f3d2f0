import { setImmediate } from "node:timers/promises";
import { parentPort } from "node:worker_threads";
import { messageOf, SceneError } from "../../base/errors.js";
import { offerCollector } from "./collector.js";
import type { Tasks } from "./pool.js";
import { GREETING, type Reply, type Request } from "./worker.js";

/** Makes the thread of a `*-worker.ts` file answer requests for its tasks, one after another. */
export function serve(tasks: Tasks): void {
  offerCollector();
  let stray: SceneError | undefined;
  // Unheard, it would end the thread.
  process.on("unhandledRejection", (reason) => {
    stray ??= new SceneError(`A promise in the scene was rejected: ${messageOf(reason)}`);
  });
  // It would end the thread, without a word of where or why.
  process.exit = () => {
    throw new Error("a scene cannot call process.exit");
  };

  const reply = async (message: Reply) => {
    // What the scene has logged would be lost if the thread were stopped as soon as it had answered.
    if (process.stderr.writableLength) await new Promise((resolve) => process.stderr.write("", resolve));
    parentPort?.postMessage(message);
  };
  const answer = async ({ name, input }: Request) => {
    try {
      const value = name === GREETING.name ? null : await tasks[name](input as never);
      // Rejections are reported only once the event loop turns.
      await setImmediate();
      if (stray) throw stray;
      await reply({ value });
    } catch (thrown) {
      const { name, message, stack, code } = thrown as NodeJS.ErrnoException;
      await reply({ error: { name, message, stack, code } });
    } finally {
      stray = undefined;
    }
  };
  let previous = Promise.resolve();
  parentPort?.on("message", (request: Request) => {
    previous = previous.then(() => answer(request));
  });
}
