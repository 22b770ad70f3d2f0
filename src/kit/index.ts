// What `import ... from "motionsim"` gives a scene.
export { fonts, palette } from "../base/palette.js";
export type { InputEvent, Keys, Pointer } from "../sim/input.js";
export type { ParamInfo, ParamSpecs, ParamsOf, ParamValue } from "../sim/params.js";
export { createRandom, type Random } from "../sim/random.js";
export type {
  Context2D,
  CueOptions,
  DrawContext,
  InitContext,
  Picture,
  Pixels,
  PrepareContext,
  Scene,
  Sound,
  StepContext,
} from "../sim/scene.js";
export { defineScene } from "../sim/scene.js";
export { stateView } from "../sim/state/view.js";
export * from "./compose/index.js";
export * from "./game/index.js";
export * from "./motion/index.js";
export * from "./pixels/index.js";
export * from "./sound/index.js";
export { type Surface, surfaceOf } from "./surface.js";
export type { TexOutlines } from "./tex/outlines.js";
export { typesetTex } from "./tex/typeset.js";
