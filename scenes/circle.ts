import { type Context2D, defineScene, radians, smoothstep, type Vec, vec, wrap } from "motionsim";
import { drawBall } from "./shared/ball.js";
import { fade, withStops } from "./shared/color.js";
import { drawCaption, drawGrid, drawReadings, figure, labelsParam, reading, xParam, yParam } from "./shared/figure.js";
import { label } from "./shared/label.js";
import { fonts, palette } from "./shared/palette.js";
import { dashedLine, disc, line, polygon, ring } from "./shared/shapes.js";
import { speedParam, turnPeriod } from "./shared/turning.js";

const COSINE = palette.sky;
const SINE = palette.coral;

/** Stage units from the circle to where its waves start. */
const WAVE_GAP = 22;
/** Degrees of the past that one stage unit of a wave spans. */
const WAVE_DEGREES = 3.6;

type Circle = { centreX: number; centreY: number; radius: number };

const centreOf = (circle: Circle): Vec => ({ x: circle.centreX, y: circle.centreY });
const pointOn = (circle: Circle, degrees: number, outset = 0): Vec =>
  vec.add(centreOf(circle), vec.polar(radians(degrees), circle.radius + outset));

/** Draws a coordinate's past as a wave that fades over `length`, and ties its start to the body. */
function drawWave(ctx: Context2D, body: Vec, length: number, color: string, pointAt: (along: number) => Vec): void {
  const points = Array.from({ length: Math.max(2, length) }, (_, along) => pointAt(along));
  const [start, end] = [points[0], points[points.length - 1]];
  const foot = start.y === body.y ? { x: end.x, y: start.y } : { x: start.x, y: end.y };
  const gradient = ctx.createLinearGradient(start.x, start.y, foot.x, foot.y);
  const paint = withStops(gradient, [0, color], [0.5, fade(color, 0.6)], [1, fade(color, 0)]);
  line(ctx, points, paint, 1.8);
  dashedLine(ctx, [start, body], fade(color, 0.8));
  disc(ctx, start, 3, color);
}

export default defineScene({
  ...figure,
  description: "A body circles, with its sine and cosine drawn",
  duration: 12,
  params: {
    radius: { default: 100, min: 10, max: 200, help: "Radius of the circle" },
    speed: speedParam(1),
    start: { default: 0, min: -360, max: 360, help: "The angle on frame 0, in degrees" },
    centreX: xParam(275, "The centre"),
    centreY: yParam(200, "The centre"),
    labels: labelsParam,
  },
  period: turnPeriod,
  init: ({ params }) => ({ degrees: wrap(params.start, 0, 360), ...pointOn(params, params.start) }),
  step(body, { params }) {
    body.degrees = wrap(body.degrees + params.speed, 0, 360);
    Object.assign(body, pointOn(params, body.degrees));
  },
  backdrop(ctx, context) {
    const { params } = context;
    drawGrid(ctx, context);
    disc(ctx, centreOf(params), params.radius, fade(palette.panel, 0.7));
    for (const degrees of [0, 90]) line(ctx, [pointOn(params, degrees), pointOn(params, degrees + 180)], palette.line);
    for (let degrees = 0; degrees < 360; degrees += 5) {
      const [length, color] = degrees % 30 ? [4, fade(palette.muted, 0.5)] : [8, palette.muted];
      line(ctx, [pointOn(params, degrees, 3), pointOn(params, degrees, 3 + length)], color, 0.8);
    }
    if (params.labels) drawCaption(ctx, "Circle", `x = ${params.radius} cos θ`, `y = ${params.radius} sin θ`);
  },
  draw(ctx, state, { params, alpha, width, height }) {
    const degrees = wrap(state.degrees - params.speed * (1 - alpha), 0, 360);
    const [centre, body, angle] = [centreOf(params), pointOn(params, degrees), radians(degrees)];
    const corner = { x: body.x, y: centre.y };
    const past = (along: number) => pointOn(params, degrees - along * WAVE_DEGREES * Math.sign(params.speed));
    const [right, below] = [centre.x, centre.y].map((middle) => middle + params.radius + WAVE_GAP);

    ring(ctx, centre, params.radius, palette.muted, 1.2);
    drawWave(ctx, body, width - right - 8, SINE, (along) => ({ x: right + along, y: past(along).y }));
    drawWave(ctx, body, height - below - 4, COSINE, (along) => ({ x: past(1.5 * along).x, y: below + along }));

    polygon(ctx, [centre, corner, body], fade(palette.violet, 0.2));
    const sweep = Array.from({ length: 49 }, (_, i) => vec.add(centre, vec.polar((angle * i) / 48, params.radius / 5)));
    // The angle fades as it closes, so that it does not jump back to nothing.
    ctx.globalAlpha = smoothstep(360, 335, degrees);
    polygon(ctx, [centre, ...sweep], fade(palette.amber, 0.16));
    line(ctx, sweep, palette.amber, 1.2);
    ctx.globalAlpha = 1;
    const inward = vec.sub(centre, body);
    const side = Math.min(8, Math.abs(inward.x), Math.abs(inward.y));
    const [dx, dy] = [side * Math.sign(inward.x), -side * Math.sign(inward.y)];
    const rightAngle = [
      { x: dx, y: 0 },
      { x: dx, y: dy },
      { x: 0, y: dy },
    ];
    line(
      ctx,
      rightAngle.map((point) => vec.add(corner, point)),
      palette.muted,
    );
    line(ctx, [centre, body], palette.paper, 1.5);
    line(ctx, [centre, corner], COSINE, 3);
    line(ctx, [corner, body], SINE, 3);
    disc(ctx, centre, 3, palette.paper);
    drawBall(ctx, body, 9, palette.amber);

    if (!params.labels) return;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    // Each name keeps to the outside of the triangle, and fades while it changes sides.
    const style = (color: string) => ({
      font: fonts.figures(12),
      align: "center" as const,
      color: fade(color, 6 * Math.abs(sin * cos) - 0.4),
    });
    label(ctx, "cos", (centre.x + body.x) / 2 + 10 * Math.sign(cos), centre.y - 11 * Math.sign(sin), style(COSINE));
    label(ctx, "sin", body.x + 17 * Math.sign(cos), centre.y + (body.y - centre.y) * 0.4, style(SINE));
    drawReadings(
      ctx,
      ["θ", `${reading(degrees, 0)}°`, palette.amber],
      ["cos", reading(cos, 2), COSINE],
      ["sin", reading(sin, 2), SINE],
    );
  },
});
