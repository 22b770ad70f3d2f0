import type { SKRSContext2D } from "@napi-rs/canvas";
import { nativeMethods, overrides, type StageHost } from "../context/stage.js";
import type { StageState } from "../context/stage-state.js";
import { drawBetweenPixels } from "./between-pixels.js";
import { withoutControls } from "./coverage.js";
import { TextState } from "./text-state.js";

/** Makes text independent of the machine's fonts and language, and lets it move by parts of a pixel. */
export function adaptText(ctx: SKRSContext2D, host: StageHost, state: StageState): void {
  const textState = new TextState(ctx, state);

  for (const method of ["fillText", "strokeText", "measureText"] as const) {
    const native = nativeMethods[method];
    overrides(ctx).method(method, (...args: unknown[]) => {
      // The library throws the standard's error.
      if (args.length < native.length) return native.apply(ctx, args);
      const text = withoutControls(`${args[0]}`);
      args[0] = text;
      const { settings } = textState;
      const font = host.fonts.resolve(settings.font, text, settings.lang);
      textState.apply(font.native);
      if (method === "measureText") return native.apply(ctx, args);

      host.beforePaint();
      if (!drawBetweenPixels(ctx, { method, args, font, matrix: state.pixelMatrix() })) native.apply(ctx, args);
      return undefined;
    });
  }
}
