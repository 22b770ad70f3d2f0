import { commandLine } from "../../base/command-line.js";
import { kebabCase } from "../../render/recipe/options.js";
import { type Choice, type Commands, PAGE_OPTIONS } from "./protocol.js";

function flagsOf({ options, script }: Choice): string[] {
  const flags = PAGE_OPTIONS.flatMap((name) => {
    const value = options[name];
    if (value === undefined || value === false) return [];
    if (name === "set") return Object.entries(value).flatMap((setting) => ["--set", setting.join("=")]);
    return value === true ? [`--${kebabCase(name)}`] : [`--${kebabCase(name)}`, String(value)];
  });
  return script === undefined ? flags : [...flags, "--input", script];
}

/** The commands that render what the page shows. */
export function commandsFor(scene: string, choice: Choice): Commands {
  const timeless = { ...choice, options: { ...choice.options, frames: undefined, duration: undefined } };
  return {
    video: commandLine("render", scene, ...flagsOf(choice)),
    gif: commandLine("render", scene, ...flagsOf(choice), "--format", "gif"),
    still: commandLine("still", scene, ...flagsOf(timeless), "--frame"),
  };
}
