import { UsageError } from "../base/errors.js";
import { kebabCase, OPTIONS, type OptionName, type Options, parseOptions } from "../render/recipe/options.js";
import { type Command, Option } from "./commander.js";

/** What commander hands to an action. */
export type Flags = Record<string, unknown> & { json?: boolean; quiet?: boolean };

function collectSetting(setting: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^\s*([^=]+?)\s*=(.*)$/s.exec(setting) ?? [];
  if (!name) throw new UsageError(`--set must be name=value, not ${JSON.stringify(setting)}.`);
  return { ...earlier, [name]: value };
}

/** Adds shared options to a command, under a heading in its help. */
export function addFlags(command: Command, heading: string, names: readonly OptionName[]): Command {
  for (const name of names) {
    const { value, help } = OPTIONS[name];
    const option = new Option(`${name === "out" ? "-o, " : ""}--${kebabCase(name)} ${value}`.trim(), help).helpGroup(
      `${heading}:`,
    );
    if (name === "set") option.argParser(collectSetting);
    if (name === "vary") option.argParser((typed, earlier: string[] = []) => [...earlier, typed]);
    command.addOption(option);
  }
  return command;
}

export const addReportFlags = (command: Command): Command =>
  command.option("--json", "print the result as JSON").option("--quiet", "print only errors");

/** The shared options among a command's flags, checked. */
export const optionsOf = (flags: Flags): Options =>
  parseOptions(Object.fromEntries(Object.entries(flags).filter(([name]) => name in OPTIONS)));

export const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  motionsim ${line}`).join("\n")}`;

export const SCENE_HELP = "a built-in name, a scene file, a p5.js sketch or an HTML page";
