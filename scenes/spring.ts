import { Body, type Context2D, defineScene, Grip, smoothstep, TAU, type Vec, vec } from "motionsim";
import { drawBall } from "./shared/ball.js";
import { fade, mix } from "./shared/color.js";
import {
  drawAt,
  drawCaption,
  drawGrid,
  drawReadings,
  figure,
  labelsParam,
  MARGIN,
  reading,
  xParam,
  yParam,
} from "./shared/figure.js";
import { Gestures, repeating } from "./shared/gestures.js";
import { palette } from "./shared/palette.js";
import { drawPointer } from "./shared/pointer.js";
import { dashedLine, disc, line, ring } from "./shared/shapes.js";
import { drawHand, frictionParam, gravityParam, radiusParam, ThrownBall } from "./shared/thrown-ball.js";

const COILS = 10;
const POINTS_PER_COIL = 16;

/** The graph of the ball's place against time: its axis, its height for one stage unit, and its length. */
const GRAPH = { y: 352, scale: 0.16, steps: 60 };

const AXES = [
  ["x", palette.sky],
  ["y", palette.coral],
] as const;

type Layout = Record<"startX" | "startY" | "anchorX" | "anchorY", number> & { anchor: string };

/** The pointer plucks and throws the ball, or, where the anchor can move, leads that about. */
const script = repeating(({ startX, startY, anchorX, anchorY, anchor }: Layout) => {
  const rest = [anchorX, anchorY] as const;
  if (anchor !== "fixed") {
    const gestures = new Gestures(rest).wait(45);
    if (anchor === "draggable") gestures.press();
    gestures.glide(14, [390, 120]).wait(30).glide(16, [190, 150]).wait(30);
    gestures.glide(16, [290, 205], [10, 0]).glide(14, [370, 150], [0, -8]).glide(14, rest);
    return gestures.wait(1).release().wait(13);
  }
  return new Gestures([startX, startY])
    .release()
    .glide(20, [90, 260])
    .wait(10)
    .glide(24, rest)
    .press()
    .glide(16, [370, 85], [9, -2])
    .glide(6, [440, 150], [8, 34])
    .release()
    .glide(10, [455, 255])
    .wait(20)
    .glide(24, rest)
    .press()
    .glide(16, [130, 150], [-5, 6])
    .glide(6, [175, 275], [36, 18])
    .release()
    .glide(10, [290, 305])
    .wait(20)
    .glide(24, rest)
    .press()
    .glide(25, [startX, startY])
    .wait(1);
});

/** A helix, seen a little from its end, whose far side is darker. It narrows and warms as it stretches. */
function drawCoil(ctx: Context2D, from: Vec, to: Vec): void {
  const length = vec.distance(from, to);
  const strain = smoothstep(0, 240, length);
  const radius = (12 - 4 * strain) * smoothstep(0, 30, length);
  const color = mix(palette.paper, palette.amber, strain);
  // Thinner wire keeps the turns of a short coil apart.
  const wire = 0.5 + 1.4 * smoothstep(10, 110, length);
  const lead = 0.09 * length;
  const pointAt = (turns: number) => ({
    x: lead + ((length - 2.5 * lead) * turns) / COILS + 0.3 * radius * strain * (1 - Math.cos(TAU * turns)),
    y: radius * Math.sin(TAU * turns),
  });
  const arc = (start: number, end: number) =>
    Array.from({ length: (end - start) * POINTS_PER_COIL + 1 }, (_, i) => pointAt(start + i / POINTS_PER_COIL));
  drawAt(ctx, { ...from, angle: vec.angle(vec.sub(to, from)) }, () => {
    line(ctx, [{ x: 0, y: 0 }, ...arc(0, COILS), { x: length, y: 0 }], mix(color, palette.night, 0.4), wire);
    for (let coil = 0; coil < COILS; coil++) line(ctx, arc(coil + 0.25, coil + 0.75), color, wire);
  });
}

export default defineScene({
  ...figure,
  ...script,
  description: "A ball on a damped spring, to pluck and throw",
  params: {
    stiffness: { default: 0.2, min: 0, max: 1, help: "Share of the stretch that is added to the velocity each step" },
    friction: frictionParam(0.9),
    gravity: gravityParam(0),
    axes: { default: 2, choices: [1, 2], help: "1 keeps the ball on a level rail" },
    anchor: { default: "fixed", choices: ["fixed", "draggable", "pointer"], help: "What holds the spring's other end" },
    anchorX: xParam(275, "Where the anchor starts"),
    anchorY: yParam(200, "Where the anchor starts"),
    startX: xParam(75, "Where the ball starts"),
    startY: yParam(200, "Where the ball starts"),
    radius: radiusParam(16),
    labels: labelsParam,
  },
  presets: {
    rail: { axes: 1 },
    hanging: { gravity: 10, stiffness: 0.1, anchorY: 130, anchor: "draggable" },
    leash: { anchor: "pointer", gravity: 10 },
  },
  period: (params) => (params.anchor === "fixed" ? script.inputPeriod(params) : undefined),
  init: ({ params }) => ({
    ball: new ThrownBall(params, GRAPH.steps),
    anchor: new Body({ x: params.anchorX, y: params.anchorY, radius: 9 }),
    anchorGrip: new Grip(),
  }),
  step({ ball, anchor, anchorGrip }, context) {
    const { params, pointer, hasInput } = context;
    if (params.anchor === "pointer") anchor.moveTo(pointer);
    else if (params.anchor === "fixed" || !anchorGrip.drag(anchor, pointer, { reach: 4 })) anchor.hold();

    const onRail = params.axes === 1;
    // The scene's own script presses for the ball only where the anchor is fixed.
    const mayGrab = !anchorGrip.held && (params.anchor === "fixed" || hasInput);
    ball.step({ ...context, pointer: { ...pointer, down: pointer.down && mayGrab } }, () => {
      ball.springTo(anchor, params.stiffness).accelerate(0, params.gravity).damp(params.friction);
      if (onRail) ball.vy = 0;
      ball.move();
    });
    if (onRail) [ball.y, ball.vy] = [params.startY, 0];
  },
  backdrop(ctx, context) {
    const { params, width } = context;
    const across = (y: number) => [MARGIN, width - MARGIN].map((x) => ({ x, y }));
    drawGrid(ctx, context);
    if (params.anchor === "fixed") {
      const centre = { x: params.anchorX, y: params.anchorY };
      for (const stretch of [40, 80, 120]) ring(ctx, centre, stretch, fade(palette.line, 1 - stretch / 240));
    }
    line(ctx, across(GRAPH.y), palette.line);
    if (params.axes === 1) dashedLine(ctx, across(params.startY), palette.muted);
    if (params.labels) drawCaption(ctx, "Spring", `v += (anchor − p) * ${params.stiffness}`, `v *= ${params.friction}`);
  },
  draw(ctx, { ball, anchor }, context) {
    const { alpha, params, width } = context;
    const [place, pin] = [ball.at(alpha), anchor.at(alpha)];
    const axes = AXES.slice(0, params.axes);

    ball.showFlight(ctx, alpha, (points) => {
      const spacing = (width - 2 * MARGIN) / ball.flight.steps;
      // Between steps the newest point is short of its place, and a full graph has not yet scrolled all the way.
      const lag = ball.heldFor ? 0 : 1 - alpha;
      const scroll = points.length > GRAPH.steps ? lag : 0;
      for (const [axis, color] of axes.toReversed()) {
        const middle = axis === "x" ? params.anchorX : params.anchorY;
        const curve = points.map((point, step) => ({
          x: MARGIN + spacing * (step + scroll - (step && step === points.length - 1 ? lag : 0)),
          y: GRAPH.y - GRAPH.scale * (point[axis] - middle),
        }));
        line(ctx, curve, color, 1.5);
        for (const tip of curve.slice(-1)) disc(ctx, tip, 2.5, color);
      }
    });
    ball.drawFlight(ctx, alpha, palette.mint);
    drawCoil(ctx, pin, place);
    disc(ctx, pin, anchor.radius, palette.panel);
    ring(ctx, pin, anchor.radius, fade(palette.paper, 0.8), 1.5);
    disc(ctx, pin, 3, palette.paper);
    drawBall(ctx, place, ball.radius, palette.mint);
    if (params.anchor === "fixed") drawHand(ctx, context);
    else drawPointer(ctx, context.pointer);
    if (!params.labels) return;
    drawReadings(ctx, ...axes.map(([axis, color]) => [`d${axis}`, reading(place[axis] - pin[axis]), color] as const));
  },
});
