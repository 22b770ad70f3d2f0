import { Body, type Context2D, defineScene, type InitContext, radians, type Vec, vec } from "motionsim";
import { drawBall } from "./shared/ball.js";
import { fade } from "./shared/color.js";
import {
  drawCaption,
  drawEdges,
  drawGrid,
  drawReadings,
  figure,
  labelsParam,
  reading,
  xParam,
  yParam,
} from "./shared/figure.js";
import { Gestures, repeating } from "./shared/gestures.js";
import { palette } from "./shared/palette.js";
import { arrow, dashedLine, halo, line, ring } from "./shared/shapes.js";
import { bounceParam, drawHand, frictionParam, gravityParam, radiusParam, ThrownBall } from "./shared/thrown-ball.js";

/** Stage units of arrow for one unit of velocity. */
const ARROW_SCALE = 4;

const script = repeating(({ startX, startY }: { startX: number; startY: number }) =>
  new Gestures([startX, startY])
    .press()
    .glide(9, [40, 300])
    .glide(7, [85, 240], [10, -17])
    .release()
    .glide(10, [125, 190])
    .wait(52)
    .glide(28, [489, 374])
    .press()
    .glide(18, [505, 350])
    .glide(7, [440, 270], [-15, -22])
    .release()
    .glide(10, [390, 215])
    .wait(52)
    .glide(28, [154, 380])
    .press()
    .glide(20, [170, 365])
    .glide(7, [250, 290], [26, -21])
    .release()
    .glide(10, [335, 225])
    .wait(57)
    .glide(28, [48, 376])
    .press()
    .glide(27, [startX, startY])
    .wait(1),
);

type Physics = Record<"gravity" | "friction" | "bounce" | "radius" | "startX" | "startY", number>;

function fly(ball: Body, stage: InitContext<Physics>): void {
  const { gravity, friction, bounce } = stage.params;
  ball.accelerate(0, gravity).damp(friction).move().bounce(stage, bounce);
}

/** The paths of throws from the starting place, at one speed and in many directions, as far as the floor. */
function drawFan(ctx: Context2D, stage: InitContext<Physics>): void {
  const { startX, startY, radius } = stage.params;
  for (let degrees = -110; degrees <= -30; degrees += 10) {
    const ball = new Body({ x: startX, y: startY, radius });
    const path = [ball.at(1)];
    ball.velocity = vec.polar(radians(degrees), 17);
    while (path.length < 120 && ball.y < stage.height - radius) {
      fly(ball, stage);
      path.push(ball.at(1));
    }
    line(ctx, path, fade(palette.line, 0.7), 0.8);
  }
}

/** The velocity as an arrow, with its two parts. */
function drawVelocity(ctx: Context2D, from: Vec, velocity: Vec): void {
  const tip = vec.add(from, vec.scale(velocity, ARROW_SCALE));
  const [across, down] = [
    { x: tip.x, y: from.y },
    { x: from.x, y: tip.y },
  ];
  dashedLine(ctx, [across, tip, down], palette.muted);
  arrow(ctx, from, across, palette.sky, 1.5);
  arrow(ctx, from, down, palette.mint, 1.5);
  arrow(ctx, from, tip, palette.paper);
}

export default defineScene({
  ...figure,
  ...script,
  description: "A ball to drag and throw, under gravity and friction",
  params: {
    gravity: gravityParam(1),
    friction: frictionParam(0.98),
    bounce: bounceParam,
    radius: radiusParam(16),
    startX: xParam(130, "Where the ball starts"),
    startY: yParam(220, "Where the ball starts"),
    labels: labelsParam,
  },
  presets: { moon: { gravity: 0.17, friction: 1 }, rubber: { friction: 0.998, bounce: -0.95 } },
  period: script.inputPeriod,
  init: ({ params }) => ({ ball: new ThrownBall(params) }),
  step({ ball }, context) {
    ball.step(context, () => fly(ball, context));
    if (ball.grip.held) ball.bounce(context, 0);
  },
  backdrop(ctx, context) {
    const { gravity, friction, labels } = context.params;
    drawGrid(ctx, context);
    drawFan(ctx, context);
    drawEdges(ctx, context);
    if (labels) drawCaption(ctx, "Gravity", `vy += ${gravity}`, `v  *= ${friction}`);
  },
  draw(ctx, { ball }, context) {
    const { alpha, height, params } = context;
    const place = ball.at(alpha);
    ctx.save();
    ctx.translate(place.x, height - 1);
    ctx.scale(1, 0.14);
    halo(ctx, { x: 0, y: 0 }, ball.radius * 5, palette.coral, (place.y / height) ** 3);
    ctx.restore();

    ball.showFlight(ctx, alpha, (points) => {
      for (const [index, point] of points.slice(0, -1).entries()) {
        const freshness = 1 - (points.length - 1 - index) / ball.flight.steps;
        ring(ctx, point, ball.radius, fade(palette.coral, 0.3 * freshness ** 4), 0.75);
      }
    });
    ball.drawFlight(ctx, alpha, palette.coral);
    drawVelocity(ctx, place, ball.velocity);
    drawBall(ctx, place, ball.radius, palette.coral);
    drawHand(ctx, context);
    if (params.labels) drawReadings(ctx, ["vx", reading(ball.vx), palette.sky], ["vy", reading(ball.vy), palette.mint]);
  },
});
