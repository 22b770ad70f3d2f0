// How time and memory grow with workers, pixels, particles and length.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { drawingMs, ourCommand, plainCommand, scratch } from "./contest.js";
import { median, printTable, timeNode, times } from "./measure.js";

export async function particles() {
  const print = printTable("Discs at 1080p: milliseconds a frame", [
    "Radius",
    "100,000 by `ctx.arc`",
    "As a batch",
    "Faster",
    "A million",
    "Against 100,000",
  ]);
  for (const radius of [1, 2, 4]) {
    const arc = await drawingMs("discs", { set: { radius, by: "arc" } }, 8);
    const batch = await drawingMs("discs", { set: { radius } });
    const million = await drawingMs("discs", { set: { radius, count: 1_000_000 } });
    print([radius, arc.toFixed(0), batch.toFixed(1), times(arc / batch), million.toFixed(0), times(million / batch)]);
  }
}

/** Two renders that share nothing show how much a second core can give on this machine. */
export async function workers({ frames }) {
  const print = printTable("PNG at 1080p on one worker and on two: seconds, medians of 3 runs", [
    "Scene",
    "Frames",
    "`--jobs 1`",
    "`--jobs 2`",
    "Faster",
    "Two `--jobs 1` at once",
    "The machine's gain",
  ]);
  for (const scene of ["fireworks", "sprites"]) {
    for (const length of [frames, 4 * frames]) {
      const render = async (jobs, folder) => {
        const out = join(scratch, folder);
        const { args } = ourCommand({ scene, format: "png", size: "1080p", frames: length }, "--jobs", jobs, "-o", out);
        return (await timeNode(args)).seconds;
      };
      const runs = [];
      for (let run = 0; run < 3; run++) {
        const alone = [await render(1, "workers/one/"), await render(2, "workers/two/")];
        const together = await Promise.all([render(1, "workers/left/"), render(1, "workers/right/")]);
        runs.push([...alone, Math.max(...together)]);
        rmSync(join(scratch, "workers"), { recursive: true });
      }
      const [one, two, both] = [0, 1, 2].map((i) => median(runs.map((run) => run[i])));
      print([
        scene,
        length,
        one.toFixed(1),
        two.toFixed(1),
        times(one / two),
        both.toFixed(1),
        times((2 * one) / both),
      ]);
    }
  }
}

export async function growth({ frames }) {
  const print = printTable(`Growth, ${frames} frames`, ["Case", "Change", "Seconds", "Ratio", "Peak MB"]);
  const compare = async (job, change, ...variants) => {
    const runs = [];
    for (const [differences, ...flags] of variants)
      runs.push(await timeNode(ourCommand({ size: "1080p", frames, ...job, ...differences }, ...flags).args));
    const both = (field, digits) => runs.map((run) => run[field].toFixed(digits)).join(" to ");
    print([
      `${job.scene}, ${job.format}`,
      change,
      both("seconds", 1),
      times(runs[1].seconds / runs[0].seconds),
      both("megabytes", 0),
    ]);
  };
  for (const format of ["mp4", "png"]) await compare({ scene: "snow", format }, "1080p to 4K", [{}], [{ size: "4k" }]);
  await compare(
    { scene: "strokes", format: "mp4" },
    "1920x1080 to 3840x2160",
    [{ size: "1920x1080" }],
    [{ size: "3840x2160" }],
  );
  await compare(
    { scene: "swarm", format: "mp4", frames: frames >> 1 },
    "100,000 particles to a million, half the frames",
    [{}],
    [{}, "--set", "count=1000000"],
  );
}

export async function memory({ frames, scenes }) {
  const print = printTable("Peak MB on two workers, ffmpeg included", [
    "Case",
    `${frames} frames`,
    `${10 * frames} frames`,
    "Ratio",
  ]);
  for (const [scene, format, size] of [
    ["fireworks", "mp4", "1080p"],
    ["strokes", "mp4", "3840x2160"],
    ["strokes", "png", "1920x1080"],
    ["strokes", "gif", "1920x1080"],
  ]) {
    if (!scenes.includes(scene)) continue;
    const peaks = [];
    for (const count of [frames, 10 * frames])
      peaks.push((await timeNode(ourCommand({ scene, format, size, frames: count }, "--jobs", 2).args)).megabytes);
    print([`${scene}, ${format}, ${size}`, ...peaks.map((peak) => peak.toFixed(0)), times(peaks[1] / peaks[0])]);
  }
}

export async function long({ frames }) {
  const print = printTable(`snow, ${100 * frames} frames of 1080p MP4`, [
    "Frames done",
    "Frames a second since the last row",
    "Peak MB so far",
  ]);
  let last = { done: 0, seconds: 0 };
  const onStderr = (text, seconds, megabytes) => {
    const done = Number(/^(\d+)\//.exec(text)?.[1]);
    if (!done) return;
    print([done, ((done - last.done) / (seconds - last.seconds)).toFixed(0), megabytes.toFixed(0)]);
    last = { done, seconds };
  };
  await timeNode(ourCommand({ scene: "snow", format: "mp4", size: "1080p", frames: 100 * frames }).args, { onStderr });
}

export async function largeState() {
  const job = { scene: "crowd", format: "png", frames: 20 };
  const alone = await timeNode((await plainCommand(job)).args);
  const ours = await timeNode(ourCommand(job, "--jobs", 1).args);
  printTable("A state of a million objects: peak MB", ["One worker", "The plain script", "Ratio"])([
    ours.megabytes.toFixed(0),
    alone.megabytes.toFixed(0),
    times(ours.megabytes / alone.megabytes),
  ]);
}
