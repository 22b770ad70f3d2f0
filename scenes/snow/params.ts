import type { InitContext, ParamSpecs, ParamsOf } from "motionsim";
import { fitDesign, stageParams, withValues } from "../shared/stage.js";

/** The other parameters are given for this stage, and follow the size and shape of another. */
export const DESIGN = { width: 800, height: 600 };

export const params = {
  ...stageParams(DESIGN),
  flakes: {
    default: 800,
    min: 0,
    max: 200_000,
    integer: true,
    help: "Flakes are added until there are more than this",
  },
  births: { default: 4, min: 0, max: 2000, help: "Each step adds up to this many flakes" },
  spawnLeft: { default: 0, min: 0, max: DESIGN.width, help: "Least x at which a flake is born" },
  spawnRight: { default: DESIGN.width, min: 0, max: DESIGN.width, help: "Greatest x at which a flake is born" },
  spawnHeight: { default: 50, min: 0, max: 600, help: "Flakes are born up to this far above the stage" },
  warmup: { default: 45, min: 0, max: 300, help: "Seconds of snowfall that pass before frame 0" },
  scenery: { default: true, help: "A moonlit valley behind the snow" },
  showPointer: { default: false, help: "Draws the pointer that the wind follows" },

  drift: { default: 2, min: 0, max: 20, help: "Greatest sideways speed of a flake in still air" },
  fallMin: { default: 1.5, min: 0.1, max: 50, help: "Least falling speed" },
  fallMax: { default: 2.5, min: 0.1, max: 50, help: "Greatest falling speed" },
  factorMin: { default: 0.9, min: 0.1, max: 10, help: "Least factor of a flake's whole velocity" },
  factorMax: { default: 1.5, min: 0.1, max: 10, help: "Greatest factor of a flake's whole velocity" },

  calm: { default: DESIGN.width / 2, min: 0, max: DESIGN.width, help: "The pointer's x at which there is no wind" },
  pull: {
    default: 0.5,
    min: 0,
    max: 10,
    help: "The spring's target for each unit of the pointer's distance from calm",
  },
  gale: { default: 150, min: 0, max: 1000, help: "Limit of the spring's target" },
  stiffness: {
    default: 0.01,
    min: 0,
    max: 1,
    help: "Stiffness of the spring through which the wind follows the pointer",
  },
  damping: { default: 0.94, min: 0, max: 0.999, help: "Share of its speed that the spring keeps each step" },
  windDivisor: { default: 20, min: 1, max: 1000, help: "The wind is the spring's value divided by this" },
  windShare: { default: 0.3, min: 0, max: 5, help: "Share of the wind that a flake takes on" },

  radius: { default: 3, min: 0.5, max: 20, help: "Radius of a flake before it is scaled and blurred" },
  scaleXMin: { default: 0.7, min: 0.1, max: 4, help: "Least horizontal scale of a flake" },
  scaleXMax: { default: 1.6, min: 0.1, max: 4, help: "Greatest horizontal scale of a flake" },
  scaleYMin: { default: 0.4, min: 0.1, max: 4, help: "Least vertical scale of a flake" },
  scaleYMax: { default: 0.8, min: 0.1, max: 4, help: "Greatest vertical scale of a flake" },
  blurXMin: { default: 5, min: 0, max: 40, help: "Least width of a flake's box blur" },
  blurXMax: { default: 10, min: 0, max: 40, help: "Greatest width of a flake's box blur" },
  blurYMin: { default: 3, min: 0, max: 40, help: "Least height of a flake's box blur" },
  blurYMax: { default: 7, min: 0, max: 40, help: "Greatest height of a flake's box blur" },
  opacityMin: { default: 0.8, min: 0, max: 1, help: "Least opacity of a flake" },
  opacityMax: { default: 1, min: 0, max: 1, help: "Greatest opacity of a flake" },
  glint: { default: 0.95, min: 0, max: 1, help: "How much a crisp, round heart takes the place of a flake's blur" },
  looks: {
    default: 32,
    min: 1,
    max: 1000,
    integer: true,
    help: "Sprites, each with its own scale and blur, that the flakes share",
  },
} as const satisfies ParamSpecs;

export type Params = ParamsOf<typeof params>;

const ACROSS = ["spawnLeft", "spawnRight", "calm"] as const;
const LENGTHS = [
  "spawnHeight",
  "drift",
  "fallMin",
  "fallMax",
  "windShare",
  "radius",
  "blurXMin",
  "blurXMax",
  "blurYMin",
  "blurYMax",
] as const;

/** The parameters in the units of this stage, with the snow as dense as on any other. */
export function fitted(stage: InitContext<Params>): Params {
  const { params } = stage;
  const { width, height, zoom } = fitDesign(DESIGN, stage);
  const [wider, area] = [stage.width / DESIGN.width, (width * height) / (DESIGN.width * DESIGN.height)];
  const times = (factor: number, names: typeof ACROSS | typeof LENGTHS) =>
    Object.fromEntries(names.map((name) => [name, params[name] * factor]));
  return withValues(params, {
    ...times(wider, ACROSS),
    ...times(zoom, LENGTHS),
    pull: params.pull / wider,
    flakes: Math.round(params.flakes * area),
    births: params.births * area,
  });
}

export const classic: Partial<Params> = {
  spawnLeft: 20,
  spawnRight: 620,
  calm: 300,
  warmup: 0,
  scenery: false,
  glint: 0,
};
