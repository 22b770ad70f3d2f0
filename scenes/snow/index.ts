import { blurredSprite, defineScene, drawParticles, type InputEvent, type PrepareContext } from "motionsim";
import { drawPointer } from "../shared/pointer.js";
import { disc } from "../shared/shapes.js";
import { createFlakes, stepFlakes } from "./flakes.js";
import { classic, HEIGHT, type Params, params, WIDTH } from "./params.js";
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
  [15.2, 0, HEIGHT / 2],
];

const gusts = ({ calm }: Params): InputEvent[] =>
  GUSTS.map(([at, offset, y]) => ({ at, pointer: [calm + offset, y], over: 1.5 }));

function paintFlake({ params, paint, random }: PrepareContext<Params, unknown>) {
  const scaleX = random.range(params.scaleXMin, params.scaleXMax);
  const scaleY = random.range(params.scaleYMin, params.scaleYMax);
  const blur = {
    width: random.range(params.blurXMin, params.blurXMax),
    height: random.range(params.blurYMin, params.blurYMax),
  };
  return blurredSprite(paint, [2 * params.radius * scaleX, 2 * params.radius * scaleY], blur, (ctx) => {
    ctx.scale(scaleX, scaleY);
    disc(ctx, { x: 0, y: 0 }, params.radius, "white");
  });
}

export default defineScene({
  description: "Blurred flakes sway in a wind that follows the pointer",
  size: [WIDTH, HEIGHT],
  rate: 31,
  params,
  presets: { classic },
  warmup: ({ warmup }) => warmup,
  input: gusts,
  inputPeriod: 18,
  init: ({ params }) => ({ flakes: createFlakes(params) }),
  step: ({ flakes }, context) => stepFlakes(flakes, context),
  prepare: (context) => ({
    looks: Array.from({ length: context.params.looks }, () => paintFlake(context)),
    // As sprites, because one canvas call would make every frame pay for the canvas.
    pointers: [false, true].map((down) =>
      context.paint(POINTER_BOX, POINTER_BOX, (ctx) =>
        drawPointer(ctx, { x: POINTER_BOX / 2, y: POINTER_BOX / 2, down }, 1.2),
      ),
    ),
  }),
  backdrop(ctx, { params }) {
    if (params.scenery) drawValley(ctx);
  },
  draw(ctx, { flakes }, { alpha, pointer, prepared }) {
    drawParticles(ctx, flakes, { shape: prepared.looks, alpha });
    drawParticles(ctx, { x: [pointer.x], y: [pointer.y] }, { shape: prepared.pointers[Number(pointer.down)] });
  },
});
