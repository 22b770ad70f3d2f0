// Pages against a browser capture, and scenes that keep their canvas.
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/base/package.js";
import { launcher, ourCommand, printContests, scratch } from "./contest.js";
import { geometricMean, medianSeconds, printTable, timeNode, times } from "./measure.js";

const NAMES = readdirSync(packagePath("test/bench/pages")).map((file) => file.replace(".html", ""));

/** A copy of a page, beside the p5 that it asks for. */
export function pagePath(name) {
  const [folder, source] = [join(scratch, "pages", name), packagePath(`test/bench/pages/${name}.html`)];
  if (mkdirSync(join(folder, "node_modules"), { recursive: true })) {
    cpSync(source, join(folder, "index.html"));
    const p5 = readFileSync(source, "utf8").includes("p5@1") ? "p5-v1" : "p5";
    symlinkSync(packagePath(`node_modules/${p5}`), join(folder, "node_modules/p5"));
  }
  return join(folder, "index.html");
}

export async function pages({ frames }) {
  const print = printTable(`Pages, ${frames} frames to MP4, against a browser capture`, [
    "Page",
    "Faster",
    "Seconds",
    "CPU seconds",
  ]);
  const speeds = [];
  for (const window of [
    [1280, 720],
    [1920, 1080],
  ]) {
    for (const name of NAMES) {
      const task = { path: pagePath(name), window, frames, out: join(scratch, "captured.mp4") };
      const browser = await timeNode([packagePath(".bench/browser-capture.js"), JSON.stringify(task)]);
      const ours = await timeNode(
        ourCommand({ scene: task.path, format: "mp4", frames }, "--window", window.join("x")).args,
      );
      speeds.push(browser.seconds / ours.seconds);
      const pair = (field) => `${ours[field].toFixed(2)} / ${browser[field].toFixed(2)}`;
      print([`${name}, ${window[1]}p`, times(speeds.at(-1)), pair("seconds"), pair("cpu")]);
    }
  }
  print(["**Geometric mean**", `**${times(geometricMean(speeds))}**`, "", ""]);

  const stills = await medianSeconds(
    NAMES.map((name) => [launcher, "still", pagePath(name), "-o", join(scratch, "still.png")]),
    undefined,
    5,
  );
  printTable("A page's still: seconds, medians of 5 runs", NAMES)(stills.map((seconds) => seconds.toFixed(2)));
}

export async function kept({ frames, runs }) {
  const jobs = [
    { format: "mp4", size: "1080p" },
    { format: "gif", size: "800x600", fps: 30 },
  ];
  await printContests(
    `A drawing that builds up, ${frames} frames`,
    jobs.map((job) => ({ ...job, scene: "flow-field", label: `flow-field, ${job.format}`, frames, runs })),
  );
  const print = printTable(`A kept canvas at 720p, MP4: ${frames} frames, then ten times as many`, [
    "Scene",
    "Seconds",
    "Ratio",
    "Peak MB",
  ]);
  for (const [label, scene] of [
    ["flow-field", "flow-field"],
    ["threads", pagePath("threads")],
    ["sparks", pagePath("sparks")],
  ]) {
    const both = [];
    for (const count of [frames, 10 * frames])
      both.push(await timeNode(ourCommand({ scene, format: "mp4", size: "720p", frames: count }).args));
    const range = (field, digits) => both.map((run) => run[field].toFixed(digits)).join(" to ");
    print([label, range("seconds", 1), times(both[1].seconds / both[0].seconds), range("megabytes", 0)]);
  }
}
