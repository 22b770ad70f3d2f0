import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

// Memory and CPU time are read from /proc, so the benchmark needs Linux.
const readProc = (path) => {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    // The process ended between two reads.
    return "";
  }
};

function treeMegabytes(pid) {
  const own = Number(/VmRSS:\s+(\d+)/.exec(readProc(`${pid}/status`))?.[1] ?? 0) / 1000;
  if (!own) return 0;
  let threads = [];
  try {
    threads = readdirSync(`/proc/${pid}/task`);
  } catch {
    return 0;
  }
  const children = threads.flatMap((thread) => readProc(`${pid}/task/${thread}/children`).split(" ").filter(Boolean));
  // Between fork and exec, a child shows its parent's memory as its own.
  const started = children.filter((child) => readProc(`${child}/cmdline`) !== readProc(`${pid}/cmdline`));
  return own + started.reduce((sum, child) => sum + treeMegabytes(child), 0);
}

function childCpuSeconds() {
  const [user, system] = readProc("self/stat").split(") ")[1].split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

/** Runs a Node script as a whole process, on all cores or only so many. Returns wall and CPU seconds, peak memory with its children, and its stdout. */
export async function timeNode(args, { cwd = undefined, onStderr = undefined, env = {}, cores = undefined } = {}) {
  const [cpuBefore, began] = [childCpuSeconds(), performance.now()];
  const [program, ...words] = [
    ...(cores ? ["taskset", "-c", `0-${cores - 1}`] : []),
    process.execPath,
    ...args.map(String),
  ];
  const child = spawn(program, words, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  let [megabytes, stdout, stderr] = [0, "", ""];
  child.stdout.on("data", (data) => (stdout += data));
  child.stderr.on("data", (data) => {
    stderr += data;
    onStderr?.(String(data), (performance.now() - began) / 1000, megabytes);
  });
  const sampling = setInterval(() => (megabytes = Math.max(megabytes, treeMegabytes(child.pid))), 100);
  const [code] = await once(child, "close");
  const seconds = (performance.now() - began) / 1000;
  clearInterval(sampling);
  if (code !== 0) throw new Error(`node ${args.join(" ")} exited with ${code}\n${stderr}`);
  return { seconds, cpu: childCpuSeconds() - cpuBefore, megabytes, stdout };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Times several short commands in turn, `runs` times over, and returns the median seconds of each. */
export async function medianSeconds(commands, beforeEach = () => {}, runs = 11) {
  const times = commands.map(() => []);
  for (let run = 0; run < runs; run++) {
    beforeEach();
    for (const [i, args] of commands.entries()) times[i].push((await timeNode(args)).seconds);
  }
  return times.map(median);
}

/** PSNR in RGB of an animation against the lossless frames in a folder, in dB. NaN for WebP, which ffmpeg cannot read. */
export function psnr(file, framesFolder) {
  const rgb = "scale=flags=bicubic+accurate_rnd+full_chroma_int,format=gbrp,settb=1,setpts=N";
  const graph = `[0:v]${rgb}[a];[1:v]${rgb}[b];[a][b]psnr`;
  const args = ["-i", file, "-i", join(framesFolder, "frame-%06d.png"), "-lavfi", graph, "-an", "-f", "null", "-"];
  const average = /average:(\S+)/.exec(spawnSync("ffmpeg", args, { encoding: "utf8" }).stderr)?.[1];
  return average === "inf" ? Infinity : Number(average);
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Prints a Markdown table a row at a time. */
export function printTable(title, columns) {
  const print = (cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  print(columns);
  print(columns.map(() => "---"));
  return print;
}

export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;
