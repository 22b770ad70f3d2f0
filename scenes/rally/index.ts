import { defineScene } from "motionsim";
import { palette } from "../shared/palette.js";
import { colors } from "./colors.js";
import { drawRace, prepare } from "./draw.js";
import { params } from "./params.js";
import { createRace, stepRace } from "./race.js";

export default defineScene({
  description: "Two cars slide round a road through the desert",
  size: [550, 400],
  duration: 30,
  background: palette.night,
  params,
  presets: { "no-intro": { intro: 0, countdown: 0 } },
  init: (setup) => createRace(setup),
  step: stepRace,
  observe: ({ traces, ...race }) => ({ ...race, marks: traces.marks.length, puffs: traces.puffs.length }),
  prepare,
  // As a backdrop, the sand stays out of a letterbox's bars.
  backdrop(ctx, { width, height }) {
    ctx.fillStyle = colors.sand;
    ctx.fillRect(0, 0, width, height);
  },
  draw: drawRace,
});
