// What directing a clip costs, and each newer kind of work through every interface.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { launcher, ourCommand, scratch } from "./contest.js";
import { printTable, timeNode, times } from "./measure.js";
import { pagePath } from "./pages.js";
import { COLUMNS, row, throughInterfaces } from "./workflows.js";

const secondsOf = async (job, ...flags) => (await timeNode(ourCommand(job, ...flags).args)).seconds;

export async function directing({ frames }) {
  const print = printTable(`Directing, ${frames} frames of MP4`, COLUMNS);
  for (const scene of ["bounce", "fireworks"]) {
    const job = { scene, format: "mp4", frames };
    let alone = 0;
    for (const seed of [1, 2, 3, 4]) alone += await secondsOf(job, "--seed", seed);
    row(print, `${scene}, \`--seeds 4\``, await secondsOf(job, "--seeds", 4, "--scale", 1), "four renders", alone);

    const trace = async (start) =>
      (await timeNode([launcher, "trace", scene, "--start", start, "--frames", 1])).seconds;
    const steps = (await trace(49 * frames)) - (await trace(0));
    const usual = await secondsOf(job, "--mute");
    row(
      print,
      `${scene}, \`--speed 50\``,
      await secondsOf(job, "--speed", 50, "--mute"),
      "speed 1, and the further steps",
      usual + steps,
    );
  }
}

export async function interfaces({ frames }) {
  const audio = join(scratch, "music.mp3");
  execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", "sine=d=120", audio]);
  const zoom = [
    { at: 0, view: [200, 150, 200, 150], over: 20 },
    { at: 0, caption: "Closer" },
  ];
  const cases = {
    "a kept canvas, GIF": { scene: "flow-field", format: "gif", size: "360p" },
    "a page, GIF": { scene: pagePath("flock"), format: "gif", size: "360p" },
    "slow motion and a caption": { scene: "kite", format: "mp4", speed: 0.25, caption: "A kite" },
    "a zoom": { scene: "snow", format: "mp4", input: zoom },
    "a grid": { scene: "spring", format: "gif", seeds: 4 },
    "music, played twice": { scene: "orbit", format: "mp4", audio, plays: 2 },
    plots: { scene: "pendulum", format: "mp4", size: "360p" },
    CSV: { scene: "gas", format: "csv", fields: "energy" },
  };
  const columns = ["CLI", "`batch`", "Library"];
  const print = printTable(`Seconds for ${frames / 3} frames, then for ten times as many`, [
    "Case",
    ...columns,
    "Growth",
  ]);
  const compare = async (name, small, large) => {
    const [few, many] = [await throughInterfaces(small), await throughInterfaces(large)];
    print([name, ...few.map((seconds, i) => `${seconds.toFixed(2)}, ${many[i].toFixed(2)}`), times(many[0] / few[0])]);
  };
  for (const [name, job] of Object.entries(cases)) {
    await compare(name, { ...job, frames: frames / 3 }, { ...job, frames: (10 * frames) / 3 });
  }
  for (const format of ["svg", "pdf"]) {
    const job = { scene: "gas", format, frames: 1, start: 30 };
    await compare(
      `${format.toUpperCase()}, 500 discs then 5,000`,
      { ...job, set: { count: 500 } },
      { ...job, set: { count: 5000 } },
    );
  }
}
