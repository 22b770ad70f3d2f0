import type { Canvas } from "@napi-rs/canvas";
import { adaptText } from "../text/stage-text.js";
import { nativeMethods, overrides, type StageHost } from "./stage.js";
import { adaptImageData } from "./stage-image-data.js";
import { adaptImages } from "./stage-images.js";
import { StageState } from "./stage-state.js";

const ERASING_OPERATIONS = /^(copy|xor|clear|source-(in|out)|destination-(in|out|atop))$/;

/**
 * Turns a canvas's context into one that works in stage units throughout. The standard leaves some members in
 * pixels whatever the transform; those are overridden on this one object, and the rest stay native and fast.
 */
export function adaptContext(canvas: Canvas, host: StageHost): StageState {
  const ctx = canvas.getContext("2d");
  const state = new StageState(ctx, host);
  const { method, property } = overrides(ctx);
  const painting = (name: string, before: () => void = host.beforePaint) => {
    const paint = nativeMethods[name];
    method(name, (...args: unknown[]) => {
      before();
      return paint.apply(ctx, args);
    });
  };

  for (const name of ["fill", "stroke", "fillRect", "strokeRect"]) painting(name);
  painting("clearRect", () => {
    host.beforePaint();
    host.mayErase();
  });
  painting("clip", () => {
    // The background must be down before a clip can keep it out.
    host.beforePaint();
    state.current.isClipped = true;
  });
  property<string>("globalCompositeOperation", (operation) => {
    if (ERASING_OPERATIONS.test(operation)) host.mayErase();
    return operation;
  });
  method("reset", host.reset);

  adaptText(ctx, host, state);
  adaptImages(ctx, host, state);
  adaptImageData(ctx, host);
  return state;
}
