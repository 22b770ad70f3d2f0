import type { InitContext, ParamSpecs, ParamsOf } from "motionsim";
import { fitDesign, stageParams, withValues } from "../shared/stage.js";

export const DESIGN = { width: 1280, height: 720 };

export const params = {
  ...stageParams(DESIGN),
  count: { default: 100_000, min: 1, max: 2_000_000, integer: true, help: "Particles" },
  ring: { default: 190, min: 0, max: 350, help: "Radius of the ring on which particles are born" },
  spread: { default: 2.3, min: 0, max: 20, help: "Speed at which the flow leaves the centre" },
  speed: { default: 2.7, min: 0, max: 20, help: "Typical speed of the eddies" },
  grip: {
    default: 0.13,
    min: 0.01,
    max: 1,
    help: "Share of the gap to the flow's velocity that a particle closes each step",
  },
  eddies: { default: 4.5, min: 1, max: 12, help: "Pairs of eddies across a stage of 1280×720, roughly" },
  waves: { default: 8, min: 1, max: 24, integer: true, help: "Travelling waves that add up to the eddies" },
  churn: { default: 0.03, min: 0, max: 0.5, help: "Radians that the fastest wave travels each step" },
  life: { default: 180, min: 10, max: 2000, integer: true, help: "Steps until a particle is reborn" },
  radius: { default: 1.9, min: 0.2, max: 20, help: "Radius of a particle's glow among 100,000; more are drawn finer" },
  brightness: { default: 0.8, min: 0, max: 1, help: "Opacity of a particle among 100,000; more are drawn fainter" },
  warmup: { default: 6, min: 0, max: 60, help: "Seconds of flow that pass before frame 0" },
} as const satisfies ParamSpecs;

export type Params = ParamsOf<typeof params>;

/** The parameters for this stage. The swarm moves in units of its own, each of which is `zoom` stage units. */
export const fitted = (stage: InitContext<Params>) => withValues(stage.params, fitDesign(DESIGN, stage));
