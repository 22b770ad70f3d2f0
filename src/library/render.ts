import { OPTION_NAMES } from "../render/options.js";
import type { RenderResult } from "../render/render-jobs.js";
import { renderScene } from "../render/render-scene.js";
import { readCall, rethrow } from "./call.js";

/** The work of the public `render`. */
export async function render(name: unknown, given: unknown): Promise<RenderResult> {
  try {
    const { scene, options, signal, onProgress, onNotice } = readCall("render", name, given, OPTION_NAMES);
    return await renderScene(scene, options, { signal, onProgress, notify: onNotice });
  } catch (error) {
    rethrow(error);
  }
}
