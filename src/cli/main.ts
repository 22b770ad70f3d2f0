import { Command, CommanderError } from "commander";
import { VERSION } from "../base/package.js";
import { claimProcess } from "../render/pool/collector.js";
import { batch } from "./batch.js";
import { addCommand, type CommandSpec, examplesText } from "./command.js";
import { doctor } from "./doctor.js";
import { reportFailure } from "./failure.js";
import { goldenCheck, goldenUpdate } from "./golden.js";
import { info } from "./info.js";
import { list } from "./list.js";
import { merge } from "./merge.js";
import { newScene } from "./new.js";
import { preview } from "./preview.js";
import { render } from "./render.js";
import { reproduce } from "./reproduce.js";
import { sheet } from "./sheet.js";
import { still } from "./still.js";
import { trace } from "./trace.js";
import { verify } from "./verify.js";
import { worker } from "./worker.js";

const EXAMPLES = ["render fireworks --frames 300", "render ./sketch.js -o sketch.gif", "new ripples", "help render"];

const program = new Command("motionsim")
  .description("Render seeded 2D simulations to MP4, GIF, PNG and more.")
  .version(VERSION)
  .exitOverride()
  // Commander quotes an argument that it does not know, and a mistyped flag may hold a queue's password.
  .configureOutput({ outputError: (text, write) => write(text.replace(/:\/\/.*@/g, "://***@")) })
  .addHelpText("after", examplesText(EXAMPLES));

function addCommands(parent: Command, ...specs: CommandSpec<never, never>[]): void {
  for (const spec of specs) addCommand(parent, spec);
}

addCommands(program, render, still, sheet, list, info, newScene, preview, batch);
const golden = program.command("golden").description("record and compare the project file's golden frames");
addCommands(golden.addHelpText("after", examplesText(["golden update", "golden check"])), goldenUpdate, goldenCheck);
addCommands(program, verify, trace, reproduce, merge, worker, doctor);

claimProcess();
process.stdout.on("error", (error) => {
  process.exitCode ||= reportFailure(error);
});

program.parseAsync().catch((error) => {
  // Commander has printed its own message, or the help.
  process.exitCode = error instanceof CommanderError ? error.exitCode && 2 : reportFailure(error);
});
