import { UsageError } from "../base/errors.js";
import {
  ANIMATED_IMAGE_OPTIONS,
  CLOCK_OPTIONS,
  FILE_OPTIONS,
  GRID_OPTIONS,
  ORDER_OPTIONS,
  PICTURE_OPTIONS,
  RANGE_OPTIONS,
  SIMULATION_OPTIONS,
  WORK_OPTIONS,
} from "../render/recipe/option-groups.js";
import type { Options } from "../render/recipe/options.js";
import type { Command } from "./commander.js";
import { addFlags, addReportFlags, examples, type Flags, optionsOf, SCENE_HELP } from "./flags.js";
import { addQueueFlags, openQueue, partsOf } from "./queue-flags.js";
import { Reporter, shortPath } from "./reporter.js";

const contextOf = ({ resume }: Flags, { context }: Reporter) => ({ ...context, resume: !!resume });

async function renderWhole(scene: string, options: Options, flags: Flags, reporter: Reporter): Promise<void> {
  const queue = await openQueue(flags, reporter.notify);
  try {
    const { renderScene } = await import("../render/render-scene.js");
    reporter.wrote(await renderScene(scene, options, contextOf(flags, reporter), queue?.drawParts));
  } finally {
    await queue?.close();
  }
}

async function renderShare(scene: string, options: Options, flags: Flags, reporter: Reporter): Promise<void> {
  const rival = ["queue", "wait"].find((name) => flags[name] !== undefined);
  if (rival) throw new UsageError(`Give --shard or --${rival}, not both.`);
  const { parseShard, renderShard } = await import("../features/farm/shard.js");
  const place = { shard: parseShard(String(flags.shard)), parts: partsOf(flags, "--shard") };
  const result = await renderShard(scene, options, place, contextOf(flags, reporter));
  const { shard, parts, chunks, totalChunks, frames } = result;
  const name = `shard ${shard.number}/${shard.count}`;
  const text = chunks.length
    ? `Wrote ${name} to ${shortPath(parts)}/ (${chunks.length} of ${totalChunks} chunks, ${frames} frames)`
    : `Nothing to draw in ${name}: the other shards have all ${totalChunks} chunks`;
  reporter.result({ ...result, seconds: performance.now() / 1000 }, text);
}

export function addRender(program: Command): void {
  const command = program.command("render").description("render an animation").argument("<scene>", SCENE_HELP);
  addFlags(command, "Output", FILE_OPTIONS);
  addFlags(command, "Time", [...RANGE_OPTIONS, ...CLOCK_OPTIONS, ...ORDER_OPTIONS]);
  addFlags(command, "Simulation", SIMULATION_OPTIONS);
  addFlags(command, "Picture", [...PICTURE_OPTIONS, ...GRID_OPTIONS]);
  addFlags(command, "Animated images", ANIMATED_IMAGE_OPTIONS);
  addFlags(command, "Work", WORK_OPTIONS);
  command.optionsGroup("Work:").option("--resume", "go on from the finished chunks of an interrupted run");
  command
    .optionsGroup("Many machines:")
    .option("--shard <n/of>", 'draw only this share, such as 2/8, into --parts for "merge"');
  addReportFlags(addQueueFlags(command))
    .addHelpText(
      "after",
      examples(
        "render fireworks --frames 300",
        "render snow -o docs/snow.gif --duration 4s --loop --max-size 2MB",
        "render ./rain.ts -o frames/ --size 1080p --fps 60 --set drops=500",
        "render snow --size 4k --duration 3600s --shard 2/8 --parts parts",
      ),
    )
    .action(async (scene: string, flags: Flags) => {
      const reporter = new Reporter(flags);
      const render = flags.shard === undefined ? renderWhole : renderShare;
      await render(scene, optionsOf(flags), flags, reporter).finally(() => reporter.clear());
    });
}
