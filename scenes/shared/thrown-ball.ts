import { Body, type Context2D, type DrawContext, Grip, type StepContext, Trail, type Vec } from "motionsim";
import { drawPointer } from "./pointer.js";
import { drawWake } from "./wake.js";

/** Steps over which the last flight's path fades once the ball is picked up. */
const FADE_STEPS = 12;

// The parameters that scenes with such a ball share.
export const gravityParam = (gravity: number) =>
  ({ default: gravity, min: 0, max: 10, help: "Added to the downward velocity each step" }) as const;
export const frictionParam = (friction: number) =>
  ({ default: friction, min: 0, max: 1, help: "Factor on the velocity each step" }) as const;
export const radiusParam = (radius: number) => ({ default: radius, min: 2, max: 60, help: "Ball radius" }) as const;
export const bounceParam = { default: -0.8, min: -1, max: 0, help: "Factor on the velocity into a surface" } as const;

/** A ball that the pointer can drag and throw, and that remembers its last flight. */
export class ThrownBall extends Body {
  readonly grip = new Grip();
  readonly flight: Trail;
  /** Steps for which it has been held. */
  heldFor = 0;

  /** It starts at rest, and remembers `flightSteps` of its path. */
  constructor({ startX, startY, radius }: { startX: number; startY: number; radius: number }, flightSteps = 90) {
    super({ x: startX, y: startY, radius });
    this.flight = new Trail(flightSteps);
  }

  /** Takes one step: with the pointer while it is held, and otherwise by `fly`. */
  step({ pointer, hasInput }: StepContext<unknown>, fly: () => void): void {
    // The scene's own script is aimed for the default parameters, and must still catch the ball with any others.
    if (this.grip.drag(this, pointer, { reach: 4, magnetic: !hasInput })) {
      this.heldFor++;
      return;
    }
    if (this.heldFor) this.flight.clear();
    if (!this.flight.points.length) this.flight.add(this);
    this.heldFor = 0;
    fly();
    this.flight.add(this);
  }

  /** Runs `draw` on the points of the last flight, at that flight's opacity. */
  showFlight(ctx: Context2D, alpha: number, draw: (points: Vec[]) => void): void {
    if (this.heldFor > FADE_STEPS) return;
    ctx.save();
    ctx.globalAlpha = this.heldFor ? 1 - (this.heldFor - 1 + alpha) / FADE_STEPS : 1;
    draw(this.flight.at(this.heldFor ? 1 : alpha));
    ctx.restore();
  }

  drawFlight(ctx: Context2D, alpha: number, color: string): void {
    this.showFlight(ctx, alpha, (points) => drawWake(ctx, points, this.flight.steps, color));
  }
}

/** Draws the pointer of a scene whose own script starts, as it ends, with the ball in hand. */
export function drawHand(ctx: Context2D, { pointer, hasInput, time }: DrawContext<unknown, unknown>): void {
  drawPointer(ctx, { ...pointer, down: pointer.down || (!hasInput && time === 0) });
}
