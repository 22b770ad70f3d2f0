// Predicts a render's time on more cores than this machine has. The render is run with as many workers as it would have
// there, so that each pays for its own start and its first slow frames, and the CPU time of its tasks is replayed.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../src/base/package.js";
import { x264Threads } from "../../src/encode/video/mp4.js";
import { ourCommand, scratch } from "./contest.js";
import { median, printTable, timeNode, times } from "./measure.js";

/** The cores that one x264 is taken to keep busy. Its frame threads wait for each other, so that is fewer than it has. */
const encoderCores = (share, cores) => 0.75 * x264Threads("standard", share, cores);

/** Seconds that jobs take on so many cores. Each has `cpu` seconds to do, on up to `width` cores, `after` some others. */
export function replay(jobs, cores) {
  const left = new Map(jobs.map((job) => [job, job.cpu]));
  let seconds = 0;
  while (left.size) {
    const ready = [...left.keys()].filter(({ after }) => !after.some((job) => left.has(job)));
    const share = Math.min(1, cores / ready.reduce((sum, { width }) => sum + width, 0));
    const step = Math.min(...ready.map((job) => left.get(job) / (share * job.width)));
    seconds += step;
    for (const job of ready) {
      left.set(job, left.get(job) - step * share * job.width);
      if (left.get(job) < 1e-9) left.delete(job);
    }
  }
  return seconds;
}

/** A record as jobs, with what each waits for. Chunks go to the workers in the order that they really did. */
function jobsOf({ drawing, joining, end, loads, tasks }, frames, cores) {
  const jobs = [];
  const add = (cpu, after, width = 1) => jobs[jobs.push({ cpu: Math.max(0, cpu), after, width }) - 1];
  // The start overlaps a few things, which two cores already show. The rest of its time is spent waiting.
  const start = add(drawing.cpu, [], drawing.cpu / drawing.seconds);
  const main = joining.mainThread - drawing.mainThread;
  // The main thread starts the processes one after another.
  let fork = start;
  const last = loads.map((cpu, worker) => {
    fork = worker ? add(main / (loads.length - 1), [fork]) : start;
    return add(cpu, [fork]);
  });
  const drawn = new Map();
  for (const task of tasks.filter(({ name }) => name === "serveSegment")) {
    last[task.worker] = add(task.draw, [last[task.worker]]);
    drawn.set(task.first, last[task.worker]);
  }
  for (const { worker, draw, encode, count, segments = [] } of tasks.filter(({ name }) => name === "drawChunk")) {
    // The encoder takes the worker's own frames as they come, and then each segment's once it is drawn.
    const own = count - segments.reduce((sum, segment) => sum + segment.count, 0);
    const width = encoderCores(count / frames, cores);
    const drawing = add(draw, [last[worker]]);
    let encoding = add((encode * own) / count, [last[worker]], width);
    for (const segment of segments) {
      encoding = add((encode * segment.count) / count, [encoding, drawn.get(segment.first), drawing], width);
    }
    last[worker] = add(0, [drawing, encoding]);
  }
  return { jobs, joinSeconds: end.seconds - joining.seconds };
}

async function predict(job, cores) {
  const file = join(scratch, "tasks.json");
  const { args } = ourCommand(job, "--jobs", cores);
  await timeNode(["--require", packagePath("test/bench/record-tasks.cjs"), ...args], { env: { TASK_RECORD: file } });
  const { jobs, joinSeconds } = jobsOf(JSON.parse(readFileSync(file, "utf8")), job.frames, cores);
  return { drawSeconds: replay(jobs, cores), joinSeconds };
}

const measure = async (job, cores) =>
  (await timeNode(ourCommand(job).args, { cores: cores < availableParallelism() ? cores : undefined })).seconds;

export async function cores({ frames, runs, chosen = ["fireworks", "arcs", "sprites"] }) {
  const print = printTable(
    `${frames} frames at 1080p: seconds as measured / predicted, and the predicted gain over one core`,
    ["Case", "1 core", "2 cores", "8 cores, predicted", "16 cores, predicted"],
  );
  const medianOf = async (work) => {
    const results = [];
    for (let run = 0; run < runs; run++) results.push(await work());
    return median(results);
  };
  for (const scene of chosen) {
    for (const format of ["mp4", "gif", "png"]) {
      const job = { scene, format, size: "1080p", frames };
      // The join is one thread's work. With many workers on few cores it would be timed while they end, so two count.
      const { joinSeconds } = await predict(job, 2);
      const predicted = (count) => medianOf(async () => (await predict(job, count)).drawSeconds + joinSeconds);
      const cells = [];
      let one = 0;
      for (const count of [1, 2]) {
        const pair = [await medianOf(() => measure(job, count)), await predicted(count)];
        one ||= pair[1];
        cells.push(
          `${pair.map((seconds) => seconds.toFixed(2)).join(" / ")} (${(100 * (pair[1] / pair[0] - 1)).toFixed(0)}%)`,
        );
      }
      for (const count of [8, 16]) cells.push(times(one / (await predicted(count))));
      print([`${scene}, ${format}`, ...cells]);
    }
  }
}
