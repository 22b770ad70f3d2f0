import type { InitContext, ParamSpecs, ParamsOf } from "motionsim";
import { fitDesign, stageParams, withValues } from "../shared/stage.js";

const DESIGN = { width: 1280, height: 720 };

export const params = {
  ...stageParams(DESIGN),
  proportional: { default: true, help: "The other values are for 1280×720, and follow the stage's size and shape" },
  scenery: { default: true, help: "A city across a bay, whose water mirrors the show" },
  warmup: { default: 5, min: 0, max: 60, help: "Seconds of the show that pass before frame 0" },

  launchers: {
    default: 8,
    min: 1,
    max: 50,
    integer: true,
    help: "Launchers side by side, each with one shell at a time",
  },
  lanes: { default: false, help: "Each launcher fires from the centre of its own opaque bitmap" },
  stagger: { default: 0.3, min: 0, max: 10, help: "Seconds from one launcher's start to the next one's" },
  gap: { default: 0.45, min: 0, max: 10, help: "Average seconds that the show waits after a launch before another" },

  rise: { default: 15, min: 0.5, max: 100, help: "Distance that a shell climbs a step" },
  burstTop: { default: 170, min: 0, max: 2160, help: "Highest burst, from the top of the stage" },
  burstBottom: { default: 340, min: 0, max: 2160, help: "Lowest burst, from the top of the stage" },
  exhaust: {
    default: 0.02,
    min: 0,
    max: 1,
    help: "Chance that each spark of a rising shell lights a pixel, each step",
  },
  exhaustWidth: { default: 2, min: 0, max: 50, help: "Width of the patch that a rising shell lights" },
  exhaustLength: { default: 15, min: 0, max: 100, help: "Length of the patch that a rising shell lights" },

  shells: {
    default: "festival",
    choices: ["festival", "classic"],
    help: "Peonies, rings and willows in chosen colours, or plain reddish puffs",
  },
  sparks: { default: 200, min: 1, max: 5000, integer: true, help: "Sparks in a shell" },
  white: { default: 0.06, min: 0, max: 1, help: "Share of the sparks that are white" },
  speed: { default: 15, min: 0, max: 100, help: "Speed of the fastest sparks of a typical burst" },
  drag: { default: 0.945, min: 0.5, max: 1, help: "Share of its speed that a spark keeps each step" },
  gravity: { default: 0.11, min: 0, max: 5, help: "Each step adds up to this to a spark's downward speed" },
  lifeMin: { default: 54, min: 1, max: 1000, integer: true, help: "Shortest life of a spark, in steps" },
  lifeMax: { default: 72, min: 1, max: 1000, integer: true, help: "Longest life of a spark, in steps" },

  glowCell: { default: 4, min: 1, max: 16, help: "Stage units to a pixel of the glow bitmap" },
  glowCentre: {
    default: 10,
    min: 0,
    max: 249,
    integer: true,
    help: "Centre of the 3×3 kernel of ones; less spreads faster",
  },
  glowDivisor: {
    default: 20,
    min: 1,
    max: 1000,
    help: "Divisor of the kernel; above glowCentre + 8 the glow fades sooner",
  },
  glowLight: {
    default: 0.7,
    min: 0,
    max: 4,
    help: "Light that a spark adds to the glow each step; 0 sets its pixel instead",
  },
  head: { default: 1.5, min: 0, max: 10, help: "Radius of the spark heads drawn over the glow; 0 for none" },
  tail: { default: 30, min: 0, max: 200, help: "Steps of its path that a spark's tail shows" },
} as const satisfies ParamSpecs;

export type Params = ParamsOf<typeof params>;

export const classic: Params = {
  width: 500,
  height: 200,
  proportional: false,
  scenery: false,
  warmup: 0,
  launchers: 5,
  lanes: true,
  stagger: 0.1,
  gap: 0,
  rise: 5,
  burstTop: 20,
  burstBottom: 30,
  exhaust: 0.2,
  exhaustWidth: 2,
  exhaustLength: 5,
  shells: "classic",
  sparks: 100,
  white: 0.1,
  speed: 0.5,
  drag: 1,
  gravity: 0.01,
  lifeMin: 100,
  lifeMax: 149,
  glowCell: 1,
  glowCentre: 30,
  glowDivisor: 38,
  glowLight: 0,
  head: 0,
  tail: 0,
};

/** The show runs in units of its own, each of which is `zoom` stage units. A larger sky has `busier` times the shells. */
export type Fitted = Params & { zoom: number; busier: number };

/** The parameters for this stage. */
export function fitted({ params, width, height }: InitContext<Params>): Fitted {
  if (!params.proportional) return withValues(params, { width, height, zoom: 1, busier: 1 });
  const room = fitDesign(DESIGN, { width, height });
  const taller = room.height / DESIGN.height;
  const busier = Math.min(4, (room.width / DESIGN.width) * taller);
  return withValues(params, {
    ...room,
    busier,
    gap: params.gap / busier,
    rise: params.rise * Math.sqrt(taller),
    // A burst needs the same room above and below it under any sky, so a taller one only widens the band between.
    burstTop: params.burstTop * Math.sqrt(taller),
    burstBottom: params.burstBottom + 0.75 * (room.height - DESIGN.height),
  });
}

/** The y of the ground that shells rise from: the far shore, or the bottom of the stage. */
export const horizonOf = ({ height, scenery }: Params): number => (scenery ? Math.round(height * 0.86) : height);
