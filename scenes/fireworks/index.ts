import { defineScene } from "motionsim";
import { createLooks } from "./burst.js";
import { drawShow } from "./draw.js";
import { classic, params } from "./params.js";
import { drawScenery } from "./scenery.js";
import { openShow, stepShow } from "./show.js";

export default defineScene({
  description: "Shells rise and burst over a bay, glowing through a feedback bitmap",
  params,
  presets: { classic },
  size: ({ width, height }) => [width, height],
  warmup: ({ warmup }) => warmup,
  init: openShow,
  step: stepShow,
  prepare: ({ params }) => createLooks(params),
  backdrop(ctx, context) {
    if (context.params.scenery) drawScenery(ctx, context);
  },
  draw: drawShow,
});
