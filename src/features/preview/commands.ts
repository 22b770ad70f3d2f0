import { commandLine } from "../../base/command-line.js";
import { isRecord } from "../../base/locate.js";
import { kebabCase } from "../../render/recipe/options.js";
import { frameTime } from "../../sim/timeline.js";
import type { OutputKind, PageOptions, Setup } from "./protocol.js";

/** The flags that give these options. */
export function flagsOf(options: object): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${kebabCase(name)}`;
    if (value === undefined || value === false) return [];
    if (isRecord(value)) return Object.entries(value).flatMap((setting) => [flag, setting.join("=")]);
    return value === true ? [flag] : [value].flat().flatMap((item) => [flag, String(item)]);
  });
}

/** The options that apply to one kind of output. MP4 cannot be transparent, so such a video is a WebM. */
export function optionsFor(
  kind: OutputKind,
  options: PageOptions,
  { scene, output }: Setup = {},
): PageOptions & { format?: "webm" | "gif" } {
  if (kind === "video") return { ...options, format: options.transparent ? "webm" : undefined };
  const silent = { ...options, audio: undefined };
  if (kind === "still") return { ...silent, frames: undefined, duration: undefined, hold: undefined };
  if (!scene?.isPage || !output || !options.frames || options.fps) return { ...silent, format: "gif" };
  // A page's GIF has fewer frames a second than are shown, so the same count of them would last longer.
  const duration = `${+frameTime(output.spec.frames, output.spec.fps).toFixed(3)}s`;
  return { ...silent, frames: undefined, duration, format: "gif" };
}

/** The commands that render what the page shows. */
export function commandsFor(scene: string, options: PageOptions, setup?: Setup): Record<OutputKind, string> {
  const flags = (kind: OutputKind) => flagsOf(optionsFor(kind, options, setup));
  return {
    video: commandLine("render", scene, ...flags("video")),
    gif: commandLine("render", scene, ...flags("gif")),
    still: commandLine("still", scene, ...flags("still"), "--frame"),
  };
}
