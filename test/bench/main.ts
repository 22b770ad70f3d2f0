import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { builtinScenes } from "../../src/scene/load.js";
import { printContests, SAME_X264 } from "./contest.js";
import { cores } from "./cores.js";
import { directing, interfaces } from "./directing.js";
import { figures } from "./figures.js";
import { kept, pages } from "./pages.js";
import { growth, largeState, long, memory, particles, workers } from "./scaling.js";
import { everyWay, extremes, help, shortJobs } from "./sweep.js";
import { webp } from "./webp.js";
import { batch, golden, shards, sizeBudgets } from "./workflows.js";

const { values } = parseArgs({
  options: {
    full: { type: "boolean" },
    only: { type: "string" },
    scenes: { type: "string" },
    frames: { type: "string", default: "300" },
    runs: { type: "string", default: "1" },
    help: { type: "boolean" },
  },
});
const frames = Number(values.frames);
const EVERY_SCENE = [...builtinScenes(), "sprites", "strokes", "arcs", "chart", "plasma", "tumbler"];
/** For scenes that step faster than a GIF can play. */
const GIF_RATES = { tumbler: 30, pendulum: 30, gas: 30, cloth: 30, reaction: 30 };
const CORE_SCENES = ["fireworks", "sprites", "strokes"];

const contests = (title, scenes, job) =>
  printContests(
    `${title}, ${frames} frames`,
    (values.scenes?.split(",") ?? scenes).map((scene) => ({
      scene,
      frames,
      runs: Number(values.runs),
      fps: job.format === "gif" ? GIF_RATES[scene] : undefined,
      ...job,
    })),
  );
const sweep = values.full ? EVERY_SCENE : CORE_SCENES;

const QUICK = {
  mp4: () => contests("MP4, 1080p", sweep, { format: "mp4", size: "1080p" }),
  gif: () => contests("GIF, 800x600", sweep, { format: "gif", size: "800x600" }),
  png: () => contests("PNG sequence, 800x600", sweep, { format: "png", size: "800x600" }),
  png1080: () => contests("PNG sequence, 1080p", CORE_SCENES, { format: "png", size: "1080p" }),
  x264: () =>
    contests("MP4, 1080p, against the plain script with our x264 settings", CORE_SCENES, {
      format: "mp4",
      size: "1080p",
      ffmpegOptions: SAME_X264,
    }),
  particles,
};

const SECTIONS = {
  ...QUICK,
  formats: () =>
    printContests(
      `Other formats, 800x600, ${frames >> 1} frames`,
      ["apng", "webm", "mov", "sprites"].flatMap((format) =>
        ["snow", "bounce"].map((scene) => ({
          scene,
          label: `${scene}, ${format}`,
          format,
          size: "800x600",
          frames: frames >> 1,
        })),
      ),
    ),
  batch: () => batch({ frames }, "800x600"),
  shards: () => shards(4 * frames, ["snow", "fireworks", "swarm"]),
  shardsLong: () => shards(10 * frames, ["snow"]),
  webp: () => webp({ frames: frames >> 1, runs: Number(values.runs) }),
  ...{ pages, kept, directing, figures, interfaces, cores, largeState },
  ...{ help, shortJobs, extremes, everyWay, golden, sizeBudgets, workers, growth, memory, long },
};

const chosen = values.scenes?.split(",");
const names = values.only?.split(",") ?? Object.keys(values.full ? SECTIONS : QUICK);
if (values.help || names.some((name) => !(name in SECTIONS))) {
  console.log(
    `npm run bench -- [--full] [--only SECTIONS] [--scenes NAMES] [--frames N] [--runs N]\nSections: ${Object.keys(SECTIONS).join(", ")}`,
  );
  process.exit(values.help ? 0 : 2);
}
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}. Pairs are motionsim / the plain script.`,
);
for (const name of names)
  await SECTIONS[name]({ frames, runs: Number(values.runs), chosen, scenes: chosen ?? EVERY_SCENE });
