import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fingerprint } from "../../src/base/hashes.js";
import { packagePath } from "../../src/base/package.js";
import { x264Options } from "../../src/encode/video/mp4.js";
import { openSequence } from "../../src/render/frames/frame-sequence.js";
import { loadScene } from "../../src/render/load-scene.js";
import { outlineHere } from "../../src/render/outline-here.js";
import { sizeOf } from "../../src/render/output/publish.js";
import { parseOptions } from "../../src/render/recipe/options.js";
import { resolveSpec } from "../../src/render/recipe/resolve-spec.js";
import { geometricMean, median, printTable, psnr, timeNode, times } from "./measure.js";

export const scratch = mkdtempSync(join(tmpdir(), "motionsim-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const launcher = packagePath("bin/motionsim.js");

/** The usual ffmpeg recipe for each format. PNG has none: the plain script uses the canvas's encoder. */
export const USUAL = {
  png: undefined,
  gif: ["-filter_complex", "split[a][b];[a]palettegen[p];[b][p]paletteuse"],
  mp4: ["-c:v", "libx264", "-preset", "medium", "-crf", "18", "-pix_fmt", "yuv420p"],
  webp: ["-c:v", "libwebp_anim", "-quality", "90"],
  apng: ["-f", "apng"],
  webm: ["-c:v", "libvpx-vp9", "-pix_fmt", "yuv420p", "-b:v", "0", "-crf", "31"],
  mov: ["-c:v", "prores_ks", "-profile:v", "4444", "-pix_fmt", "yuv444p10le"],
  sprites: ["-vf", "tile=10x15", "-frames:v", "1"],
};
const LOSSLESS = ["png", "apng", "sprites"];

/** The plain script given motionsim's x264 settings, which shows the pipeline's gain apart from the encoder's. */
export const SAME_X264 = [...x264Options("standard"), "-pix_fmt", "yuv420p"];

/** A built-in name as it is; any other is a scene of the benchmark or an example. */
export function sceneArgument(name) {
  return [`test/bench/scenes/${name}.ts`, `examples/${name}.ts`].map(packagePath).find(existsSync) ?? name;
}

const outputPath = (name, format) =>
  join(scratch, format === "png" ? `${name}/` : `${name}.${["sprites", "still"].includes(format) ? "png" : format}`);

/** The arguments that make motionsim render a case, and where it writes. */
export function ourCommand({ scene, format, size, frames, fps = undefined }, ...more) {
  const out = outputPath("ours", format);
  rmSync(out, { recursive: true, force: true });
  const flags = Object.entries({ size, frames, fps, format, out }).flatMap(([name, value]) =>
    value ? [`--${name}`, value] : [],
  );
  return { out, args: [launcher, "render", sceneArgument(scene), ...flags, ...more] };
}

export async function plainCommand({
  scene,
  format,
  size = undefined,
  frames,
  fps = undefined,
  ffmpegOptions = USUAL[format],
}) {
  const loaded = await loadScene(sceneArgument(scene), outlineHere);
  const spec = await resolveSpec(loaded, parseOptions({ size, frames, fps }));
  const out = outputPath("plain", format);
  rmSync(out, { recursive: true, force: true });
  const job = join(scratch, `${fingerprint([scene, format, size, frames])}.json`);
  writeFileSync(job, JSON.stringify({ source: loaded.source, spec, out, ffmpegOptions }));
  return { out, args: [packagePath(".bench/plain.js"), job] };
}

/** Median milliseconds to step and draw a frame in this process, with nothing encoded: the floor under any render. */
export async function drawingMs(scene, options, frames = 40) {
  const loaded = await loadScene(sceneArgument(scene), outlineHere);
  const sequence = await openSequence(loaded.source, await resolveSpec(loaded, parseOptions({ ...options, frames })));
  const marks = [];
  for await (const _frame of sequence.frames()) marks.push(performance.now());
  return median(marks.slice(1).map((mark, i) => mark - marks[i]));
}

/** Times the plain script and then motionsim on one case, and measures what each wrote. Of `runs` pairs, the median counts. */
export async function contest({ runs = 1, ...job }) {
  const pairs = Array.from({ length: runs }, () => []);
  for (const pair of pairs) {
    for (const { out, args } of [await plainCommand(job), ourCommand(job)]) {
      pair.push({ out, ...(await timeNode(args)), bytes: sizeOf(out) });
    }
  }
  const speedOf = ([plain, ours]) => plain.seconds / ours.seconds;
  const speed = median(pairs.map(speedOf));
  const results = pairs.find((pair) => speedOf(pair) === speed);
  if (!LOSSLESS.includes(job.format)) {
    const lossless = ourCommand({ ...job, format: "png" });
    await timeNode(lossless.args);
    for (const result of results) result.psnr = psnr(result.out, lossless.out);
  }
  const [plain, ours] = results;
  return { plain, ours, speed, size: ours.bytes / plain.bytes };
}

/** Prints a table of contests, with geometric means. */
export async function printContests(title, jobs) {
  const print = printTable(title, [
    "Scene",
    "Faster",
    "Seconds",
    "CPU seconds",
    "Bytes",
    "PSNR, dB",
    "Peak MB",
    "Floor, s",
  ]);
  const results = [];
  for (const job of jobs) {
    const result = await contest(job);
    const pair = (field, digits) =>
      result.ours[field] ? [result.ours, result.plain].map((side) => side[field].toFixed(digits)).join(" / ") : "";
    print([
      job.label ?? job.scene,
      times(result.speed),
      pair("seconds", 2),
      pair("cpu", 1),
      times(result.size),
      pair("psnr", 1),
      pair("megabytes", 0),
      (
        ((await drawingMs(job.scene, { size: job.size, fps: job.fps })) * job.frames) /
        1000 /
        availableParallelism()
      ).toFixed(2),
    ]);
    results.push(result);
  }
  const mean = (field) => `**${times(geometricMean(results.map((result) => result[field])))}**`;
  print(["**Geometric mean**", mean("speed"), "", "", mean("size"), "", "", ""]);
}
