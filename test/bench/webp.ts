// WebP against ffmpeg's recipe. The two differ in quality, so bytes are also compared where ffmpeg's has our PSNR.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { sizeOf } from "../../src/render/output/publish.js";
import { webpFrames, webpPatches } from "../encode/read-webp.js";
import { psnr, readPng } from "../support/decode.js";
import { ourCommand, plainCommand } from "./contest.js";
import { geometricMean, median, printTable, timeNode, times } from "./measure.js";

/** ffmpeg's qualities, in the order tried when ours is better or worse than its usual 90. */
const [USUAL_QUALITY, HIGHER, LOWER] = [90, [95, 100], [80, 60, 30]];
/** Every so many frames are compared. */
const STRIDE = 5;

/** The bytes of an animation and its PSNR against `samples`. Frames go by time, since ffmpeg merges equal ones. */
async function measure(file, samples) {
  const decoded = [];
  let end = 0;
  for await (const frame of webpFrames(file)) {
    end += frame.milliseconds;
    while (samples[decoded.length]?.milliseconds < end) decoded.push(frame);
  }
  return { bytes: sizeOf(file), psnr: psnr(samples.slice(0, decoded.length), decoded) };
}

/** Some lossless frames of a job, each with the time at which it is on screen in our `file`. */
async function losslessSamples(job, file) {
  const { out, args } = ourCommand({ ...job, format: "png" });
  await timeNode(args);
  const names = readdirSync(out).sort();
  const length = webpPatches(file).reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  return names.flatMap((name, i) =>
    i % STRIDE ? [] : [{ ...readPng(join(out, name)), milliseconds: ((i + 0.5) * length) / names.length }],
  );
}

async function runPlain(job, quality) {
  const { out, args } = await plainCommand({
    ...job,
    ffmpegOptions: ["-c:v", "libwebp_anim", "-quality", `${quality}`],
  });
  return { out, ...(await timeNode(args)) };
}

/** ffmpeg's bytes at a PSNR, between those of two qualities. If it never gets there, those of the last one tried. */
async function plainBytesAt(target, job, samples, usual) {
  let near = usual;
  for (const quality of target > usual.psnr ? HIGHER : LOWER) {
    const far = await measure((await runPlain(job, quality)).out, samples);
    const along = (target - near.psnr) / (far.psnr - near.psnr);
    if (along >= 0 && along <= 1) return { bytes: near.bytes * (far.bytes / near.bytes) ** along, isReached: true };
    near = far;
  }
  return { bytes: near.bytes, isReached: false };
}

/** Prints a row for each scene. Of `runs` pairs of renders, the median ratio counts. */
export async function webp({ frames = 150, scenes = ["snow", "bounce"], runs = 1 } = {}) {
  const columns = ["Scene", "Faster", "Seconds", "CPU seconds", "Bytes", "PSNR, dB", "Bytes at our PSNR"];
  const print = printTable(`WebP, 800x600, ${frames} frames`, columns);
  const rows = [];
  for (const scene of scenes) {
    const job = { scene, format: "webp", size: "800x600", frames };
    const pairs = [];
    for (let run = 0; run < runs; run++) {
      const [plain, { out, args }] = [await runPlain(job, USUAL_QUALITY), ourCommand(job)];
      const ours = { out, ...(await timeNode(args)) };
      pairs.push({ ours, plain, speed: plain.seconds / ours.seconds });
    }
    const speed = median(pairs.map((pair) => pair.speed));
    const { ours, plain } = pairs.find((pair) => pair.speed === speed);
    const samples = await losslessSamples(job, ours.out);
    for (const side of [ours, plain]) Object.assign(side, await measure(side.out, samples));
    const matched = await plainBytesAt(ours.psnr, job, samples, plain);
    const row = { speed, size: ours.bytes / plain.bytes, matchedSize: ours.bytes / matched.bytes };
    const both = (field, digits) => [ours, plain].map((side) => side[field].toFixed(digits)).join(" / ");
    const note = matched.isReached ? "" : " (ffmpeg's nearest quality)";
    print([
      scene,
      times(speed),
      both("seconds", 2),
      both("cpu", 1),
      times(row.size),
      both("psnr", 1),
      times(row.matchedSize) + note,
    ]);
    rows.push(row);
  }
  const mean = (field) => `**${times(geometricMean(rows.map((row) => row[field])))}**`;
  print(["**Geometric mean**", mean("speed"), "", "", mean("size"), "", mean("matchedSize")]);
}
