import type { StageCanvas } from "../../raster/stage-canvas.js";
import type { ParamValue } from "../../sim/params.js";
import type { MarkupElement, Size } from "./page-source.js";

/** Follows the word for the page. */
export const NO_WEBGL =
  "uses WebGL, which needs a browser: only 2D canvases can be rendered. In p5 that is WEBGL mode and shaders.";

/** What an address led to. A local file that does not exist has no bytes. */
export type Resource = { kind: "remote" } | { kind: "local"; bytes: Uint8Array | undefined };

/** A decoded image. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
}

/** What the code inside a page's sandbox needs from outside it. */
export interface PageHost {
  markup: MarkupElement;
  address: string;
  window: Size;
  /** Styles that the page's modules import. */
  styles: string;
  /** The variables and controls that the user has set. */
  overrides: Record<string, ParamValue>;
  runScript(index: number): void;
  /** Runs a script that the page made as it ran. */
  runText(code: string): void;
  /** Defines the page's modules, without starting any. */
  defineModules(): void;
  runPromises(): void;
  /** Runs the timers that are due already. */
  runTimers(): void;
  /** Reads an absolute address: a file of the page's, or a `data:` URL. */
  read(address: string): Resource;
  createCanvas(width: number, height: number, element: object): StageCanvas;
  decodeImage(bytes: Uint8Array): Bitmap;
  /** Lets objects with this prototype be drawn as what `backing` returns. */
  drawAs(prototype: object, backing: (this: never) => StageCanvas | Bitmap | undefined): void;
  addFont(family: string, bytes: Uint8Array, descriptors: Record<string, string | undefined>): void;
  /** Tells the user something, once. */
  note(text: string): void;
}
