import { type Command, Option } from "commander";
import { UsageError } from "../base/errors.js";
import { type GroupOrOption, optionsIn } from "../render/recipe/option-groups.js";
import { kebabCase, OPTIONS, type Options, parseOptions } from "../render/recipe/options.js";
import { Reporter } from "./reporter.js";

/** What commander has read, under camelCase names. */
export type Flags = Record<string, unknown> & { json?: boolean; quiet?: boolean };

/** One run of a command. `options` are the shared ones among its `flags`, checked. */
export interface Invocation<Argument, Own> {
  argument: Argument;
  flags: Flags & Own;
  options: Options;
  reporter: Reporter;
}

/** A command of the program. `run` imports its work when it is called, which keeps start-up short. */
export interface CommandSpec<Argument = string, Own = unknown> {
  name: string;
  description: string;
  argument?: readonly [name: string, help: string];
  /** Under each heading of its help: shared options, by name or group, and its own, as their flag and help. */
  flags?: Record<string, (GroupOrOption | readonly [flag: string, help: string] | Option)[]>;
  examples?: string[];
  run(invocation: Invocation<Argument, Own>): Promise<void>;
}

export const SCENE = ["<scene>", "a built-in name, a scene file, a p5.js sketch or an HTML page"] as const;

function collectSetting(setting: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^\s*([^=]+?)\s*=(.*)$/s.exec(setting) ?? [];
  if (!name) throw new UsageError(`--set must be name=value, not ${JSON.stringify(setting)}.`);
  return { ...earlier, [name]: value };
}

/** An option that may be given several times. */
export const repeatable = (option: Option): Option =>
  option.argParser((typed, earlier: string[] = []) => [...earlier, typed]);

const sharedOptions = (group: GroupOrOption): Option[] =>
  optionsIn(group).map((name) => {
    const { value, help } = OPTIONS[name];
    const option = new Option(`${name === "out" ? "-o, " : ""}--${kebabCase(name)} ${value}`.trim(), help);
    return name === "set" ? option.argParser(collectSetting) : name === "vary" ? repeatable(option) : option;
  });

export const examplesText = (lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  motionsim ${line}`).join("\n")}`;

export function addCommand<Argument, Own>(parent: Command, spec: CommandSpec<Argument, Own>): void {
  const command = parent.command(spec.name).description(spec.description);
  if (spec.argument) command.argument(...spec.argument);
  for (const [heading, entries] of Object.entries(spec.flags ?? {})) {
    const options = entries.flatMap((entry) =>
      typeof entry === "string" ? sharedOptions(entry) : entry instanceof Option ? entry : new Option(...entry),
    );
    for (const option of options) command.addOption(option.helpGroup(`${heading}:`));
  }
  command.option("--json", "print the result as JSON").option("--quiet", "print only errors");
  if (spec.examples) command.addHelpText("after", examplesText(spec.examples));
  command.action(async () => {
    const flags = command.opts<Flags & Own>();
    const options = parseOptions(Object.fromEntries(Object.entries(flags).filter(([name]) => name in OPTIONS)));
    const reporter = new Reporter(flags);
    await spec.run({ argument: command.processedArgs[0], flags, options, reporter }).finally(() => reporter.clear());
  });
}
