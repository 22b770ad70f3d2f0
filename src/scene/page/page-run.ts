import { basename } from "node:path";
import { Script } from "node:vm";
import { MotionsimError, UsageError } from "../../base/errors.js";
import { canvasGlobals } from "../../raster/globals.js";
import { decodeImage } from "../../raster/images/decode.js";
import { drawAs } from "../../raster/picture.js";
import { StageCanvas, type StageCanvasOptions } from "../../raster/stage-canvas.js";
import { FontSet } from "../../raster/text/font-set.js";
import type { Conditions } from "../../sim/simulation.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { SceneSource } from "../source.js";
import { addressOf } from "./address.js";
import { MODULES_FILE, missingApi } from "./errors.js";
import type { createWindow, PageWindow } from "./inside/page.sandbox.js";
import { PageFiles } from "./page-files.js";
import type { PageHost } from "./page-host.js";
import { DEFAULT_WINDOW, type PageSource } from "./page-source.js";

/** Animation frames a second. */
export const FRAME_RATE = 60;
/** Seconds on the page's clock that it has to come up with a canvas. */
const PATIENCE = 10;

/** The last page's scripts. V8 keeps what it has compiled of them, which halves the time that p5 takes to start again. */
let compiled: { key: string; scripts: Script[]; modules: Script } | undefined;

function scriptsOf({ code }: SceneSource, page: PageSource) {
  const key = `${page.document} ${page.codeHash}`;
  if (compiled?.key !== key) {
    const scripts = page.scripts.map(
      ({ code, path, line, column }) => new Script(code, { filename: path, lineOffset: line, columnOffset: column }),
    );
    compiled = { key, scripts, modules: new Script(code, { filename: MODULES_FILE }) };
  }
  return compiled;
}

/** One run of a page in a sandbox. It starts at frame 0: loaded, and past its first animation frame. */
export class PageRun {
  readonly window: PageWindow;
  readonly files: PageFiles;
  /** What the user should be told. It can grow with any frame. */
  readonly notices: Set<string>;
  readonly #sandbox: Sandbox;
  readonly #selector: string | null;
  #canvas: HTMLCanvasElement | undefined;
  /** Animation frames so far. */
  #frames = 0;
  /** A fault of ours in reading a file, which the page must not be able to hide. */
  #failure: unknown;

  /** `scale` is the pixels to a unit of each of its canvases. */
  constructor(
    sandbox: Sandbox,
    source: SceneSource,
    page: PageSource,
    conditions: Conditions,
    scale: StageCanvasOptions["scale"],
  ) {
    this.#sandbox = sandbox;
    this.#selector = conditions.page?.canvas ?? null;
    this.files = new PageFiles(page, source.files);
    this.notices = new Set(page.notices);
    const options = { scale, fonts: new FontSet(page.fontPackages), record: true };
    const host = this.#createHost(source, page, conditions, options);
    const { global } = sandbox;
    const drawing = canvasGlobals({
      canvasOptions: () => options,
      blobBytes: (value) => this.window.blobBytes(value),
      Promise: global.Promise,
      // These serve an `Image` without a document, and the window has one of its own.
      readFile: () => new Uint8Array(),
      later: () => {},
    });
    Object.assign(global, drawing);
    this.window = sandbox.runBundle<{ createWindow: typeof createWindow }>("page").createWindow(host);
    this.#guard("while loading", () => this.window.loadDocument());
  }

  /** Runs animation frames until there is a canvas to show. For nearly every page, that is one. */
  start(): void {
    const { window } = this;
    do this.runFrame(0);
    while ((window.isP5Loading() || !this.#findCanvas()) && this.#frames < PATIENCE * FRAME_RATE);
    if (!window.isP5Loading() && this.#canvas) return;
    const wanted = this.#selector === null ? "canvas" : `canvas that matches ${JSON.stringify(this.#selector)}`;
    const fault = window.isP5Loading()
      ? "never finishes its preload or setup"
      : `has no ${wanted}, and only a canvas can be rendered`;
    throw new UsageError([`${this.#sandbox.name} ${fault}.`, ...this.#hints()].join(" "));
  }

  /** Moves the clock on by a frame: timers, then `sendInput`, then the animation frame. `frame` is for messages. */
  runFrame(frame: number, sendInput?: () => void): void {
    const { timers, ambient } = this.#sandbox;
    this.#guard(`at frame ${frame}`, () => {
      // The simulation's clock starts at frame 0, and the page's when it loads.
      ambient.seconds = this.#frames / FRAME_RATE;
      this.window.applyControls();
      this.#sandbox.runPromises();
      timers.runUntil(++this.#frames / FRAME_RATE);
      sendInput?.();
      timers.runFrame();
      // A page may put a new canvas in the place of the old one.
      if (this.#canvas && !this.#canvas.isConnected) this.#findCanvas();
      if (this.#canvas) this.window.backingOf(this.#canvas);
    });
    for (const file of this.files.missing) this.notices.add(`The page loads ${file}, but there is no such file.`);
  }

  /** The canvas that is rendered. */
  get canvas(): HTMLCanvasElement {
    return this.#canvas as HTMLCanvasElement;
  }

  #findCanvas(): boolean {
    const [largest, ...others] = this.#guard("in --canvas", () => this.window.findCanvases(this.#selector));
    if (!largest) return false;
    this.#canvas = largest;
    // A meter of the frame rate is a canvas too.
    const hasRival = others.some(({ width, height }) => width * height > (largest.width * largest.height) / 10);
    if (hasRival && this.#selector === null) {
      this.notices.add(
        `The page has ${others.length + 1} canvases, and the largest is rendered. Choose another with --canvas.`,
      );
    }
    return true;
  }

  /** What the page has had to do without, which is the likely cause if it then fails. */
  #hints(): string[] {
    const missing = [...this.files.missing].slice(0, 3).map((file) => `It loads ${file}, but there is no such file.`);
    return [...this.window.lacks, ...missing];
  }

  /** Runs the page's code, and gives the cause of a failure where that is not the error that the page threw. */
  #guard<Result>(phase: string, work: () => Result): Result {
    const cause = () => this.#failure ?? this.window.refusal();
    const explained = () => {
      try {
        const result = work();
        if (!cause()) return result;
      } catch (thrown) {
        if (!cause()) throw this.#withHints(thrown);
      }
      throw cause();
    };
    return this.#sandbox.supervise(() => phase, explained);
  }

  #withHints(thrown: unknown): unknown {
    const { name, message, stack } = Object(thrown) as Error;
    if (thrown instanceof MotionsimError || typeof message !== "string") return thrown;
    const api = missingApi(thrown as Error, this.#sandbox.global);
    const hints = api ? [api] : this.#hints();
    return hints.length ? { name, stack, message: [message.replace(/\.?$/, "."), ...hints].join(" ") } : thrown;
  }

  #createHost(
    source: SceneSource,
    page: PageSource,
    { params, page: view }: Conditions,
    options: StageCanvasOptions,
  ): PageHost {
    const sandbox = this.#sandbox;
    const { scripts, modules } = scriptsOf(source, page);
    // Only what differs is set, since a default may itself follow from another parameter or from the seed.
    const isSet = ([name, value]: [string, unknown]) =>
      JSON.stringify(value) !== JSON.stringify(page.defaults?.params[name]);
    return {
      markup: page.markup,
      address: addressOf(basename(page.document)),
      window: view?.window ?? DEFAULT_WINDOW,
      styles: page.styles,
      overrides: Object.fromEntries(Object.entries(params).filter(isSet)),
      runScript: (index) => void sandbox.runScript(scripts[index]),
      // A script that is added from another runs at once, and before any promise.
      runText: (code) => void sandbox.global.eval(code),
      defineModules: () => void sandbox.runScript(modules),
      runPromises: () => sandbox.runPromises(),
      runTimers: () => {
        sandbox.runPromises();
        sandbox.timers.runUntil(0);
      },
      read: (address) => {
        try {
          return this.files.read(address);
        } catch (error) {
          this.#failure ??= error;
          throw error;
        }
      },
      createCanvas: (width, height, element) => new StageCanvas(width, height, { ...options, element }),
      decodeImage: (bytes) => decodeImage(bytes, options.fonts),
      drawAs: drawAs as PageHost["drawAs"],
      addFont: (family, bytes, descriptors) => options.fonts.add(family, Buffer.from(bytes), descriptors),
      note: (text) => void this.notices.add(text),
    };
  }
}
