import { defineScene, drawParticles, mixColors, wrap } from "motionsim";
import { stagePresets } from "../shared/stage.js";
import { fitted, type Params, params } from "./params.js";
import { cohortStart, createSwarm, stepSwarm } from "./swarm.js";

/** The count for which `radius` and `brightness` are given. */
const NOMINAL_COUNT = 100_000;
/** Shares of its life over which a particle fades in, and out. */
const [FADE_IN, FADE_OUT] = [0.03, 0.25];

/** Colours around the ring. They are deep because many add up, and a crowd turns white by itself. */
const HUES = [0xff7a1f, 0xff2e63, 0x8a3cff, 0x1f6bff, 0x14d6c0, 0x1f6bff, 0x8a3cff, 0xff2e63];

/** Each particle is always born at the same part of the ring, so its colour never changes. */
function colorsOf(params: Params): Int32Array {
  const colors = new Int32Array(params.count);
  for (let cohort = 0; cohort < params.life; cohort++) {
    const [from, to] = [
      cohortStart(cohort, params.count, params.life),
      cohortStart(cohort + 1, params.count, params.life),
    ];
    for (let i = from; i < to; i++) {
      const place = (HUES.length * (i - from)) / (to - from);
      const hue = Math.floor(place);
      colors[i] = mixColors(HUES[hue], HUES[(hue + 1) % HUES.length], place - hue);
    }
  }
  return colors;
}

export default defineScene({
  description: "100,000 glowing particles stream from a ring along a flow field",
  size: ({ width, height }) => [width, height],
  background: "#05070f",
  params,
  presets: stagePresets,
  warmup: ({ warmup }) => warmup,
  init: (context) => createSwarm(fitted(context), context.random),
  step: (swarm, context) => stepSwarm(swarm, fitted(context)),
  prepare: ({ params }) => ({ color: colorsOf(params), opacity: new Float32Array(params.count) }),
  draw(ctx, swarm, context) {
    const { params, alpha } = context;
    const { color, opacity } = context.prepared;
    const count = swarm.x.length;
    // The total light stays the same as the count grows: half by area, half by opacity.
    const thinning = Math.sqrt(Math.min(1, NOMINAL_COUNT / count));
    for (let cohort = 0; cohort < params.life; cohort++) {
      const age = (wrap(swarm.youngest - cohort, 0, params.life) + alpha - 1) / (params.life - 1);
      const fade = Math.min(1, age / FADE_IN, (1 - age) / FADE_OUT);
      opacity.fill(
        params.brightness * thinning * fade,
        cohortStart(cohort, count, params.life),
        cohortStart(cohort + 1, count, params.life),
      );
    }
    const size = params.radius * Math.sqrt(thinning);
    const { zoom } = fitted(context);
    ctx.scale(zoom, zoom);
    drawParticles(ctx, swarm, { shape: "glow", blend: "add", size, color, opacity, alpha });
  },
});
