import { bounceOffWalls, type Context2D, defineScene, radians, vec, Wall } from "motionsim";
import { drawBall } from "./shared/ball.js";
import { fade, mix, withStops } from "./shared/color.js";
import {
  drawAt,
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
import { label } from "./shared/label.js";
import { fonts, palette } from "./shared/palette.js";
import { arrow, line } from "./shared/shapes.js";
import { bounceParam, drawHand, gravityParam, radiusParam, ThrownBall } from "./shared/thrown-ball.js";

const COLORS = [palette.sky, palette.mint, palette.violet, palette.coral, palette.sky];

/** Steps for which a wall shines after a hit. */
const FLASH_STEPS = 14;

const script = repeating(({ startX, startY }: { startX: number; startY: number }) =>
  new Gestures([startX, startY])
    .release()
    .glide(20, [startX + 40, startY - 12])
    .wait(155)
    .glide(30, [307, 287])
    .press()
    .glide(22, [505, 365])
    .glide(7, [503, 305], [-3, -15])
    .glide(1, [500, 290], [-3, -15])
    .release()
    .glide(10, [496, 240])
    .wait(108)
    .glide(30, [439, 240])
    .press()
    .glide(34, [startX, startY])
    .wait(1),
);

function buildWalls(numbers: readonly number[]): Wall[] {
  if (numbers.length % 4) throw new Error(`"walls" takes four numbers for each wall, not ${numbers.length} in all`);
  return Array.from({ length: numbers.length / 4 }, (_, index) => {
    const [x, y, degrees, length] = numbers.slice(4 * index);
    return new Wall({ x, y, angle: radians(degrees), length });
  });
}

/** A bar that is hatched on its open side. `shine` is from 0 to 1. */
function drawWall(ctx: Context2D, wall: Wall, color: string, shine: number): void {
  const half = wall.length / 2;
  drawAt(ctx, wall, () => {
    const depth = 14 + 12 * shine;
    const glow = ctx.createLinearGradient(0, 0, 0, depth);
    ctx.fillStyle = withStops(glow, [0, fade(color, 0.2 + 0.4 * shine)], [1, fade(color, 0)]);
    ctx.fillRect(-half, 1, wall.length, depth);
    ctx.beginPath();
    for (let x = 8 - half; x < half; x += 8) {
      ctx.moveTo(x, 2);
      ctx.lineTo(x - 7, 9);
    }
    ctx.lineWidth = 0.8;
    ctx.strokeStyle = fade(color, 0.5);
    ctx.stroke();
  });
  line(ctx, [wall.pointAt(-half, 1.5), wall.pointAt(half, 1.5)], mix(color, "#ffffff", 0.8 * shine), 3);
}

export default defineScene({
  ...figure,
  ...script,
  description: "A ball to drag and throw among five tilted walls",
  params: {
    gravity: gravityParam(0.5),
    bounce: bounceParam,
    radius: radiusParam(11),
    walls: {
      default: [190, 105, 11, 140, 410, 170, -31, 150, 125, 230, 33, 160, 385, 290, -22, 150, 175, 335, 16, 140],
      min: -1000,
      max: 1000,
      help: "Four numbers for each wall: its centre's x and y, its tilt in degrees and its length",
    },
    startX: xParam(180, "Where the ball starts"),
    startY: yParam(45, "Where the ball starts"),
    labels: labelsParam,
  },
  presets: { rolling: { bounce: -0.3 } },
  period: script.inputPeriod,
  init({ params }) {
    const walls = buildWalls(params.walls);
    const ball = new ThrownBall(params);
    return { ball, walls, flashes: walls.map(() => 0) };
  },
  step(state, context) {
    const { ball, walls } = state;
    const { gravity, bounce } = context.params;
    state.flashes = state.flashes.map((steps) => Math.max(0, steps - 1));
    ball.step(context, () => {
      ball.accelerate(0, gravity).move();
      for (const wall of bounceOffWalls(ball, walls, bounce, context)) state.flashes[walls.indexOf(wall)] = FLASH_STEPS;
    });
    if (ball.grip.held) ball.bounce(context, 0);
  },
  backdrop(ctx, context) {
    const { walls, bounce, labels } = context.params;
    drawGrid(ctx, context);
    drawEdges(ctx, context);
    if (!labels) return;
    drawCaption(ctx, "Bounce", `vy' *= ${bounce}`);
    for (const [index, wall] of buildWalls(walls).entries()) {
      const { x, y } = wall.pointAt(0, 24);
      label(ctx, `${reading(walls[4 * index + 2], 0)}°`, x, y, { font: fonts.figures(11), align: "center" });
    }
  },
  draw(ctx, { ball, walls, flashes }, context) {
    const { alpha, params } = context;
    const place = ball.at(alpha);
    for (const [index, wall] of walls.entries()) {
      drawWall(ctx, wall, COLORS[index % COLORS.length], Math.max(0, flashes[index] - alpha) / FLASH_STEPS);
    }
    ball.drawFlight(ctx, alpha, palette.amber);
    arrow(ctx, place, vec.add(place, vec.scale(ball.velocity, 4)), palette.paper, 1.5);
    drawBall(ctx, place, ball.radius, palette.amber);
    drawHand(ctx, context);
    if (params.labels) drawReadings(ctx, ["speed", reading(ball.speed), palette.amber]);
  },
});
