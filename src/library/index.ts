// Each call loads its code when first made, so that importing the package for a scene's sake stays light.
import type { RenderResult } from "../render/render-result.js";
import type { Scene } from "../sim/scene.js";
import type {
  Frame,
  FramesOptions,
  RenderOptions,
  SceneName,
  SimulateOptions,
  Snapshot,
  StillOptions,
} from "./types.js";

export { MotionsimError, SceneError, UsageError } from "../base/errors.js";
export type { Progress } from "../base/run-context.js";
export type { Recipe } from "../render/recipe/recipe.js";
export type * from "./types.js";
export type { RenderResult };

/** Renders an animation to a file, as `motionsim render` does. Give the scene's type to have `set` checked. */
export async function render<S = Scene>(scene: SceneName, options: RenderOptions<S> = {}): Promise<RenderResult> {
  return (await import("./render.js")).render(scene, options);
}

/** Draws one frame and returns its pixels. With `out`, it also writes them as a PNG. */
export async function still<S = Scene>(scene: SceneName, options: StillOptions<S> = {}): Promise<Frame> {
  return (await import("./draw.js")).still(scene, options);
}

/** Draws frame after frame, a little ahead of the loop that reads them. Leaving the loop ends the work. */
export async function* frames<S = Scene>(
  scene: SceneName,
  options: FramesOptions<S> = {},
): AsyncGenerator<Frame, void> {
  yield* (await import("./draw.js")).frames(scene, options);
}

/** Steps a scene without drawing it, and returns its state at the last frame. */
export async function simulate<S = Scene>(scene: SceneName, options: SimulateOptions<S> = {}): Promise<Snapshot<S>> {
  return (await import("./simulate.js")).simulate(scene, options) as Promise<Snapshot<S>>;
}
