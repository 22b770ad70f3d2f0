import type { StageCanvas } from "../../../../raster/stage-canvas.js";
import { NO_WEBGL } from "../../page-host.js";
import { load } from "../blobs.js";
import { classes, watchAttributes } from "../dom.js";
import { doWithout, extend, host, later, refuse } from "../host.js";
import { adoptContext, installContext, isAdopted } from "./context.js";

const DEFAULT_SIZE = { width: 300, height: 150 };
type Side = keyof typeof DEFAULT_SIZE;

const backings = new WeakMap<object, StageCanvas>();
/** Canvases that were asked for WebGL, and those that were asked to be opaque. */
const forWebGl = new WeakSet<object>();
const opaque = new WeakSet<object>();

export const isOpaque = (canvas: object): boolean => opaque.has(canvas);

function sideOf(canvas: Element, side: Side): number {
  const value = Number.parseInt(canvas.getAttribute(side) ?? "", 10);
  return value >= 0 ? value : DEFAULT_SIZE[side];
}

export function backingOf(canvas: HTMLCanvasElement): StageCanvas {
  if (forWebGl.has(canvas)) refuse(`it ${NO_WEBGL}`);
  const backing = backings.get(canvas) ?? host.createCanvas(sideOf(canvas, "width"), sideOf(canvas, "height"), canvas);
  backings.set(canvas, backing);
  return backing;
}

export function installCanvas(): void {
  installContext();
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
    getContext(type: string, options?: { alpha?: boolean }) {
      if (type === "2d") {
        forWebGl.delete(this);
        if (options?.alpha === false && !isAdopted(this)) opaque.add(this);
        return adoptContext(this, backingOf(this).getContext("2d"));
      }
      if (!/webg/.test(type) || isAdopted(this)) return null;
      // Many libraries only ask whether there is WebGL, and draw in 2D if not. So this is refused where it would show.
      doWithout("WebGL", `It ${NO_WEBGL}`);
      forWebGl.add(this);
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
