import type { StageCanvas } from "../../../../raster/stage-canvas.js";
import { load } from "../blobs.js";
import { classes, watchAttributes } from "../dom.js";
import { extend, host, later, refuse } from "../host.js";

const DEFAULT_SIZE = { width: 300, height: 150 };
type Side = keyof typeof DEFAULT_SIZE;

const backings = new WeakMap<object, StageCanvas>();
/** Canvases that were asked for a context that is not 2D, and the error that says where. */
const unsupported = new WeakMap<object, Error>();

/** Where the page last asked for WebGL. A failure that follows most likely comes of being told that there is none. */
export let webGlRequest: Error | undefined;

const NO_WEBGL =
  "it uses WebGL, which needs a browser: only 2D canvases can be rendered. " +
  "In p5 that is WEBGL mode, shaders, and filter() unless its last argument is false.";

function sideOf(canvas: Element, side: Side): number {
  const value = Number.parseInt(canvas.getAttribute(side) ?? "", 10);
  return value >= 0 ? value : DEFAULT_SIZE[side];
}

export function backingOf(canvas: HTMLCanvasElement): StageCanvas {
  const request = unsupported.get(canvas);
  if (request) refuse(request.message);
  const backing = backings.get(canvas) ?? host.createCanvas(sideOf(canvas, "width"), sideOf(canvas, "height"), canvas);
  backings.set(canvas, backing);
  return backing;
}

export function installCanvas(): void {
  const { prototype } = classes.HTMLCanvasElement;
  for (const side of ["width", "height"] as const) {
    Object.defineProperty(prototype, side, {
      get() {
        return backings.get(this)?.[side] ?? sideOf(this, side);
      },
      set(value) {
        this.setAttribute(side, String(value | 0));
      },
    });
  }
  watchAttributes(prototype, (canvas, name) => {
    const backing = backings.get(canvas);
    if (backing && (name === "width" || name === "height")) backing[name] = sideOf(canvas, name);
  });
  host.drawAs(prototype, function (this: HTMLCanvasElement) {
    return backingOf(this);
  });
  extend(prototype, {
    getContext(type: string) {
      if (type === "2d") {
        unsupported.delete(this);
        return backingOf(this).getContext("2d");
      }
      if (!/webg/.test(type) || backings.has(this)) return null;
      // Many libraries only ask whether there is WebGL, and draw in 2D if not. So this is refused where it would show.
      webGlRequest = new Error(NO_WEBGL);
      unsupported.set(this, webGlRequest);
      return null;
    },
    toDataURL(type?: string, quality?: number) {
      return backingOf(this).toDataURL(type, quality);
    },
    toBlob(callback: (blob: unknown) => void, type?: string, quality?: number) {
      const blob = load(this.toDataURL(type, quality));
      later(() => callback(blob));
    },
    captureStream: () =>
      refuse("it records video itself (captureStream), which needs a browser. Remove that: motionsim records it."),
  });
}
