import { childPath, contentsOf, isObject } from "../../../sim/state/view.js";
import type { StateRow, Unfolded } from "../protocol.js";

const MOST_ROWS = 2000;
/** Children in the summary of an object. */
const SUMMARY_ITEMS = 4;
const LONGEST_TEXT = 200;

function childrenOf(value: unknown): { names?: string[]; children: ArrayLike<unknown> } {
  if (!isObject(value)) return { children: [] };
  const contents = contentsOf(value);
  return "numbers" in contents ? { children: contents.numbers } : contents;
}

/** A value on one line. `isBrief` is for one inside another's summary. */
function describe(value: unknown, isBrief = false): string {
  if (typeof value === "function") return "function";
  if (typeof value === "number" && isBrief && !Number.isInteger(value)) return String(+value.toPrecision(4));
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value);
  }
  if (!isObject(value)) return String(value);
  const { names, children } = childrenOf(value);
  if (isBrief) return names ? "{…}" : `[${children.length}]`;
  const items = Array.from(
    { length: Math.min(SUMMARY_ITEMS, children.length) },
    (_, i) => (names ? `${names[i]}: ` : "") + describe(children[i], true),
  );
  if (children.length > items.length) items.push("…");
  return names ? `{ ${items.join(", ")} }` : `(${children.length}) [${items.join(", ")}]`;
}

/** The lines that show a state as it is hashed. Only its unfolded parts are visited, however large it is. */
export function stateRows(state: unknown, unfolded: Unfolded): StateRow[] {
  const rows: StateRow[] = [];
  const add = (value: unknown, name: string, path: string, depth: number) => {
    const { names, children } = childrenOf(value);
    const size = children.length;
    rows.push({ path, depth, name, text: describe(value), size });
    const wanted = Math.min(size, unfolded[path] ?? 0);
    let shown = 0;
    for (; shown < wanted && rows.length < MOST_ROWS; shown++) {
      const key = names?.[shown] ?? shown;
      add(children[shown], String(key), childPath(path, key), depth + 1);
    }
    if (wanted && shown < size) {
      rows.push({ path, depth: depth + 1, name: "", text: `${size - shown} more`, size, after: shown });
    }
  };
  add(state, "state", "state", 0);
  return rows;
}
