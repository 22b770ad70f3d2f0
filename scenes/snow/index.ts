import { blurredSprite, defineScene, drawParticles, type InputEvent, type PrepareContext } from "motionsim";
import { withStops } from "../shared/color.js";
import { drawPointer } from "../shared/pointer.js";
import { disc } from "../shared/shapes.js";
import { stagePresets } from "../shared/stage.js";
import { createFlakes, stepFlakes, withRoom } from "./flakes.js";
import { classic, DESIGN, fitted, type Params, params } from "./params.js";
import { drawValley } from "./valley.js";

/** The side of the pointer's sprite, whose centre is the pointer's tip. */
const POINTER_BOX = 48;

/** Gusts one way and the other, as seconds, distance from calm, and y. They end where they began. */
const GUSTS = [
  [0.3, 290, 250],
  [3.4, -270, 210],
  [6.8, 180, 330],
  [9.4, -90, 270],
  [12, 260, 220],
  [15.2, 0, DESIGN.height / 2],
];

const gusts = ({ calm, width, height }: Params): InputEvent[] =>
  GUSTS.map(([at, offset, y]) => ({
    at,
    pointer: [(calm + offset) * (width / DESIGN.width), y * (height / DESIGN.height)],
    over: 1.5,
  }));

function paintFlake(params: Params, { paint, random }: PrepareContext<Params, unknown>) {
  const scaleX = random.range(params.scaleXMin, params.scaleXMax);
  const scaleY = random.range(params.scaleYMin, params.scaleYMax);
  const blur = {
    width: random.range(params.blurXMin, params.blurXMax),
    height: random.range(params.blurYMin, params.blurYMax),
  };
  const flake = blurredSprite(paint, [2 * params.radius * scaleX, 2 * params.radius * scaleY], blur, (ctx) => {
    ctx.scale(scaleX, scaleY);
    disc(ctx, { x: 0, y: 0 }, params.radius, "white");
  });
  if (params.glint === 0) return flake;
  return paint(flake.width, flake.height, (ctx) => {
    const centre = { x: flake.width / 2, y: flake.height / 2 };
    ctx.globalAlpha = 1 - 0.7 * params.glint;
    ctx.drawImage(flake, 0, 0);
    ctx.globalAlpha = params.glint;
    const radius = Math.min(params.radius * scaleX * scaleY, flake.height / 2);
    const shine = ctx.createRadialGradient(centre.x, centre.y, 0, centre.x, centre.y, radius);
    disc(ctx, centre, radius, withStops(shine, [0.35, "#ffffff"], [1, "#dce8ff00"]));
  });
}

export default defineScene({
  description: "Blurred flakes sway in a wind that follows the pointer",
  size: ({ width, height }) => [width, height],
  rate: 31,
  params,
  presets: { ...stagePresets, classic },
  warmup: ({ warmup }) => warmup,
  input: gusts,
  inputPeriod: 18,
  init: (context) => ({ flakes: createFlakes(fitted(context)) }),
  step(state, context) {
    const params = fitted(context);
    state.flakes = withRoom(state.flakes, params);
    stepFlakes(state.flakes, { ...context, params });
  },
  prepare: (context) => ({
    looks: Array.from({ length: context.params.looks }, () => paintFlake(fitted(context), context)),
    // As sprites, because one canvas call would make every frame pay for the canvas.
    pointers: [false, true].map((down) =>
      context.paint(POINTER_BOX, POINTER_BOX, (ctx) =>
        drawPointer(ctx, { x: POINTER_BOX / 2, y: POINTER_BOX / 2, down }, 1.2),
      ),
    ),
  }),
  backdrop(ctx, context) {
    if (context.params.scenery) drawValley(ctx, context);
  },
  draw(ctx, { flakes }, { params, alpha, pointer, prepared }) {
    drawParticles(ctx, flakes, { shape: prepared.looks, alpha });
    if (!params.showPointer) return;
    drawParticles(ctx, { x: [pointer.x], y: [pointer.y] }, { shape: prepared.pointers[Number(pointer.down)] });
  },
});
