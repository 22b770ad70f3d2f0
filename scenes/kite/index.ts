import { defineScene, type Pose, Ribbon, radians, type Vec, vec } from "motionsim";
import { fade } from "../shared/color.js";
import { drawAt, figure, xParam, yParam } from "../shared/figure.js";
import { palette } from "../shared/palette.js";
import { line } from "../shared/shapes.js";
import { drawSail, NOSE, TAIL } from "./sail.js";
import { drawSky } from "./sky.js";

/** Where the line leaves the stage, on its way to whoever holds it. */
const FLYER = { x: -10, y: 410 };

/** Radians between neighbouring ribbons. */
const FAN = 0.075;

const between = (low: number, high: number, help: string) => ({ default: [low, high], min: 0, max: 3, help });

/** The kite's place, the direction of its tail and its roll. Unrelated slow waves keep it from ever repeating. */
function flightAt(time: number, { x, y, sway }: { x: number; y: number; sway: number }): Pose & { roll: number } {
  const wave = (speed: number, phase = 0) => sway * Math.sin(speed * time + phase);
  return {
    x: x + 16 * wave(0.63) + 5 * wave(1.37, 1),
    y: y + 11 * wave(0.83, 2) + 4 * wave(1.9),
    angle: radians(50 + 8 * wave(0.63, 1.2) + 3 * wave(1.71)),
    roll: 0.3 * wave(1.1, 0.2) + 0.1 * wave(2.6),
  };
}

export default defineScene({
  ...figure,
  description: "A kite in the sun, trailing ribbons",
  params: {
    colors: {
      default: ["#dc1400", "#f08200", "#aaa58c", "#148c6e", "#7832b4"],
      help: "One #rrggbb colour for each ribbon, before lighting",
    },
    lengths: {
      default: [13, 11.5, 14, 10, 12.2],
      min: 1,
      max: 40,
      help: "Each ribbon's segment length; a short list repeats",
    },
    segments: { default: 22, min: 2, max: 200, integer: true, help: "Segments in a ribbon" },
    amplitude0: { default: 14, min: 0, max: 100, help: "Amplitude of the long wave" },
    amplitude1: { default: 5, min: 0, max: 100, help: "Amplitude of the short wave" },
    pitch0: between(0.3, 0.4, "Range of the long wave's phase step along a ribbon, in radians"),
    pitch1: between(0.4, 0.6, "Range of the short wave's phase step along a ribbon, in radians"),
    fall: between(0.05, 0.15, "Range of the fall in a wave's phase each step, in radians"),
    droop: { default: 2, min: -10, max: 10, help: "How far each segment sinks" },
    arch: { default: 80, min: -200, max: 200, help: "Amplitude of the curve that the waves ride on" },
    light: { default: 1.5, min: 0, max: 4, help: "Factor on the colour of a level segment" },
    sheen: { default: 0.6, min: 0, max: 4, help: "What each radian of slope adds to that factor" },
    thickness: { default: 2, min: 0.1, max: 20, help: "Width of a ribbon" },
    x: xParam(160, "The place about which the kite sways"),
    y: yParam(112, "The place about which the kite sways"),
    sway: { default: 1, min: 0, max: 2, help: "How much the kite drifts and rolls" },
  },
  presets: { gale: { fall: [0.25, 0.45], amplitude0: 20, amplitude1: 9, arch: 30, sway: 1.8 } },
  init({ params, random }) {
    const within = (name: "pitch0" | "pitch1" | "fall") => {
      const range = params[name];
      if (range.length !== 1 && range.length !== 2)
        throw new Error(`"${name}" takes a number, or a low and a high one`);
      return random.range(range[0], range[range.length - 1]);
    };
    if (!params.lengths.length) throw new Error(`"lengths" needs at least one number`);
    const ribbons = params.colors.map((color, index) => {
      return new Ribbon({
        ...params,
        color,
        length: params.lengths[index % params.lengths.length],
        width: params.thickness,
        waves: [
          { amplitude: params.amplitude0, pitch: within("pitch0"), speed: within("fall") },
          { amplitude: params.amplitude1, pitch: within("pitch1"), speed: within("fall") },
        ],
      });
    });
    return { ribbons };
  },
  step({ ribbons }) {
    for (const ribbon of ribbons) ribbon.step();
  },
  backdrop: drawSky,
  draw(ctx, { ribbons }, { params, alpha, time }) {
    const kite = flightAt(time, params);
    const onKite = (point: Vec) => vec.add(kite, vec.rotate(point, kite.angle));

    // The ribbons answer the kite's turns late, and less. The first is drawn last, so that it lies on top.
    const stream = 0.4 * flightAt(time - 0.6, params).angle - 0.22;
    for (const [index, ribbon] of [...ribbons.entries()].reverse()) {
      const spread = Math.ceil(index / 2) * (index % 2 ? FAN : -FAN);
      drawAt(ctx, { ...onKite(TAIL), angle: stream + spread }, () => ribbon.draw(ctx, alpha));
    }
    drawAt(ctx, kite, () => drawSail(ctx, kite.roll, 9 * time));

    const knot = vec.approach(onKite({ x: 8, y: 0 }), FLYER, 62);
    const thread = fade(palette.paper, 0.85);
    line(ctx, [onKite(vec.scale(NOSE, 0.6)), knot, onKite(vec.scale(TAIL, 0.55))], thread, 0.6);
    const sag = vec.add(vec.lerp(knot, FLYER, 0.5), { x: 24 + 20 * kite.roll, y: 18 });
    ctx.beginPath();
    ctx.moveTo(knot.x, knot.y);
    ctx.quadraticCurveTo(sag.x, sag.y, FLYER.x, FLYER.y);
    ctx.lineWidth = 0.8;
    ctx.stroke();
  },
});
