import { clamp, createParticles, type InitContext, type Particles, type StepContext, wrap } from "motionsim";
import type { Params } from "./params.js";

const FIELDS = ["vx", "vy", "factor", "spring", "springSpeed", "opacity", "sprite"] as const;

export type Flakes = Particles<(typeof FIELDS)[number]>;

/** The last step of births can overshoot `flakes` by all that it adds. */
const mostFlakes = (params: Params): number => params.flakes + Math.round(params.births);

export const createFlakes = (params: Params): Flakes => createParticles(mostFlakes(params), FIELDS);

/** The same flakes, in a larger pool if a script has asked for more than theirs holds. */
export function withRoom(flakes: Flakes, params: Params): Flakes {
  if (mostFlakes(params) <= flakes.capacity) return flakes;
  const larger = createParticles(2 * mostFlakes(params), FIELDS);
  for (const field of ["x", "y", ...FIELDS] as const) larger[field].set(flakes[field]);
  larger.count = flakes.count;
  return larger;
}

/** How far past an edge the centre of the largest flake must be for all of it to be out of sight. */
export const marginOf = (params: Params): number =>
  params.radius * Math.max(params.scaleXMax, params.scaleYMax) + Math.max(params.blurXMax, params.blurYMax) / 2;

const birthplace = ({ params, random }: InitContext<Params>) => ({
  x: random.range(params.spawnLeft, params.spawnRight),
  y: random.range(-params.spawnHeight, 0),
});

function addFlakes(flakes: Flakes, context: InitContext<Params>): void {
  const { params, random } = context;
  for (let births = Math.round(random.range(0, params.births)); births > 0; births--) {
    flakes.add({
      ...birthplace(context),
      vx: random.range(-params.drift, params.drift),
      vy: random.range(params.fallMin, params.fallMax),
      factor: random.range(params.factorMin, params.factorMax),
      opacity: random.range(params.opacityMin, params.opacityMax),
      sprite: random.int(0, params.looks - 1),
    });
  }
}

export function stepFlakes(flakes: Flakes, context: StepContext<Params>): void {
  const { params, pointer, width, height } = context;
  const { stiffness, damping, windDivisor, windShare } = params;
  if (flakes.count <= params.flakes) addFlakes(flakes, context);
  const target = clamp((pointer.x - params.calm) * params.pull, -params.gale, params.gale);
  const margin = marginOf(params);
  const { x, y, vx, vy, factor, spring, springSpeed } = flakes;
  flakes.remember();
  for (let i = 0; i < flakes.count; i++) {
    springSpeed[i] = (springSpeed[i] + (target - spring[i]) * stiffness) * damping;
    spring[i] += springSpeed[i];
    x[i] += (vx[i] + windShare * (spring[i] / windDivisor)) * factor[i];
    y[i] += vy[i] * factor[i];
    // After a script has asked for fewer, some are not born again. The last flake takes the place, and moves next.
    if (y[i] > height + margin && flakes.count > mostFlakes(params)) flakes.remove(i--);
    else if (y[i] > height + margin) {
      const place = birthplace(context);
      flakes.place(i, place.x, place.y);
    } else if (x[i] < -margin || x[i] > width + margin) flakes.place(i, wrap(x[i], -margin, width + margin), y[i]);
  }
}
