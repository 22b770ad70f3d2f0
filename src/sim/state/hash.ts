import { createHash } from "node:crypto";
import { bytesOf } from "../../base/bytes.js";
import { contentsOf, isObject, type NumberArray } from "./view.js";
import { Walk } from "./walk.js";

const TAG = { number: 0, nan: 1, text: 2, other: 3, seen: 4, numbers: 5, list: 6, record: 7 };

/** A NaN's bits depend on the CPU that made it, so each is replaced by one pattern. */
function portableBytes(numbers: NumberArray): Buffer {
  const isFloat = numbers[Symbol.toStringTag].startsWith("Float");
  if (!isFloat || !numbers.includes(NaN)) return bytesOf(numbers);
  const bytes = Buffer.from(bytesOf(numbers));
  const size = numbers.BYTES_PER_ELEMENT;
  numbers.forEach((value, index) => {
    if (Number.isNaN(value)) bytes.fill(0xff, index * size, (index + 1) * size);
  });
  return bytes;
}

/**
 * Sixteen hex digits for the exact contents of a state, whatever the order of its properties.
 * Golden manifests store these: any change to the encoding needs a new manifest version.
 */
export function hashState(state: unknown): string {
  const hash = createHash("sha256");
  const pending = Buffer.allocUnsafe(1 << 15);
  let length = 0;
  const flush = () => {
    hash.update(pending.subarray(0, length));
    length = 0;
  };
  const write = (tag: number, number: number) => {
    if (length + 9 > pending.length) flush();
    pending[length] = tag;
    length = pending.writeDoubleLE(number, length + 1);
  };
  const writeText = (tag: number, text: string) => {
    write(tag, text.length);
    if (length + 2 * text.length > pending.length) flush();
    if (2 * text.length > pending.length) hash.update(text, "utf16le");
    else for (let i = 0; i < text.length; i++) length = pending.writeUInt16LE(text.charCodeAt(i), length);
  };

  const walk = new Walk(state);
  const writeValue = (value: unknown) => {
    if (typeof value === "number") write(Number.isNaN(value) ? TAG.nan : TAG.number, Number.isNaN(value) ? 0 : value);
    else if (typeof value === "string") writeText(TAG.text, value);
    else if (!isObject(value)) writeText(TAG.other, typeof value === "function" ? "function" : String(value));
    else write(TAG.seen, walk.reach(value));
  };
  writeValue(state);
  let [lastNames, order]: [string[], number[]] = [[], []];
  // The loop reaches each object's children as it writes them.
  for (const object of walk.reached()) {
    const contents = contentsOf(object);
    if ("numbers" in contents) {
      write(TAG.numbers, contents.numbers.length);
      flush();
      hash.update(portableBytes(contents.numbers));
      continue;
    }
    const { names, children } = contents;
    write(names ? TAG.record : TAG.list, children.length);
    if (!names) for (const child of children) writeValue(child);
    else {
      // Neighbours mostly have the same properties, which are then sorted once.
      if (names.length !== lastNames.length || names.some((name, i) => name !== lastNames[i])) {
        [lastNames, order] = [names, [...names.keys()].sort((a, b) => (names[a] < names[b] ? -1 : 1))];
      }
      for (const index of order) {
        writeText(TAG.text, names[index]);
        writeValue(children[index]);
      }
    }
  }
  flush();
  return hash.digest("hex").slice(0, 16);
}
