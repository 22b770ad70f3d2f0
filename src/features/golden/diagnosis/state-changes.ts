import { childPath, isObject } from "../../../sim/state/view.js";
import { fieldHashes, hashedPart, type Outline, RUN_LENGTH, WHOLE_RUN } from "./state-outline.js";
import {
  hashPart,
  isList,
  isRecord,
  itemAt,
  type Tree,
  type TreeList,
  type TreeRecord,
  unescapeText,
} from "./state-tree.js";

/** One place where a state is not the recorded one. */
export interface StateChange {
  /** As in `balls[3].vy`. `[4…9]` stands for several items, and `[*]` for the same field in many. */
  path: string;
  kind: "changed" | "added" | "removed";
  /** As they are printed. A changed part whose values were too many to store has neither. */
  was?: string;
  now?: string;
}

const isHashed = (outline: unknown): boolean => typeof outline === "string" && outline.startsWith("<#");
const runLength = (outline: unknown): number | undefined =>
  isRecord(outline) && RUN_LENGTH in outline ? Number(outline[RUN_LENGTH]) : undefined;

function print(value: Tree | Outline): string {
  if (isObject(value)) return isList(value) ? "[…]" : "{…}";
  if (typeof value !== "string") return String(value);
  if (value.startsWith("<#")) return "…";
  return /^<[^<]/.test(value) ? value.slice(1, -1) : JSON.stringify(unescapeText(value));
}

const fieldPath = (path: string, field: string) => childPath(path, unescapeText(field));
const rangePath = (path: string, from: number, to: number) => `${path}[${from}${to - from > 1 ? `…${to - 1}` : ""}]`;

function* compareRecords(was: TreeRecord, now: TreeRecord, path: string): Generator<StateChange> {
  for (const field of new Set([...Object.keys(was), ...Object.keys(now)])) {
    const here = fieldPath(path, field);
    if (!Object.hasOwn(now, field)) yield { path: here, kind: "removed", was: print(was[field]) };
    else if (!Object.hasOwn(was, field)) yield { path: here, kind: "added", now: print(now[field]) };
    else yield* compare(was[field] as Outline, now[field], here);
  }
}

/** What differs in a run of items, by the end of its path: a field, or nothing for the items as a whole. */
function compareRun(run: TreeRecord, items: TreeList): [ending: string, kind: StateChange["kind"]][] {
  const hashes = WHOLE_RUN in run || items.length !== run[RUN_LENGTH] ? undefined : fieldHashes(items);
  if (!hashes) return run[WHOLE_RUN] === hashPart(items) ? [] : [["", "changed"]];
  return [...new Set([...Object.keys(run), ...hashes.keys()])]
    .filter((field) => field !== RUN_LENGTH && run[field] !== hashes.get(field))
    .map((field) => [
      fieldPath("", field),
      !hashes.has(field) ? "removed" : Object.hasOwn(run, field) ? "changed" : "added",
    ]);
}

function* compareLists(was: Outline[], now: TreeList, path: string): Generator<StateChange> {
  const recordedLength = was.reduce<number>((sum, item) => sum + (runLength(item) ?? 1), 0);
  if (recordedLength !== now.length) {
    yield { path: `${path}.length`, kind: "changed", was: String(recordedLength), now: String(now.length) };
  }
  const ranges: { ending: string; kind: StateChange["kind"]; from: number; to: number }[] = [];
  let from = 0;
  for (const item of was) {
    if (from >= now.length) break;
    const to = from + (runLength(item) ?? 1);
    if (runLength(item) === undefined) yield* compare(item, itemAt(now, from), childPath(path, from));
    else {
      for (const [ending, kind] of compareRun(item as TreeRecord, now.slice(from, to))) {
        const before = ranges.find((range) => range.to === from && range.ending === ending && range.kind === kind);
        if (before) before.to = to;
        else ranges.push({ ending, kind, from, to });
      }
    }
    from = to;
  }
  for (const { ending, kind, from, to } of ranges) yield { path: rangePath(path, from, to) + ending, kind };
}

function* compare(was: Outline, now: Tree, path: string): Generator<StateChange> {
  if (isHashed(was)) {
    if (was !== hashedPart(now)) yield { path, kind: "changed" };
  } else if (Array.isArray(was) && isList(now)) yield* compareLists(was, now, path);
  else if (isRecord(was) && isRecord(now)) yield* compareRecords(was, now, path);
  else if (was !== now) yield { path, kind: "changed", was: print(was), now: print(now) };
}

/** Every change since a state was outlined: added and removed fields, then values, then parts without values. */
export function stateChanges(recorded: Outline, state: Tree): StateChange[] {
  const fields = new Map<string, StateChange>();
  const [values, parts]: StateChange[][] = [[], []];
  for (const found of compare(recorded, state, "state")) {
    const change = { ...found, path: found.path.replace(/^state\./, "") };
    const { kind } = change;
    if (kind === "changed") (change.was === undefined ? parts : values).push(change);
    else {
      // A field that every item of a list has gained or lost is one change.
      const path = change.path.replace(/\[[\d…]+\]/g, "[*]");
      fields.set(kind + path, fields.has(kind + path) ? { path, kind } : change);
    }
  }
  return [...fields.values(), ...values, ...parts];
}

export function describeStateChange({ path, kind, was, now }: StateChange): string {
  if (kind !== "changed") return `${path}: ${kind}${(was ?? now) ? ` (${was ?? now})` : ""}`;
  return was === undefined ? `${path}: changed (too large for its values to be stored)` : `${path}: ${was} → ${now}`;
}
