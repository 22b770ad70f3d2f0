import { UsageError } from "../base/errors.js";
import type { Options } from "../render/recipe/options.js";
import { type CommandSpec, type Flags, SCENE } from "./command.js";
import { openQueue, partsOf, QUEUE_FLAGS } from "./queue-flags.js";
import { type Reporter, shortPath } from "./reporter.js";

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

export const render: CommandSpec = {
  name: "render",
  description: "render an animation",
  argument: SCENE,
  flags: {
    Output: ["file"],
    Time: ["range", "clock", "order"],
    Simulation: ["simulation"],
    Picture: ["sizing", "picture", "grid"],
    GIF: ["gif"],
    Work: ["work", ["--resume", "go on from the finished chunks of an interrupted run"]],
    "Many machines": [
      ["--shard <n/of>", 'draw only this share, such as 2/8, into --parts for "merge"'],
      ...QUEUE_FLAGS,
    ],
  },
  examples: [
    "render fireworks --frames 300",
    "render ./sketch.js -o sketch.gif",
    "render snow -o docs/snow.gif --duration 4s --loop --max-size 2MB",
    "render ./rain.ts -o frames/ --size 1080p --fps 60 --set drops=500",
    "render snow --size 4k --duration 3600s --shard 2/8 --parts parts",
  ],
  async run({ argument: scene, flags, options, reporter }) {
    await (flags.shard === undefined ? renderWhole : renderShare)(scene, options, flags, reporter);
  },
};
