import type { SKRSContext2D } from "@napi-rs/canvas";
import { type Method, nativeContext, overrides, type StageHost } from "../context/stage.js";
import { drawBetweenPixels } from "./between-pixels.js";
import { withoutFontUnits } from "./css-font.js";
import { withoutControls } from "./font-set.js";
import { toFontSet } from "./fonts.js";

/**
 * Makes text independent of the machine's fonts and language. The context keeps the font as scene code set it, so
 * that it reads back, saves and restores as in a browser; our own families replace it for the length of each call.
 */
export function adaptText(ctx: SKRSContext2D, host: Pick<StageHost, "fonts" | "beforePaint">): void {
  const { method, property } = overrides(ctx);
  const fonts = toFontSet(host.fonts);
  const read = (name: string): string => Reflect.get(nativeContext, name, ctx);
  const write = (name: string, value: string) => Reflect.set(nativeContext, name, value, ctx);

  property<string>("font", (font) => withoutFontUnits(`${font}`));
  for (const name of ["fillText", "strokeText", "measureText"] as const) {
    const native = nativeContext[name] as Method;
    method(name, (...args: unknown[]) => {
      // The library throws the standard's error.
      if (args.length < native.length) return native.apply(ctx, args);
      const text = withoutControls(`${args[0]}`);
      args[0] = text;
      const [lang, stretch, caps] = [read("lang"), read("fontStretch"), read("fontVariantCaps")];
      const font = fonts.resolve(read("font"), text, lang);
      if (name !== "measureText") host.beforePaint();
      nativeContext.save.call(ctx);
      try {
        // Setting the font resets these two.
        write("font", font.native);
        if (stretch !== "normal") write("fontStretch", stretch);
        if (caps !== "normal") write("fontVariantCaps", caps);
        // Left to inherit, the language that shapes the text would be the machine's.
        if (lang === "inherit") write("lang", "en");
        if (name !== "measureText" && drawBetweenPixels(ctx, name, font, args)) return undefined;
        return native.apply(ctx, args);
      } finally {
        nativeContext.restore.call(ctx);
      }
    });
  }
}
