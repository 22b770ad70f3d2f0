import { VERSION } from "../base/package.js";
import { addBatch } from "./batch.js";
import { Command, CommanderError } from "./commander.js";
import { addDoctor } from "./doctor.js";
import { reportFailure } from "./failure.js";
import { examples } from "./flags.js";
import { addGolden } from "./golden.js";
import { addInfo } from "./info.js";
import { addList } from "./list.js";
import { addMerge } from "./merge.js";
import { addNew } from "./new.js";
import { addPreview } from "./preview.js";
import { addRender } from "./render.js";
import { addReproduce } from "./reproduce.js";
import { addSheet } from "./sheet.js";
import { addStill } from "./still.js";
import { addTrace } from "./trace.js";
import { addVerify } from "./verify.js";
import { addWorker } from "./worker.js";

const program = new Command("motionsim")
  .description("Render seeded 2D simulations to MP4, GIF, PNG and more.")
  .version(VERSION)
  .exitOverride()
  .addHelpText(
    "after",
    examples("render fireworks --frames 300", "render snow -o snow.gif --size 640x480", "new ripples", "help render"),
  );

for (const add of [
  addRender,
  addStill,
  addSheet,
  addList,
  addInfo,
  addNew,
  addPreview,
  addBatch,
  addGolden,
  addVerify,
  addTrace,
  addReproduce,
  addMerge,
  addWorker,
  addDoctor,
]) {
  add(program);
}

process.stdout.on("error", (error) => {
  process.exitCode ||= reportFailure(error);
});

program.parseAsync().catch((error) => {
  // Commander has printed its own message, or the help.
  process.exitCode = error instanceof CommanderError ? error.exitCode && 2 : reportFailure(error);
});
