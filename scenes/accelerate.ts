import { Body, type Context2D, defineScene, smoothstep } from "motionsim";
import { drawBall } from "./shared/ball.js";
import { fade, mix } from "./shared/color.js";
import { drawCaption, drawGrid, drawReadings, figure, labelsParam, MARGIN, reading } from "./shared/figure.js";
import { label } from "./shared/label.js";
import { fonts, palette } from "./shared/palette.js";
import { arrow, dashedLine, disc, line, ring } from "./shared/shapes.js";

const TRACK_Y = 150;
const RADIUS = 13;
/** The chart under the track, in which each interval has a row. */
const CHART = { top: 190, height: 186 };
/** Steps between the ball's leaving the stage and its next run. */
const PAUSE = 30;

type Run = { acceleration: number; startX: number; interval: number };

/** Where the ball is after a whole number of steps. */
const placeAfter = (run: Run, steps: number) => run.startX + (run.acceleration * steps * (steps - 1)) / 2;

/** Steps until the ball reaches `x`. */
const stepsTo = (run: Run, x: number) => Math.ceil(0.5 + Math.sqrt(0.25 + (2 * (x - run.startX)) / run.acceleration));

const runSteps = (run: Run) => stepsTo(run, figure.size[0] + RADIUS) + PAUSE;
const runSeconds = (run: Run) => runSteps(run) / figure.rate;

/** The stretches of track that the ball covers in equal times, each with its row of the chart. */
function intervalsOf(run: Run) {
  const count = Math.floor((stepsTo(run, figure.size[0] - MARGIN) - 1) / run.interval);
  const pitch = CHART.height / Math.max(count, 6);
  return Array.from({ length: count }, (_, row) => {
    const warmth = (2 * row) / Math.max(1, count - 1);
    return {
      from: placeAfter(run, row * run.interval),
      to: placeAfter(run, (row + 1) * run.interval),
      y: CHART.top + (row + 0.5) * pitch,
      thickness: 0.6 * pitch,
      color: warmth < 1 ? mix(palette.sky, palette.violet, warmth) : mix(palette.violet, palette.coral, warmth - 1),
    };
  });
}

function drawBar(ctx: Context2D, from: number, to: number, y: number, thickness: number, color: string): void {
  ctx.beginPath();
  ctx.roundRect(from, y - thickness / 2, to - from, thickness, 2);
  ctx.fillStyle = color;
  ctx.fill();
}

export default defineScene({
  ...figure,
  description: "A ball gathers speed from rest, and its strides grow",
  params: {
    acceleration: { default: 0.05, min: 0.005, max: 5, help: "Added to the velocity each step" },
    startX: { default: 40, min: 0, max: 500, help: "Where the ball starts" },
    interval: { default: 15, min: 2, max: 100, integer: true, help: "Steps between the marks that the ball leaves" },
    labels: labelsParam,
  },
  period: runSeconds,
  duration: (params) => 2 * runSeconds(params),
  init: ({ params }) => ({ ball: new Body({ x: params.startX, y: TRACK_Y }), steps: 0 }),
  step(state, { params }) {
    state.ball.move().accelerate(params.acceleration, 0);
    state.steps = (state.steps + 1) % runSteps(params);
    if (state.steps === 0) state.ball = new Body({ x: params.startX, y: TRACK_Y });
  },
  backdrop(ctx, context) {
    const { params, width } = context;
    const ground = TRACK_Y + RADIUS + 1;
    drawGrid(ctx, context);
    for (let x = params.startX % 10; x < width; x += 10) {
      const length = Math.round(x - params.startX) % 50 ? 4 : 8;
      line(
        ctx,
        [ground, ground + length].map((y) => ({ x, y })),
        fade(palette.muted, length / 10),
        0.8,
      );
    }
    line(
      ctx,
      [0, width].map((x) => ({ x, y: ground })),
      palette.muted,
      1.2,
    );
    for (const { from, to, y, thickness } of intervalsOf(params)) {
      drawBar(ctx, from, to, y, thickness, fade(palette.line, 0.6));
      ring(ctx, { x: to, y: TRACK_Y }, RADIUS - 0.5, palette.line);
    }
    if (params.labels) drawCaption(ctx, "Accelerate", "x += v", `v += ${params.acceleration}`);
  },
  draw(ctx, { ball, steps }, { params, alpha }) {
    const place = ball.at(alpha);
    const elapsed = Math.max(0, steps - 1 + alpha);
    const speed = Math.max(0, ball.vx - params.acceleration * (1 - alpha));
    const renewal = smoothstep(runSteps(params) - PAUSE / 2, runSteps(params) - 1, elapsed);

    ctx.globalAlpha = 1 - renewal;
    for (const { from, to, y, thickness, color } of intervalsOf(params)) {
      if (place.x <= from) break;
      const reached = Math.min(to, place.x);
      drawBar(ctx, from, reached, y, thickness, color);
      dashedLine(
        ctx,
        [
          { x: reached, y },
          { x: reached, y: TRACK_Y + RADIUS },
        ],
        fade(color, 0.7),
      );
      if (place.x < to - 1e-6) break;
      disc(ctx, { x: to, y: TRACK_Y }, RADIUS - 0.5, fade(color, 0.16));
      ring(ctx, { x: to, y: TRACK_Y }, RADIUS - 0.5, color, 1.2);
      if (params.labels && thickness > 6) {
        label(ctx, reading(to - from), from - 6, y, { font: fonts.figures(11), color, align: "right" });
      }
    }
    const nose = { x: place.x + RADIUS + 3, y: TRACK_Y };
    arrow(ctx, nose, { x: nose.x + 12 * speed, y: TRACK_Y }, palette.mint, 2.5);
    drawBall(ctx, place, RADIUS, palette.amber);
    ctx.globalAlpha = renewal;
    if (renewal) drawBall(ctx, { x: params.startX, y: TRACK_Y }, RADIUS, palette.amber);
    ctx.globalAlpha = 1;
    if (params.labels)
      drawReadings(ctx, ["x", reading(place.x - params.startX), palette.amber], ["v", reading(speed, 2), palette.mint]);
  },
});
