import type { InitContext, ParamsOf, StepContext } from "motionsim";

export const params = {
  laps: { default: 2, min: 1, max: 9, integer: true, help: "Laps in a race" },
  intro: { default: 1.2, min: 0, max: 30, help: "Seconds that the dial takes; 0 skips it" },
  countdown: { default: 3, min: 0, max: 9, integer: true, help: "Seconds on the grid before the start" },
  throttle: { default: 0.9, min: 0.1, max: 3, help: "Speed that full throttle adds in a step" },
  drag: { default: 1.08, min: 1.03, max: 2, help: "What speed is divided by in a step on the road" },
  sandDrag: { default: 1.4, min: 1.03, max: 3, help: "What speed is divided by in a step on sand" },
  tire: { default: 1.1, min: 0, max: 3, help: "How much the cars slide; 0 is on rails" },
  steering: { default: 6, min: 1, max: 20, help: "Most degrees that the player's car turns in a step" },
  brake: { default: 0.4, min: 0, max: 3, help: "Speed that the brake takes off in a step, and then reverses with" },
  roadWidth: { default: 124, min: 60, max: 180, help: "Width of the road" },
  waypoints: { default: 36, min: 6, max: 200, integer: true, help: "Waypoints round the road" },
  waypointRadius: {
    default: 185,
    min: 30,
    max: 400,
    help: "How near the opponent comes before the next waypoint is current",
  },
  guideLead: { default: 40, min: 0, max: 200, help: "How far ahead of the opponent its guide starts" },
  bump: { default: true, help: "Cars that touch push each other apart" },
  grace: { default: 15, min: 0, max: 600, help: "Seconds that the second car gets to finish" },
  results: { default: 5, min: 0.5, max: 60, help: "Seconds for which the results show before the next race" },
  zoom: { default: 0.9, min: 0.25, max: 3, help: "Magnification of the view" },
  showGuide: { default: false, help: "Show the opponent's guide and waypoints" },
} as const;

export type Params = ParamsOf<typeof params>;
export type Setup = InitContext<Params>;
export type Step = StepContext<Params>;
