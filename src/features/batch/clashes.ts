import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { UsageError } from "../../base/errors.js";
import { FORMATS } from "../../encode/formats.js";
import { isFrameFile } from "../../encode/png/files.js";
import type { OutputRequest } from "./expand.js";

const withoutLinks = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync(path) : join(withoutLinks(dirname(path)), basename(path));

/** One text for all names of a file. Case is ignored everywhere, since a project is cloned to systems that ignore it. */
const identity = (path: string): string => withoutLinks(path).normalize().toLowerCase();

function refuse(first: OutputRequest, second: OutputRequest, path: string): never {
  const [{ entry }, name] = [second, relative(".", path)];
  if (first.entry !== entry) throw new UsageError(`${first.entry.place} and ${entry.place} would both write ${name}`);
  const keys = Object.keys(entry.each).map((key) => `{${key}}`);
  const advice = keys.length ? `. Each value needs a name of its own: put ${keys.join(" and ")} in out.` : "";
  throw new UsageError(`${entry.place}: This entry would write ${name} more than once${advice}`);
}

/** Refuses outputs that would write over each other, or over one of the project's `own` files. */
export function checkClashes(outputs: readonly OutputRequest[], own: readonly string[]): void {
  const reserved = new Set(own.map(identity));
  const writers = new Map<string, OutputRequest>();
  for (const request of outputs) {
    for (const path of [
      request.path,
      ...((request.format && FORMATS[request.format].companions?.(request.path)) || []),
    ]) {
      const key = identity(path);
      if (reserved.has(key))
        throw new UsageError(`${request.entry.place}: This would write over ${relative(".", path)}`);
      const earlier = writers.get(key);
      if (earlier) refuse(earlier, request, path);
      writers.set(key, request);
    }
  }
  for (const [key, request] of writers) {
    for (let inner = key; dirname(inner) !== inner; inner = dirname(inner)) {
      const outer = writers.get(dirname(inner));
      // A folder of frames may hold other files, but no other output's frames.
      if (outer && outer.format !== "png") refuse(outer, request, outer.path);
      if (outer && isFrameFile(basename(inner))) refuse(outer, request, request.path);
    }
  }
}
