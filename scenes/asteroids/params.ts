import type { InitContext, ParamsOf, StepContext } from "motionsim";

export const params = {
  turn: { default: 5, min: 0.5, max: 30, help: "Degrees that the ship turns in a step" },
  thrust: { default: 0.3, min: 0, max: 2, help: "Speed that the engine adds in a step" },
  nose: { default: 10, min: 4, max: 30, help: "Distance from the ship's centre to its nose, where shots start" },
  shotSpeed: { default: 5, min: 1, max: 20, help: "A shot's speed, on top of the ship's velocity" },
  shots: { default: 5, min: 1, max: 50, integer: true, help: "Most shots in flight" },
  fireRate: { default: 5, min: 0.5, max: 30, help: "Shots a second while Space is held" },
  rocks: { default: 3, min: 1, max: 30, integer: true, help: "Rocks in the first wave" },
  extraRocks: { default: 1, min: 0, max: 10, integer: true, help: "Rocks that each wave adds" },
  rockRadius: { default: 40, min: 16, max: 80, help: "Radius of a whole rock" },
  rockSpeed: { default: 3, min: 0, max: 10, help: "A rock's greatest speed on each axis" },
  rockSpin: { default: 2, min: 0, max: 20, help: "Most degrees that a rock turns in a step" },
  clearance: { default: 140, min: 0, max: 200, help: "Least distance from the ship to a new wave's rocks" },
  scoreLarge: { default: 10, min: 0, max: 10_000, integer: true, help: "Score for hitting a whole rock" },
  scoreMedium: { default: 50, min: 0, max: 10_000, integer: true, help: "Score for hitting a half-size rock" },
  scoreSmall: { default: 100, min: 0, max: 10_000, integer: true, help: "Score for hitting a quarter-size rock" },
  lives: { default: 5, min: 1, max: 12, integer: true, help: "Ships in a game" },
  waveDelay: { default: 2, min: 0, max: 30, help: "Seconds from the last rock to the next wave" },
  respawnDelay: { default: 2, min: 0, max: 30, help: "Seconds until a lost ship returns" },
  shield: { default: 1.5, min: 0, max: 30, help: "Seconds for which a new ship cannot be hit" },
  restartDelay: { default: 4, min: 0, max: 30, help: 'Seconds for which "Game over" shows' },
} as const;

export type Params = ParamsOf<typeof params>;
export type Setup = InitContext<Params>;
export type Step = StepContext<Params>;
