import { type Random, TAU, type Vec, vec } from "motionsim";
import { palette } from "../shared/palette.js";
import type { Layers } from "./layers.js";
import * as props from "./props.js";
import { bendAt, beside } from "./road.js";
import { track, WORLD } from "./track.js";

/** A prop at its place in the world; nothing of it is further than `radius` from there. */
export interface Placed extends Vec {
  radius: number;
  layers: Layers;
}

const POND = { x: 1420, y: 900 };

/** What lies flat on the sand, under the road, and what stands beside it. */
export function buildScenery(random: Random, roadWidth: number): { flat: Placed[]; standing: Placed[] } {
  const flat: Placed[] = [];
  const standing: Placed[] = [];
  const anywhere = () => ({ x: WORLD.x + random() * WORLD.width, y: WORLD.y + random() * WORLD.height });
  /** Puts a prop down unless the road or another prop is in its way. */
  const tryPlacing = (make: (random: Random) => Layers, { x, y }: Vec, radius: number) => {
    const crowded = standing.some((other) => vec.distance(other, { x, y }) < 0.8 * (other.radius + radius));
    if (crowded || track.nearest({ x, y }).distance < roadWidth / 2 + 14 + 0.7 * radius) return;
    standing.push({ x, y, radius, layers: make(random) });
  };

  for (let i = 0; i < 40; i++) flat.push({ ...anywhere(), radius: 170, layers: props.dune(random) });
  for (let i = 0; i < 150; i++) flat.push({ ...anywhere(), radius: 15, layers: props.pebbles(random) });

  standing.push({ ...track.at(20, -roadWidth / 2 - 62), radius: 165, layers: props.grandstand(random) });
  standing.push({ ...POND, radius: 100, layers: props.pond(random) });
  const tyres = [palette.paper, palette.coral].map(props.tyre);
  for (let along = 200, count = 0; along < track.length - 200; along += 2) {
    const bend = bendAt(along);
    if (Math.abs(bend) < 0.42) continue;
    const place = beside(along, -Math.sign(bend) * (roadWidth / 2 + 40));
    if (standing.some((other) => vec.distance(other, place) < 14)) continue;
    standing.push({ ...place, radius: 12, layers: tyres[(count++ >> 1) % 2] });
  }
  for (let i = 0; i < 9; i++) tryPlacing(props.palm, vec.add(POND, vec.polar((TAU * i) / 9, 125)), 52);
  for (let i = 0; i < 9; i++) {
    tryPlacing(props.parasol, track.at(random.range(-170, 260), roadWidth / 2 + random.range(42, 90)), 26);
  }
  for (let i = 0; i < 75; i++) {
    tryPlacing(props.palm, anywhere(), 52);
    tryPlacing(props.boulder, anywhere(), 38);
    tryPlacing(props.agave, anywhere(), 18);
  }
  return { flat, standing };
}
