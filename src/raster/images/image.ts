import { messageOf } from "../../base/errors.js";
import { type Bitmap, type CanvasPicture, type Drawable, toBitmap } from "../picture.js";
import type { StageCanvasOptions } from "../stage-canvas.js";
import type { FontSet } from "../text/font-set.js";
import { dataUrlBytes, decodeImage } from "./decode.js";

/** What images need of the sandbox that they are used in. */
export interface ImageHost {
  /** Asked for each new canvas, and for the fonts of the text in an SVG. */
  canvasOptions(): StageCanvasOptions;
  /** The bytes of a local file, by the text that scene code gave. It throws for anything else. */
  readFile(url: string): Uint8Array;
  /** Calls back in a later turn of the sandbox's own event loop. */
  later(callback: () => void): void;
  /** The sandbox's own, because only its promises settle there. */
  Promise: PromiseConstructor;
}

/** Decodes a local file or a `data:` URL at once. */
export function loadImage(url: string, readFile: ImageHost["readFile"], fonts?: FontSet): CanvasPicture {
  const inline = dataUrlBytes(url);
  const bytes = inline ?? readFile(url);
  try {
    return decodeImage(bytes, fonts);
  } catch (error) {
    throw new Error(`cannot load the image ${inline ? "in a data URL" : `"${url}"`}: ${messageOf(error)}`);
  }
}

type Listener = (event: object) => void;

/** The browser's `Image`, without a document. It can be drawn as soon as `src` is set, and its events follow. */
export class StageImage implements Drawable {
  onload: Listener | null = null;
  onerror: Listener | null = null;
  readonly complete = true;
  readonly #host: ImageHost;
  readonly #listeners = { load: new Set<Listener>(), error: new Set<Listener>() };
  #src = "";
  #width: number | undefined;
  #height: number | undefined;
  #picture: CanvasPicture | undefined;
  #error: unknown;
  #isAwaited = false;

  constructor(host: ImageHost, width?: number, height?: number) {
    this.#host = host;
    this.#width = width;
    this.#height = height;
  }

  get src(): string {
    return this.#src;
  }

  set src(url: string) {
    const src = String(url);
    this.#src = src;
    this.#picture = this.#error = undefined;
    if (!src) return;
    try {
      this.#picture = loadImage(src, this.#host.readFile, this.#host.canvasOptions().fonts as FontSet);
    } catch (error) {
      this.#error = error;
    }
    this.#host.later(() => this.#src === src && this.#announce());
  }

  get naturalWidth(): number {
    return this.#picture?.width ?? 0;
  }

  get naturalHeight(): number {
    return this.#picture?.height ?? 0;
  }

  get width(): number {
    return this.#width ?? this.naturalWidth;
  }

  set width(units: number) {
    this.#width = units;
  }

  get height(): number {
    return this.#height ?? this.naturalHeight;
  }

  set height(units: number) {
    this.#height = units;
  }

  addEventListener(type: string, listener: Listener): void {
    if (type === "load" || type === "error") this.#listeners[type].add(listener);
  }

  removeEventListener(type: string, listener: Listener): void {
    if (type === "load" || type === "error") this.#listeners[type].delete(listener);
  }

  decode(): Promise<void> {
    this.#isAwaited = true;
    const error = this.#picture ? undefined : (this.#error ?? new Error("the image has no src"));
    return new this.#host.Promise((resolve, reject) => (error ? reject(error) : resolve()));
  }

  [toBitmap](): Bitmap | undefined {
    if (this.#error) throw this.#error;
    return this.#picture?.[toBitmap]();
  }

  #announce(): void {
    const type = this.#picture ? "load" : "error";
    const listeners = [this[`on${type}`] ?? [], ...this.#listeners[type]].flat();
    // Unheard, a missing image would leave a scene that waits for `onload` empty, with no word of why.
    if (this.#error && !listeners.length && !this.#isAwaited) throw this.#error;
    const event = { type, target: this, currentTarget: this, error: this.#error };
    for (const listener of listeners) listener.call(this, event);
  }
}
