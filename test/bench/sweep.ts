// Every scene, at the ends of each axis: length, size, format and interface.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launcher, ourCommand, plainCommand, sceneArgument, scratch } from "./contest.js";
import { geometricMean, medianSeconds, printTable, timeNode, times } from "./measure.js";
import { throughInterfaces } from "./workflows.js";

const MAIN_FORMATS = ["png", "gif", "mp4"];

/** Prints a row of numbers for each scene, and their geometric means. */
async function printScenes(title, columns, scenes, measure, show = (seconds) => seconds.toFixed(2)) {
  const print = printTable(title, ["Scene", ...columns]);
  const rows = [];
  for (const scene of scenes) {
    rows.push(await measure(scene));
    print([scene, ...rows.at(-1).map(show)]);
  }
  print(["**Geometric mean**", ...columns.map((_, i) => `**${show(geometricMean(rows.map((row) => row[i])))}**`)]);
}

async function secondsOfEach(jobs) {
  const seconds = [];
  for (const job of jobs) seconds.push((await timeNode(ourCommand(job).args)).seconds);
  return seconds;
}

/** A script that only loads the canvas, as an ES module or as CommonJS. */
function canvasScript(extension) {
  const script = join(scratch, `canvas.${extension}`);
  const url = import.meta.resolve("@napi-rs/canvas");
  writeFileSync(
    script,
    extension === "mjs" ? `import "${url}";` : `require(${JSON.stringify(new URL(url).pathname)});`,
  );
  return [script];
}

export async function help() {
  const print = printTable("`--help`: medians of 21 runs", ["Seconds", "Loading the canvas by", "Seconds", "Ratio"]);
  const [ours, ...others] = await medianSeconds(
    [[launcher, "--help"], canvasScript("mjs"), canvasScript("cjs")],
    undefined,
    21,
  );
  for (const [i, way] of ["`import`", "`require`"].entries())
    print([ours.toFixed(3), way, others[i].toFixed(3), times(ours / others[i])]);
}

export const shortJobs = ({ scenes }) =>
  printScenes(
    "Short jobs, medians of 5 runs: a still against loading the canvas, and 30 frames at 320x240 against the plain script",
    ["`still`", "The plain script's still", ...MAIN_FORMATS, "mp4, `--mute`"],
    scenes,
    async (scene) => {
      const ours = [launcher, "still", sceneArgument(scene), "-o", join(scratch, "still.png")];
      const plain = await plainCommand({ scene, format: "png", frames: 1 });
      const [canvas, ...stills] = await medianSeconds([canvasScript("mjs"), ours, plain.args], undefined, 5);
      const ratios = stills.map((seconds) => seconds / canvas);
      for (const format of MAIN_FORMATS) {
        const job = { scene, format, size: "320x240", frames: 30, fps: 30 };
        const { args, out } = ourCommand(job);
        const commands = [(await plainCommand(job)).args, args, ...(format === "mp4" ? [[...args, "--mute"]] : [])];
        const [base, ...seconds] = await medianSeconds(
          commands,
          () => rmSync(out, { recursive: true, force: true }),
          5,
        );
        ratios.push(...seconds.map((own) => own / base));
      }
      return ratios;
    },
    times,
  );

export const extremes = ({ scenes, frames }) =>
  printScenes(
    `Seconds for ${10 * frames} frames at 320x240, and for ${frames / 10} at 4K`,
    [...MAIN_FORMATS.map((format) => `Long ${format}`), ...[...MAIN_FORMATS, "still"].map((format) => `4K ${format}`)],
    scenes,
    (scene) =>
      secondsOfEach([
        ...MAIN_FORMATS.map((format) => ({ scene, format, size: "320x240", frames: 10 * frames, fps: 30 })),
        ...MAIN_FORMATS.map((format) => ({ scene, format, size: "4k", frames: frames / 10, fps: 30 })),
        { scene, format: "still", size: "4k", frames: 1 },
      ]),
  );

const OTHER_FORMATS = ["png", "mp4", "webm", "mov", "webp", "apng", "sprites"];

export const everyWay = ({ scenes, frames }) =>
  printScenes(
    `Seconds for ${frames / 3} frames at 640x480, in each format, and as a GIF through each interface`,
    [...OTHER_FORMATS, "gif", "gif, `batch`", "gif, library"],
    scenes,
    async (scene) => {
      const job = { scene, size: "640x480", frames: frames / 3, fps: 30 };
      const byFormat = await secondsOfEach(OTHER_FORMATS.map((format) => ({ ...job, format })));
      return [...byFormat, ...(await throughInterfaces({ ...job, format: "gif" }))];
    },
  );
