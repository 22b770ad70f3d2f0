import { portable } from "../../sim/math.js";
import type { Context2D } from "../../sim/scene.js";
import { stateView } from "../../sim/state/view.js";
import { type Color, toColor, toLevel } from "../pixels/color.js";
import { type Vec, vec } from "./vec.js";

/** A wave that travels down a ribbon. */
export interface RibbonWave {
  /** Stage units, at the free end. */
  readonly amplitude: number;
  /** Radians of phase from one point to the next. */
  readonly pitch: number;
  /** Radians by which the phase falls each step. */
  readonly speed: number;
}

/** A ribbon's shape and look. */
export interface RibbonOptions {
  /** Default 22. */
  segments?: number;
  /** Of one segment, along the x axis. Default 13. */
  length?: number;
  /** By default a long wave of amplitude 14 and a short one of 5. */
  waves?: readonly RibbonWave[];
  /** Stage units that each segment sinks. Default 2. */
  droop?: number;
  /** The amplitude of the standing curve that the waves ride on. Default 80. */
  arch?: number;
  /** Before lighting. Default "#dc1400", a red. */
  color?: Color;
  /** The factor on the colour of a level segment. Default 1.5. */
  light?: number;
  /** What each radian of slope adds to that factor. Default 0.6. */
  sheen?: number;
  /** Of the stroke. Default 2. */
  width?: number;
}

const WAVES: readonly RibbonWave[] = [
  { amplitude: 14, pitch: 0.35, speed: 0.1 },
  { amplitude: 5, pitch: 0.5, speed: 0.07 },
];

/** A ribbon that streams from the origin along the x axis. Translate and rotate the context to attach it. */
export class Ribbon {
  /** Each wave's phase, in radians. */
  readonly phases: number[];
  readonly #options: Required<RibbonOptions> & { color: number };

  constructor({
    segments = 22,
    length = 13,
    waves = WAVES,
    droop = 2,
    arch = 80,
    color = "#dc1400",
    light = 1.5,
    sheen = 0.6,
    width = 2,
  }: RibbonOptions = {}) {
    this.#options = { segments, length, waves, droop, arch, color: toColor(color), light, sheen, width };
    this.phases = waves.map(() => 0);
  }

  /** Moves its waves on by one step. */
  step(): void {
    for (const [index, { speed }] of this.#options.waves.entries()) this.phases[index] -= speed;
  }

  /** Its points from the origin to the free end: one more than it has segments. */
  at(alpha: number): Vec[] {
    const { segments, length, waves, droop, arch } = this.#options;
    return Array.from({ length: segments + 1 }, (_, i) => {
      let swing = arch * portable.sin(Math.PI * (0.3 + (i + 1) / segments));
      for (const [index, { amplitude, pitch, speed }] of waves.entries()) {
        swing += amplitude * portable.sin(this.phases[index] + speed * (1 - alpha) + (i + 1) * pitch);
      }
      return { x: i * length, y: i * droop + (i / segments) * swing };
    });
  }

  /** The red, green and blue of the segment between two of its points, lit by its slope. */
  shade(from: Vec, to: Vec): number[] {
    const { color, light, sheen } = this.#options;
    const factor = light + sheen * vec.angle(vec.sub(to, from));
    return [16, 8, 0].map((shift) => toLevel(factor * ((color >> shift) & 255)));
  }

  /** Strokes it as a smooth curve, each segment in its own shade. */
  draw(ctx: Context2D, alpha: number): void {
    const points = this.at(alpha);
    ctx.save();
    ctx.lineWidth = this.#options.width;
    ctx.lineCap = "round";
    let start = points[0];
    for (let i = 0; i < points.length - 1; i++) {
      const end = vec.lerp(points[i], points[i + 1], 0.5);
      ctx.strokeStyle = `rgb(${this.shade(points[i], points[i + 1]).join()})`;
      ctx.beginPath();
      ctx.moveTo(start.x, start.y);
      ctx.quadraticCurveTo(points[i].x, points[i].y, end.x, end.y);
      ctx.stroke();
      start = end;
    }
    ctx.restore();
  }

  [stateView](): { phases: number[]; waves: readonly RibbonWave[] } {
    return { phases: this.phases, waves: this.#options.waves };
  }
}
