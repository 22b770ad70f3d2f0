import { distance } from "fastest-levenshtein";

/** A failure whose message is complete: it is shown without a stack trace. */
export class MotionsimError extends Error {
  override name = "MotionsimError";
}

/** Wrong usage or bad input. The CLI exits with 2. */
export class UsageError extends MotionsimError {
  override name = "UsageError";
}

/** A fault in a scene's own code, which running it again would not mend. The CLI exits with 1. */
export class SceneError extends MotionsimError {
  override name = "SceneError";
}

/** A scene that needs more memory than the limit allows. */
export class OutOfMemoryError extends SceneError {
  override name = "OutOfMemoryError";
  /** A limit can be raised, so finished work is kept. */
  readonly code = "OVER_LIMIT";
  /** Whether several workers had the memory between them. */
  wasShared = false;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A failure as it is shown. Only a fault of ours gets a stack trace: not one that we explain, nor the system's. */
export function describeFailure(error: unknown): string {
  const { code = "", message, stack } = error as NodeJS.ErrnoException;
  return error instanceof MotionsimError || /^E[A-Z]+$/.test(code) ? message : (stack ?? String(error));
}

/** The candidate that `typed` most likely misspells, if any is near enough. */
export function nearestName(typed: string, candidates: readonly string[]): string | undefined {
  let nearest: string | undefined;
  let limit = Math.max(2, typed.length / 3);
  for (const candidate of candidates) {
    const edits = distance(typed.toLowerCase(), candidate.toLowerCase());
    if (edits <= limit && edits < candidate.length) [nearest, limit] = [candidate, edits - 1];
  }
  return nearest;
}

/** `Unknown scene "snwo". Did you mean "snow"?`, or the whole list when nothing is near. */
export function unknownName(kind: string, typed: string, candidates: readonly string[]): string {
  const nearest = nearestName(typed, candidates);
  const list = candidates.length ? `Choose from: ${candidates.join(", ")}.` : "There are none.";
  return `Unknown ${kind} ${JSON.stringify(typed)}. ${nearest ? `Did you mean "${nearest}"?` : list}`;
}

/** Letter case, spacing, hyphens and underscores never tell two of our names apart. */
export const looseName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** The candidate that `typed` names, however it is capitalised or spaced. */
export function matchName<Name extends string>(kind: string, typed: string, candidates: readonly Name[]): Name {
  const exact = candidates.find((name) => name === typed);
  const matches = exact === undefined ? candidates.filter((name) => looseName(name) === looseName(typed)) : [exact];
  if (matches.length !== 1) throw new UsageError(unknownName(kind, typed, candidates));
  return matches[0];
}
