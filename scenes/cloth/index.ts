import { defineScene, fonts, type InputEvent, palette, type Vec, vec } from "motionsim";
import { drawLabel, ease, Noise } from "motionsim/figures";
import { drawHand, drawPegs, drawRail, drawSheet, project, unproject } from "./draw.js";
import { blow, hang, isWhole } from "./sheet.js";

/** Seconds after which the scene, left alone, hangs up a new cloth, and those over which the two fade. */
const ROUND = 12;
const FADE = 0.6;

/** The hand takes the points that it covers within this many stage units. */
const GRIP = 12;

/** An eased move of the pointer, as short straight glides. */
const glide = (start: number, seconds: number, from: Vec, to: Vec): InputEvent[] =>
  Array.from({ length: 20 }, (_, i) => {
    const { x, y } = vec.lerp(from, to, ease.quadInOut((i + 1) / 20));
    return { at: start + (seconds * i) / 20, pointer: [x, y], over: seconds / 20 };
  });

/** The hand comes from a place, takes hold, pulls, and lets go. It takes three seconds. */
const pull = (start: number, from: Vec, hold: Vec, to: Vec): InputEvent[] => [
  ...glide(start, 1, from, hold),
  { at: start + 1.1, button: "down" },
  ...glide(start + 1.2, 1.4, hold, to),
  { at: start + 2.7, button: "up" },
];

const REST = { x: 70, y: 290 };

export default defineScene({
  description: "A cloth in the wind, to pull and tear",
  size: [640, 360],
  rate: 60,
  duration: ROUND,
  warmup: 2,
  background: palette.night,
  params: {
    columns: { default: 57, min: 9, max: 129, integer: true, help: "Points across the cloth" },
    wind: { default: 170, min: 0, max: 600, help: "The air's mean speed, in stage units a second" },
    gravity: { default: 420, min: 0, max: 1000, help: "Stage units a second squared" },
    strength: {
      default: 1.8,
      min: 1.2,
      max: 100,
      help: "How many times its length a thread stretches to before it breaks",
    },
  },
  presets: { gale: { wind: 420 }, unbreakable: { strength: 100 } },
  input: [
    { at: 0, pointer: [REST.x, REST.y] },
    ...pull(0.4, REST, { x: 215, y: 245 }, { x: 110, y: 170 }),
    ...pull(3.8, { x: 110, y: 170 }, { x: 450, y: 215 }, { x: 590, y: 320 }),
    ...pull(7, { x: 590, y: 320 }, { x: 250, y: 180 }, { x: 110, y: 320 }),
    ...glide(10.2, 1.2, { x: 110, y: 320 }, REST),
  ],
  inputPeriod: ROUND,

  init: ({ params, random }) => ({
    sheet: hang(params.columns, params.strength),
    gusts: new Noise(random),
    /** The points in the hand, each with its depth and its offset from the pointer. */
    held: [] as { point: number; z: number; offset: Vec }[],
    wasDown: false,
  }),

  step(state, { params, pointer, keys, hasInput, tick, rate, time, dt }) {
    if (hasInput ? keys.has("Space") : tick > 0 && tick % (ROUND * rate) === 0) {
      state.sheet = hang(params.columns, params.strength);
      state.held = [];
    }
    const { net } = state.sheet;
    if (!pointer.down) state.held = [];
    else if (!state.wasDown) {
      state.held = net.z
        .map((z, point) => ({ point, z, offset: vec.sub(project(net.at(point)), pointer) }))
        .filter(({ point, offset }) => !net.pinned[point] && vec.length(offset) < GRIP);
    }
    state.wasDown = pointer.down;
    for (const { point, z, offset } of state.held) net.moveTo(point, unproject(vec.add(pointer, offset), z));
    blow(state.sheet, state.gusts, params.wind, time, dt);
    net.step(dt, { gravity: params.gravity, drag: 0.4, substeps: 10 });
    // Scraps that have fallen out of sight stop there.
    for (let i = 0; i < net.count; i++) if (net.y[i] > 2000) net.pinned[i] = true;
  },

  // The patches never change, and the links are many: the points and the number of broken links say the same.
  observe: ({ sheet: { net }, held }) => ({
    x: net.x,
    y: net.y,
    z: net.z,
    broken: net.links.filter(({ broken }) => broken).length,
    held,
  }),

  backdrop(ctx) {
    drawLabel(ctx, "Cloth", 24, 28, { size: 19, font: fonts.title, color: palette.paper });
    drawRail(ctx);
  },

  draw(ctx, { sheet }, { alpha, pointer, time, hasInput }) {
    const sinceChange = Math.abs(time - ROUND * Math.max(1, Math.round(time / ROUND)));
    ctx.globalAlpha = hasInput ? 1 : ease.quadInOut(sinceChange / FADE);
    drawSheet(ctx, sheet, alpha);
    ctx.globalAlpha = 1;
    drawPegs(ctx, sheet);
    drawHand(ctx, pointer);
    const torn = sheet.patches.filter((patch) => !isWhole(patch)).length;
    const style = { size: 10.5, font: fonts.figures, color: palette.muted, align: "right" } as const;
    drawLabel(ctx, `${sheet.patches.length} patches, ${torn} torn`, 616, 30, style);
  },
});
