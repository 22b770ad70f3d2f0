import { Body, defineScene, Trail, vec } from "motionsim";
import { fade } from "./shared/color.js";
import { drawCaption, drawGrid, drawReadings, figure, labelsParam, reading, xParam, yParam } from "./shared/figure.js";
import { Gestures, repeating } from "./shared/gestures.js";
import { palette } from "./shared/palette.js";
import { drawPointer } from "./shared/pointer.js";
import { dashedLine, ring } from "./shared/shapes.js";
import { drawShip } from "./shared/ship.js";
import { drawWake } from "./shared/wake.js";

const script = repeating(() =>
  new Gestures([330, 130])
    .glide(24, [480, 190], [2, 11])
    .glide(18, [390, 345], [-13, 0])
    .glide(24, [190, 120], [-12, -4])
    .glide(18, [55, 230], [0, 12])
    .glide(16, [170, 350])
    .wait(30)
    .glide(12, [470, 280])
    .wait(40)
    .glide(18, [370, 80], [-14, -2])
    .glide(16, [200, 200], [0, 14])
    .glide(14, [320, 310], [13, 0])
    .glide(14, [400, 190], [-4, -12])
    .glide(22, [130, 140], [-12, 6])
    .glide(18, [80, 310])
    .wait(36)
    .glide(40, [330, 130]),
);

export default defineScene({
  ...figure,
  ...script,
  description: "A ship chases the pointer, easing or at constant speed",
  params: {
    mode: { default: "ease", choices: ["ease", "constant"], help: "How the ship closes in" },
    easing: { default: 0.1, min: 0, max: 1, help: "Share of the gap closed each step, in ease mode" },
    speed: { default: 5, min: 0, max: 100, help: "Distance moved each step, in constant mode" },
    startX: xParam(110, "Where the ship starts"),
    startY: yParam(290, "Where the ship starts"),
    trail: { default: 100, min: 1, max: 600, integer: true, help: "Steps of the ship's path that are shown" },
    labels: labelsParam,
  },
  presets: { constant: { mode: "constant" } },
  init({ params }) {
    const ship = new Body({ x: params.startX, y: params.startY });
    const trail = new Trail(params.trail);
    trail.add(ship);
    return { ship, trail };
  },
  step({ ship, trail }, { params, pointer, tick }) {
    if (tick === 0) ship.face(pointer);
    if (params.mode === "ease") ship.easeTo(pointer, params.easing);
    else ship.pursue(pointer, params.speed);
    // Easing never quite arrives, and the direction of what is left of the gap ends up as rounding noise.
    if (vec.distance(ship, pointer) > 1e-6) ship.face(pointer);
    trail.add(ship);
  },
  backdrop(ctx, context) {
    const { mode, easing, speed, labels } = context.params;
    drawGrid(ctx, context);
    if (labels) drawCaption(ctx, "Follow", mode === "ease" ? `p += gap * ${easing}` : `p += gap / |gap| * ${speed}`);
  },
  draw(ctx, { ship, trail }, { alpha, params, pointer, time }) {
    // Before the first step, the ship has not yet seen the pointer.
    const pose = time > 0 ? ship.at(alpha) : new Body(ship).face(pointer);
    const gap = vec.distance(pose, pointer);
    drawWake(ctx, trail.at(alpha), trail.steps, palette.sky);
    dashedLine(ctx, [pointer, pose], fade(palette.amber, 0.9));
    ring(ctx, pointer, 7 + Math.min(gap, 200) / 14, fade(palette.amber, 0.8), 1.2);
    drawShip(ctx, pose, palette.sky, Math.min(40, 3.5 * ship.speed), 1.25);
    drawPointer(ctx, pointer);
    if (params.labels)
      drawReadings(ctx, ["gap", reading(gap), palette.amber], ["speed", reading(ship.speed), palette.sky]);
  },
});
