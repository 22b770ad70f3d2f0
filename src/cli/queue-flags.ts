import { UsageError } from "../base/errors.js";
import type { Notify } from "../base/run-context.js";
import type { RenderQueue } from "../features/farm/queue.js";
import { OPTIONS, parseValue } from "../render/recipe/options.js";
import type { Flags } from "./command.js";

/** The flags that hand a command's drawing to the workers of a queue. */
export const QUEUE_FLAGS: [string, string][] = [
  ["--queue <url>", "have the workers of this redis:// queue do the drawing"],
  ["--parts <dir>", "the folder that finished chunks go to; with --queue, on storage that all share"],
  ["--wait <time>", "how long to wait for workers or a lost server (default: 5s at first, then 30s)"],
];

/** A flag's length of time, in seconds, if it is given. */
export const secondsOf = (flag: string, given: unknown): number | undefined =>
  given === undefined ? undefined : parseValue(flag, OPTIONS.timeLimit.schema, given);

/** The folder that `--parts` names, which `flag` cannot do without. */
export function partsOf({ parts }: Flags, flag: string): string {
  if (typeof parts === "string" && parts) return parts;
  throw new UsageError(`${flag} needs --parts, the folder that finished chunks go to.`);
}

/** Connects to the queue that the flags name, if they name one. The caller closes it. */
export async function openQueue(flags: Flags, notify: Notify): Promise<RenderQueue | undefined> {
  if (flags.queue === undefined) {
    const stray = ["parts", "wait"].find((name) => flags[name] !== undefined);
    if (stray)
      throw new UsageError(`--${stray} has no use without --queue${stray === "parts" ? " or render --shard" : ""}.`);
    return undefined;
  }
  const [parts, wait] = [partsOf(flags, "--queue"), secondsOf("--wait", flags.wait)];
  const server = (await import("../features/farm/server.js")).parseServer(String(flags.queue));
  return (await import("../features/farm/queue.js")).connectQueue({ server, parts, wait, notify });
}
