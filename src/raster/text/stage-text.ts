import type { SKRSContext2D } from "@napi-rs/canvas";
import { type Method, nativeContext, overrides, type StageHost } from "../context/stage.js";
import { portableFont, sceneFont } from "./fonts.js";

const DEFAULT_FONT = "10px sans-serif";

/** Makes text independent of the machine's fonts and language. */
export function adaptText(ctx: SKRSContext2D, host: StageHost): void {
  const { method, property } = overrides(ctx);
  const nativeFont = (): string => Reflect.get(nativeContext, "font", ctx);
  property<string>(
    "font",
    (font) => portableFont(String(font), host.fonts) ?? nativeFont(),
    (font) => sceneFont(font, host.fonts),
  );
  for (const name of ["fillText", "strokeText", "measureText"] as const) {
    method(name, (...args: unknown[]) => {
      if (name !== "measureText") host.beforePaint();
      if (nativeFont() === DEFAULT_FONT) ctx.font = DEFAULT_FONT;
      // Left to inherit, the language that shapes the text would be the machine's.
      if (ctx.lang === "inherit") ctx.lang = "en";
      return (nativeContext[name] as Method).apply(ctx, args);
    });
  }
}
