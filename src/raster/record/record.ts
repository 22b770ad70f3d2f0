import type { CallRecord } from "../../kit/surface.js";
import { type Bitmap, bitmapOf, toBitmap } from "../picture.js";
import { Digest } from "./digest.js";

/** The records of things that calls take as arguments: canvases, images, paths, gradients and patterns. */
const records = new WeakMap<object, DrawingRecord>();

/** Levels of lists and plain objects that an argument may have; the canvas itself takes two. */
const DEPTH = 4;

let recordsAll = false;

/** Makes the canvases that this thread creates from now on keep a record, or stop doing so. */
export function recordAllDrawing(on: boolean): void {
  recordsAll = on;
}

export const isRecordingAll = (): boolean => recordsAll;

/** The calls that made a drawing, in stage units, as a hash that is the same at any scale and on any machine. */
export class DrawingRecord implements CallRecord {
  /** False once something was drawn that the record cannot see, such as a direct write to the pixels. */
  complete = true;
  /** True once pixels were read. They vary with scale and machine, and so may the calls that follow. */
  readsPixels = false;
  readonly #digest = new Digest();

  /** Starts the record that stands for `thing` wherever it is an argument. */
  static of(thing: object, record = new DrawingRecord()): DrawingRecord {
    records.set(thing, record);
    return record;
  }

  static find(thing: object): DrawingRecord | undefined {
    return records.get(thing);
  }

  /** Sixteen hex digits. */
  get hash(): string {
    return this.#digest.toString();
  }

  reset(): void {
    this.#digest.reset();
    this.complete = true;
    this.readsPixels = false;
  }

  call(name: string, args: ArrayLike<unknown>): void {
    this.callByCode(codeOf(name), args);
  }

  /** The same, for a caller that has kept the `codeOf` a name. */
  callByCode(code: number, args: ArrayLike<unknown>): void {
    const digest = this.#digest;
    digest.addInteger(code + args.length);
    for (let i = 0; i < args.length; i++) {
      const value = args[i];
      if (typeof value === "number") digest.addNumber(value);
      else this.add(value);
    }
  }

  /** Adds one argument. It may come from another realm. */
  add(value: unknown, depth = 0): void {
    const digest = this.#digest;
    if (typeof value === "number") digest.addNumber(value);
    else if (typeof value !== "object" || value === null) digest.addText(String(value));
    else if (ArrayBuffer.isView(value)) digest.addBytes(value);
    else {
      const record = #digest in value ? value : records.get(value);
      if (toBitmap in value) this.#addImage(bitmapOf(value));
      else if (record) {
        digest.addDigest(record.#digest);
        this.complete &&= record.complete;
        this.readsPixels ||= record.readsPixels;
      } else if (depth < DEPTH) {
        for (const part of partsOf(value)) this.add(part, depth + 1);
        digest.addInteger(depth);
      }
    }
  }

  #addImage(bitmap: Bitmap | undefined): void {
    if (!bitmap) return;
    const content = records.get(bitmap.image);
    this.#digest.addNumber(bitmap.width);
    this.#digest.addNumber(bitmap.height);
    if (content) this.add(content);
    else this.complete = false;
  }
}

/** What tells an object that has no record from another. */
function partsOf(value: object): Iterable<unknown> {
  if (Array.isArray(value)) return value;
  const { data, width, height, toSVGString } = value as Record<string, unknown>;
  if (ArrayBuffer.isView(data)) return [width, height, data];
  if (typeof toSVGString === "function") return [toSVGString.call(value)];
  // A colour object is drawn as its text. Matrices and points print their numbers, or hold them in fields.
  const text = value.toString?.();
  if (text && !text.startsWith("[object")) return [text];
  const { x, y } = value as DOMPointInit;
  return [x, y, ...Object.entries(value).filter(([, field]) => typeof field === "number")];
}

/** A number that stands for the name of a call. */
export function codeOf(name: string): number {
  let code = 0;
  for (let i = 0; i < name.length; i++) code = Math.imul(code ^ name.charCodeAt(i), 0x01000193);
  return code << 4;
}
