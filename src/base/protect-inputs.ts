import { statSync } from "node:fs";
import { relative } from "node:path";
import { UsageError } from "./errors.js";

/** One text for all names of a file: through links, and in any letter case where the volume ignores that. */
function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    // What cannot be found holds nothing to lose.
    return undefined;
  }
}

/** Refuses a run that would replace or remove one of `writes`, where that is a file among its `reads`. */
export function protectInputs(writes: readonly string[], reads: readonly string[]): void {
  const written = new Map(writes.map((path) => [identityOf(path), path]));
  written.delete(undefined);
  for (const input of written.size ? new Set(reads) : []) {
    const path = written.get(identityOf(input));
    if (path === undefined) continue;
    const [name, inputName] = [path, input].map((file) => relative(".", file));
    const alias = name === inputName ? "" : `, as ${inputName}`;
    throw new UsageError(`That would write over ${name}, which this command reads${alias}. Choose another name.`);
  }
}
