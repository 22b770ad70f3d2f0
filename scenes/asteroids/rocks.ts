import { Body, type Bounds, Outline, radians, TAU, type Vec, vec } from "motionsim";
import type { Setup } from "./params.js";
import { wayBetween } from "./space.js";

export const SMALLEST = 0.25;

export interface Rock {
  body: Body;
  /** At full size. */
  outline: Outline;
  /** 1, 0.5 or 0.25. */
  size: number;
  /** The wave that it came with. */
  wave: number;
}

function createRock({ x, y }: Vec, size: number, wave: number, { params, random }: Setup): Rock {
  const corners = random.int(9, 12);
  const outline = new Outline(
    Array.from({ length: corners }, (_, corner) => {
      const reach = random.chance(0.2) ? random.range(0.66, 0.78) : random.range(0.86, 1);
      return vec.polar((TAU * (corner + random.range(-0.25, 0.25))) / corners, reach * params.rockRadius);
    }),
  );
  const drift = () => random.range(-params.rockSpeed, params.rockSpeed);
  const spin = radians(random.range(-params.rockSpin, params.rockSpin));
  const radius = size * params.rockRadius;
  return {
    body: new Body({ x, y, vx: drift(), vy: drift(), angle: random.angle(), spin, radius }),
    outline,
    size,
    wave,
  };
}

/** The rocks that a wave starts with, in a loose ring round the ship. */
export function createWave(wave: number, ship: Vec, setup: Setup): Rock[] {
  const { params, random, height } = setup;
  const count = params.rocks + (wave - 1) * params.extraRocks;
  const first = random.angle();
  return Array.from({ length: count }, (_, index) => {
    // Beyond half the stage, a rock would be nearer the other way round.
    const way = vec.polar(first + (TAU * index) / count, random.range(params.clearance, height / 2));
    const rock = createRock(vec.add(ship, way), 1, wave, setup);
    rock.body.wrap(setup, 0);
    return rock;
  });
}

/** What a hit leaves of a rock: itself at half its size and a twin, or nothing. */
export function breakRock(rock: Rock, setup: Setup): Rock[] {
  if (rock.size === SMALLEST) return [];
  rock.size /= 2;
  rock.body.radius /= 2;
  return [rock, createRock(rock.body, rock.size, rock.wave, setup)];
}

/** Whether a point is inside a rock's outline, on either side of an edge that the rock overlaps. */
export const isInRock = (point: Vec, { body, outline, size }: Rock, stage: Bounds): boolean =>
  outline.contains(vec.add(body, wayBetween(body, point, stage)), body, size);
