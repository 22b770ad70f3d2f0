import { isObject } from "../../../sim/state/view.js";
import {
  hashPart,
  isList,
  isRecord,
  itemAt,
  type Leaf,
  type Tree,
  type TreeList,
  type TreeRecord,
} from "./state-tree.js";

/**
 * A state as the manifest stores it: its values as far as they fit, and hashes for the rest. A part that does not fit
 * is `<#hash>`. A long list has its first items, and then runs of items: `{ "<items>": count }`, with a hash for each
 * of their fields, or one for all.
 */
export type Outline = Leaf | Outline[] | { [field: string]: Outline };

/** Characters of JSON that one frame's outline may take. */
export const OUTLINE_SIZE = 8000;
export const [RUN_LENGTH, WHOLE_RUN] = ["<items>", "<all>"];

const DEPTH = 32;
/** A list with more items than this keeps its first ones whole, and a shorter one a share of each. */
const FEW_ITEMS = 12;
const [MOST_RUNS, MOST_RUN_FIELDS] = [8, 24];

export const hashedPart = (tree: Tree): string => `<#${hashPart(tree)}>`;

/** The characters of a tree as JSON. It stops counting once it is past `limit`. */
function sizeOf(tree: Tree, limit: number, depth = 0): number {
  if (!isObject(tree)) return JSON.stringify(tree).length;
  if (depth > DEPTH) return Infinity;
  const fields = isList(tree) ? undefined : Object.keys(tree);
  const count = (fields ?? (tree as TreeList)).length;
  let size = 2;
  for (let i = 0; i < count && size <= limit; i++) {
    const child = fields ? (tree as TreeRecord)[fields[i]] : itemAt(tree as TreeList, i);
    size += (fields ? JSON.stringify(fields[i]).length + 2 : 1) + sizeOf(child, limit - size, depth + 1);
  }
  return size;
}

const itemsOf = (list: TreeList, count = list.length): Tree[] =>
  Array.from({ length: count }, (_, index) => itemAt(list, index));

/** The hash of each field across some records. Undefined unless all items are records that have a field. */
export function fieldHashes(items: TreeList, most = Infinity): Map<string, string> | undefined {
  if (!Array.isArray(items) || !items.every(isRecord)) return undefined;
  const fields = [...new Set(items.flatMap(Object.keys))];
  if (!fields.length || fields.length > most) return undefined;
  return new Map(fields.map((field) => [field, hashPart(items.map((item) => item[field]))]));
}

function runOf(items: TreeList): Outline {
  const hashes = fieldHashes(items, MOST_RUN_FIELDS) ?? [[WHOLE_RUN, hashPart(items)]];
  return Object.fromEntries([[RUN_LENGTH, items.length], ...hashes]);
}

function outlineLongList(list: TreeList, room: number, depth: number): Outline[] {
  let [whole, left] = [0, 0.75 * room];
  for (; whole < list.length; whole++) {
    left -= sizeOf(itemAt(list, whole), left, depth) + 1;
    if (left < 0) break;
  }
  const first = itemsOf(list, Math.max(1, whole)).map((item) => outlineState(item, 0.75 * room, depth));
  const runSize = JSON.stringify(runOf(list.slice(-1, list.length))).length + 8;
  const runCount = Math.max(1, Math.min(MOST_RUNS, Math.floor((0.25 * room) / runSize)));
  const length = Math.ceil((list.length - first.length) / runCount);
  const runs: Outline[] = [];
  for (let at = first.length; at < list.length; at += length) runs.push(runOf(list.slice(at, at + length)));
  return [...first, ...runs];
}

/** Small children are kept whole, and the large ones share what is left. */
function outlineChildren(children: Tree[], room: number, depth: number): Outline[] {
  const sizes = children.map((child) => Math.min(sizeOf(child, room, depth), room + 1));
  const outlines: Outline[] = [];
  let [left, waiting] = [room, children.length];
  for (const index of [...children.keys()].sort((a, b) => sizes[a] - sizes[b])) {
    outlines[index] = outlineState(children[index], left / waiting--, depth);
    left -= JSON.stringify(outlines[index]).length;
  }
  return outlines;
}

function outlineParts(tree: TreeList | TreeRecord, room: number, depth: number): Outline {
  if (isList(tree)) {
    if (sizeOf(tree, room, depth) <= room) return itemsOf(tree).map((item) => outlineState(item, room, depth));
    if (tree.length > FEW_ITEMS) return outlineLongList(tree, room, depth);
    return outlineChildren(itemsOf(tree), room - tree.length - 2, depth);
  }
  const fields = Object.keys(tree);
  const left = room - JSON.stringify(fields).length - fields.length;
  if (left < fields.length) return hashedPart(tree);
  const outlines = outlineChildren(Object.values(tree), left, depth);
  return Object.fromEntries(fields.map((field, index) => [field, outlines[index]]));
}

/** As much of a state as fits in `room` characters of JSON. */
export function outlineState(tree: Tree, room = OUTLINE_SIZE, depth = 0): Outline {
  if (!isObject(tree)) return tree;
  const outline = depth < DEPTH ? outlineParts(tree, room, depth + 1) : undefined;
  return outline !== undefined && JSON.stringify(outline).length <= room ? outline : hashedPart(tree);
}
