import { FORMATS } from "../../encode/formats.js";
import { fpsValue, toFps } from "../../sim/timeline.js";
import type { Recipe } from "../recipe/recipe.js";

const RATES = [30, 24, 20, 15, 12, 10];
/** Each smaller size is this much of the one before, on each side. */
const SHRINK = 0.9;
const SHRINKS = 15;
/** Pixels on the longer side, below which nothing is left to see. */
const SMALLEST_SIDE = 16;

/** The same stretch of time in fewer frames. The rate is the fraction that keeps the length exact. */
function withFrames(recipe: Recipe, frames: number): Recipe {
  const share = frames / recipe.frames;
  const fps = toFps(recipe.fps[0] * frames, recipe.fps[1] * recipe.frames);
  const { loop } = recipe;
  const overlap = loop?.kind === "fade" && Math.max(1, Math.floor(loop.overlap * share));
  return {
    ...recipe,
    frames,
    fps,
    start: Math.round(recipe.start * share),
    ...(recipe.hold && { hold: Math.max(1, Math.round(recipe.hold * share)) }),
    loop: overlap ? { kind: "fade", overlap } : loop,
  };
}

/** A recipe, then ever smaller ones of the same length: with less quality first, then fewer frames, then fewer pixels. */
export function sizeSteps(recipe: Recipe): Recipe[] {
  const { format } = recipe.encoding;
  const steps = [recipe];
  if (FORMATS[format].holds) return steps;
  const lowest = () => steps[steps.length - 1];

  for (let squeeze = 1; squeeze <= (FORMATS[format].squeezes ?? 0); squeeze++) {
    steps.push({ ...recipe, encoding: { ...recipe.encoding, squeeze } });
  }
  const squeezed = lowest();
  for (const rate of RATES) {
    const frames = Math.round((recipe.frames * rate) / fpsValue(recipe.fps));
    if (frames >= 2 && frames < 0.9 * lowest().frames) steps.push(withFrames(squeezed, frames));
  }
  for (let step = 1; step <= SHRINKS; step++) {
    // Even, so that no format has to pad.
    const [width, height] = [recipe.width, recipe.height].map((side) =>
      Math.min(side, Math.max(2, 2 * Math.round((side * SHRINK ** step) / 2))),
    );
    const isSmaller = width * height < lowest().width * lowest().height;
    if (isSmaller && Math.max(width, height) >= SMALLEST_SIDE) steps.push({ ...lowest(), width, height });
  }
  return steps;
}

/** What a step has given up, as in "quality down 5 steps, 15 fps". */
export function describeStep(top: Recipe, { encoding, fps, frames, width, height }: Recipe): string {
  const changes = [
    encoding.squeeze > 0 && `quality down ${encoding.squeeze} ${encoding.squeeze > 1 ? "steps" : "step"}`,
    frames < top.frames && `${+fpsValue(fps).toFixed(2)} fps`,
    width * height < top.width * top.height && `${width}x${height}`,
  ];
  return changes.filter(Boolean).join(", ");
}
