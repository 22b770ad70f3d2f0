import { clamp, lerp, toColor } from "motionsim";

/** The red, green and blue of a colour. */
export function channels(color: string): number[] {
  const packed = toColor(color);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}

const hex = (level: number) => clamp(Math.round(level), 0, 255).toString(16).padStart(2, "0");

/** A `#rrggbb` colour at an opacity from 0 to 1. */
export const fade = (color: string, opacity: number): string => color + hex(opacity * 255);

/** The colour at `weight` of the way between two `#rrggbb` colours. */
export function mix(from: string, to: string, weight: number): string {
  const target = channels(to);
  const levels = channels(from).map((level, index) => hex(lerp(level, target[index], weight)));
  return `#${levels.join("")}`;
}

/** Gives a gradient its colours, by position from 0 to 1, and returns it. */
export function withStops(gradient: CanvasGradient, ...stops: [position: number, color: string][]): CanvasGradient {
  for (const [position, color] of stops) gradient.addColorStop(position, color);
  return gradient;
}
