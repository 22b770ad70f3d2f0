import { shortHash } from "../../../base/hashes.js";
import { hashState } from "../../../sim/state/hash.js";
import { copyState } from "../../../sim/state/inspect.js";
import { childPath, isObject } from "../../../sim/state/view.js";

/** What JSON lacks is text in angle brackets, as in `<NaN>`. The scene's own text doubles a leading `<`. */
export type Leaf = number | boolean | null | string;

/** A state in which every object has one place. A list may be a typed array. */
export type Tree = Leaf | TreeList | TreeRecord;
export type TreeList = ArrayLike<Tree> & { slice(from: number, to: number): TreeList };
export type TreeRecord = { [field: string]: Tree };

/** Characters of a text, or of the path to a shared object, that are kept. */
const TEXT_LENGTH = 120;

const escapeText = (text: string): string => (text.startsWith("<") ? `<${text}` : text);
export const unescapeText = (text: string): string => text.replace(/^</, "");

function leafOf(value: unknown): Leaf {
  if (typeof value === "string") {
    return escapeText(value.length > TEXT_LENGTH ? `${value.slice(0, TEXT_LENGTH)}… ${shortHash(value)}` : value);
  }
  if (Object.is(value, -0)) return "<-0>";
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return value as Leaf;
  return `<${String(value)}${typeof value === "bigint" ? "n" : ""}>`;
}

export const isList = (tree: unknown): tree is TreeList => Array.isArray(tree) || ArrayBuffer.isView(tree);
export const isRecord = (tree: unknown): tree is TreeRecord => isObject(tree) && !isList(tree);

export const itemAt = (list: TreeList, index: number): Tree =>
  Array.isArray(list) ? list[index] : leafOf(list[index]);

/** Eight hex digits that stand for a part whose values are not stored. */
export const hashPart = (part: unknown): string => hashState(part).slice(0, 8);

/** An object that is reached twice stays at its shortest path, and its other places name that path. */
export function stateTree(state: unknown): Tree {
  const places = new Map<object, { path: string; tree: Tree }>();
  const place = (value: unknown, path: () => string): Tree => {
    if (!isObject(value)) return leafOf(value);
    const known = places.get(value);
    if (known) return `<same as ${known.path}>`;
    // Without a prototype, a field may have any name.
    const tree = ArrayBuffer.isView(value) ? value : Array.isArray(value) ? [] : Object.create(null);
    places.set(value, { path: path(), tree });
    return tree;
  };
  const root = place(copyState(state), () => "state");
  for (const [object, { path, tree }] of places) {
    if (ArrayBuffer.isView(object)) continue;
    for (const key of Array.isArray(object) ? object.keys() : Object.keys(object).sort()) {
      const child = place(Reflect.get(object, key), () => (path.length > TEXT_LENGTH ? path : childPath(path, key)));
      Reflect.set(tree as object, typeof key === "string" ? escapeText(key) : key, child);
    }
  }
  return root;
}
