import { OPTION_NAMES } from "../render/recipe/options.js";
import type { RenderResult } from "../render/render-outputs.js";
import { renderScene } from "../render/render-scene.js";
import { readCall, rethrow } from "./call.js";
import type { RenderOptions } from "./types.js";

/** A new option of the command line does not compile until the public type has it too. */
const RENDER_OPTIONS: (keyof RenderOptions)[] = OPTION_NAMES;

/** The work of the public `render`. */
export async function render(name: unknown, given: unknown): Promise<RenderResult> {
  try {
    const call = readCall("render", name, given, RENDER_OPTIONS);
    return await renderScene(call.scene, call.options, call);
  } catch (error) {
    rethrow(error);
  }
}
