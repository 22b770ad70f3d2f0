import { moduleProgram } from "./module/module-program.js";
import { pageProgram } from "./page/page-program.js";
import type { SceneProgram } from "./scene-program.js";
import type { SceneSource } from "./source.js";

const programs = new WeakMap<SceneSource, SceneProgram>();

/** Makes a compiled scene ready to evaluate on this thread. */
export function programOf(source: SceneSource): SceneProgram {
  const program = programs.get(source) ?? (source.page ? pageProgram(source, source.page) : moduleProgram(source));
  programs.set(source, program);
  return program;
}
