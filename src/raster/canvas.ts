import type * as Skia from "@napi-rs/canvas";
import { requirePackage } from "../base/package.js";

/** The canvas package, loaded without its scan of system fonts, which scenes never use. */
function load(): typeof Skia {
  const flag = "DISABLE_SYSTEM_FONTS_LOAD";
  if (process.env[flag]) return requirePackage("@napi-rs/canvas");
  process.env[flag] = "1";
  try {
    return requirePackage("@napi-rs/canvas");
  } finally {
    delete process.env[flag];
  }
}

export const skia: typeof Skia = load();
