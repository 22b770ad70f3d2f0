import { defineScene } from "motionsim";
import { stagePresets } from "../shared/stage.js";
import { createLooks } from "./burst.js";
import { drawShow } from "./draw.js";
import { classic, fitted, params } from "./params.js";
import { drawScenery } from "./scenery.js";
import { openShow, stepShow } from "./show.js";

export default defineScene({
  description: "Shells rise and burst over a bay, glowing through a feedback bitmap",
  params,
  presets: { ...stagePresets, classic },
  size: ({ width, height }) => [width, height],
  warmup: ({ warmup }) => warmup,
  init: (context) => openShow({ ...context, params: fitted(context) }),
  step: (show, context) => stepShow(show, { ...context, params: fitted(context) }),
  prepare: ({ params }) => createLooks(params),
  backdrop(ctx, context) {
    const params = fitted(context);
    ctx.scale(params.zoom, params.zoom);
    if (params.scenery) drawScenery(ctx, params);
  },
  draw(ctx, show, context) {
    const params = fitted(context);
    ctx.scale(params.zoom, params.zoom);
    drawShow(ctx, show, { ...context, params });
  },
});
