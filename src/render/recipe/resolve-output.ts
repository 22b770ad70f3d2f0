import { extname, join, resolve } from "node:path";
import { UsageError } from "../../base/errors.js";
import type { Encoding } from "../../encode/encoding.js";
import { FORMAT_NAMES, type FormatName } from "../../encode/encoding.js";
import { FORMATS, formatOfPath } from "../../encode/formats.js";
import { checkCompanions } from "../../encode/sprites/companions.js";
import { evenSide } from "../../encode/video/even-size.js";
import { ffmpegAdvice, findFfmpeg } from "../../encode/video/ffmpeg-install.js";
import { hexColor, parseColor } from "../../raster/color.js";
import { straightPixel } from "../../raster/pixels.js";
import { sceneStem } from "../../scene/name.js";
import type { SceneSource } from "../../scene/source.js";
import { fpsValue, frameTime } from "../../sim/timeline.js";
import type { LoadedScene } from "../load-scene.js";
import type { Options } from "./options.js";
import { RECIPE_VERSION, type Recipe } from "./recipe.js";
import { type Notify, resolveSpec } from "./resolve-spec.js";

/** The `out` that means standard output. */
export const STDOUT = "-";

/** One output to make. */
export interface Output {
  source: SceneSource;
  recipe: Recipe;
  /** An absolute path, or `STDOUT`. */
  out: string;
}

function chooseFormat({ out, format, transparent }: Options, notify: Notify): FormatName {
  const named = out === undefined ? undefined : formatOfPath(out);
  if (format && named && FORMATS[format].extension !== FORMATS[named].extension) {
    // Both are PNG files under that name: one frame, or an animated one.
    if (named === "still" && format === "png") return named;
    if (named === "still" && FORMATS[format].extension === ".apng") return format;
    throw new UsageError(`The format is ${format}, but ${out} is the name of a ${FORMATS[named].title}.`);
  }
  if (format === "still" && !named && extname(out ?? ""))
    throw new UsageError(`A still is a PNG, so ${out} must end in .png`);
  if (format ?? named) return (format ?? named) as FormatName;
  if (out === STDOUT) throw new UsageError("Writing to stdout needs --format, such as --format gif.");
  if (out !== undefined) {
    const endings = [...new Set(FORMAT_NAMES.map((name) => FORMATS[name].extension))].join(" ");
    throw new UsageError(`Cannot tell the format of ${out}. End it in one of ${endings} or give --format.`);
  }
  if (transparent) return "gif";
  if (findFfmpeg()) return "mp4";
  notify(`Writing a GIF. MP4 needs ffmpeg, but ${ffmpegAdvice()}`);
  return "gif";
}

function resolveEncoding(format: FormatName, options: Options): Encoding {
  const { quality = "standard", mute = false, plays = 0, colors = 256, dither = false, lossy = null } = options;
  const matte = options.matte === undefined ? null : parseColor(options.matte);
  if (matte === undefined) throw new UsageError(`The matte "${options.matte}" is not a CSS colour.`);
  if (mute && FORMATS[format].sound === "only") throw new UsageError("A muted sound file would be empty.");
  return {
    format,
    quality,
    squeeze: 0,
    mute,
    plays,
    colors,
    dither,
    lossy,
    matte: matte === null ? null : hexColor(straightPixel(matte)),
  };
}

/** Builds the recipe and the place of an output, refusing what cannot work. Paths are relative to `folder`. */
export function resolveOutput(scene: LoadedScene, options: Options, folder = ".", notify: Notify = () => {}): Output {
  const formatName = chooseFormat(options, notify);
  const format = FORMATS[formatName];
  let spec = resolveSpec(scene, options, folder, notify);

  if (format.maxFps && fpsValue(spec.fps) > format.maxFps) {
    const { start, frames, fps } = spec;
    notify(
      `Players show a ${format.title} at ${format.maxFps} fps at most, so it is rendered at that rate, to the same length.`,
    );
    const timing = { frames: undefined, duration: frameTime(frames, fps), start: { seconds: frameTime(start, fps) } };
    spec = resolveSpec(scene, { ...options, ...timing, fps: [format.maxFps, 1] }, folder);
  }
  if (spec.transparent && !format.alpha) {
    const able = FORMAT_NAMES.filter((name) => FORMATS[name].alpha && FORMATS[name].sound !== "only");
    throw new UsageError(`${format.title} cannot be transparent. These formats can: ${able.join(", ")}.`);
  }
  const { width, height } = spec;
  if (format.even && (width | height) & 1) {
    notify(
      `${format.title} needs an even size: ${width}x${height} is padded to ${evenSide(width)}x${evenSide(height)}.`,
    );
  }
  const recipe: Recipe = { version: RECIPE_VERSION, ...spec, encoding: resolveEncoding(formatName, options) };
  format.check?.(recipe);

  const { out = join("out", sceneStem(scene.source.name) + format.extension) } = options;
  if (out === STDOUT && format.extension === "/")
    throw new UsageError(`A ${format.title} cannot be written to stdout.`);
  const path = out === STDOUT ? null : resolve(folder, out);
  checkCompanions(formatName, path);
  return { source: scene.source, recipe, out: path ?? STDOUT };
}
