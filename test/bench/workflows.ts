// The commands around `render`: golden frames, batches, the library and shards.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../src/base/package.js";
import { builtinScenes } from "../../src/scene/load.js";
import { launcher, ourCommand, plainCommand, sceneArgument, scratch } from "./contest.js";
import { printTable, timeNode, times } from "./measure.js";

export const COLUMNS = ["Measure", "Seconds", "Against", "Seconds", "Ratio"];
export const row = (print, name, seconds, other, otherSeconds) =>
  print([name, seconds.toFixed(3), other, otherSeconds.toFixed(3), times(seconds / otherSeconds)]);

function project(contents) {
  const cwd = join(scratch, "project");
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd);
  writeFileSync(join(cwd, "motionsim.yaml"), JSON.stringify(contents));
  return { cwd };
}

export async function golden() {
  const at = [0, 31, 97, 163, 299];
  const options = project({ goldens: builtinScenes().map((scene) => ({ scene, at })) });
  await timeNode([launcher, "golden", "update"], options);
  const check = await timeNode([launcher, "golden", "check"], options);
  let stills = 0;
  for (const scene of builtinScenes()) {
    for (const frame of at) stills += (await timeNode([launcher, "still", scene, "--frame", frame], options)).seconds;
  }
  row(
    printTable("Golden frames, at stage size", COLUMNS),
    `\`golden check\`, ${builtinScenes().length} scenes × 5 frames`,
    check.seconds,
    "a `still` call for each",
    stills,
  );
}

export async function batch({ frames }, size) {
  const jobs = builtinScenes().map((scene) => ({ scene, format: "gif", size, frames }));
  let plain = 0;
  for (const job of jobs) plain += (await timeNode((await plainCommand(job)).args)).seconds;
  const options = project({ outputs: jobs.map((job) => ({ ...job, out: `${job.scene}.gif` })) });
  const print = printTable(`Batch: ${jobs.length} GIFs of ${frames} frames at ${size}`, COLUMNS);
  for (const name of ["`batch`", "`batch` with nothing to do"]) {
    const { seconds } = await timeNode([launcher, "batch"], options);
    print([
      name,
      seconds.toFixed(2),
      "the plain script for each",
      plain.toFixed(2),
      `${times(plain / seconds)} faster`,
    ]);
  }
}

/** The seconds that one render takes through the CLI, `batch` and the library. */
export async function throughInterfaces(job) {
  const { scene, format, ...shape } = job;
  const options = project({ outputs: [{ scene: sceneArgument(scene), ...shape, out: `batch.${format}` }] });
  const call = `render(${JSON.stringify(sceneArgument(scene))}, ${JSON.stringify({ ...shape, out: `library.${format}` })})`;
  writeFileSync(
    join(options.cwd, "call.mjs"),
    `import { render } from "${pathToFileURL(packagePath("dist/index.js"))}"; await ${call};`,
  );
  writeFileSync(join(options.cwd, "input.json"), JSON.stringify(shape.input ?? []));
  const flags = Object.entries(shape).flatMap(([name, value]) => {
    if (name === "set") return Object.entries(value).flatMap((setting) => ["--set", setting.join("=")]);
    return [`--${name}`, name === "input" ? "input.json" : value];
  });
  const seconds = [];
  for (const args of [ourCommand({ scene, format }, ...flags).args, [launcher, "batch"], ["call.mjs"]])
    seconds.push((await timeNode(args, options)).seconds);
  return seconds;
}

export async function sizeBudgets({ frames }) {
  const print = printTable("`--max-size` at a third of the ordinary size", COLUMNS);
  for (const format of ["gif", "mp4"]) {
    const job = { scene: "snow", format, size: "800x600", frames };
    const ordinary = await timeNode(ourCommand(job, "--json").args);
    const fitted = await timeNode(
      ourCommand(job, "--max-size", Math.round(JSON.parse(ordinary.stdout).bytes / 3)).args,
    );
    row(print, `snow, ${format}`, fitted.seconds, "an ordinary render", ordinary.seconds);
  }
}

export async function shards(frames, scenes) {
  const print = printTable(`8 shards and their merge: ${frames} frames of 1080p MP4, CPU seconds`, [
    "Scene",
    "One render",
    "Shards",
    "Ratio",
  ]);
  for (const scene of scenes) {
    const { args, out } = ourCommand({ scene, format: "mp4", size: "1080p", frames: frames });
    const parts = join(scratch, `parts-${scene}`);
    const whole = (await timeNode(args)).cpu;
    let sum = 0;
    for (let shard = 1; shard <= 8; shard++)
      sum += (await timeNode([...args, "--shard", `${shard}/8`, "--parts", parts])).cpu;
    sum += (await timeNode([launcher, "merge", parts, "-o", out])).cpu;
    print([scene, whole.toFixed(1), sum.toFixed(1), times(sum / whole)]);
  }
}
