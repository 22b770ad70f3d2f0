import { extname, join, resolve } from "node:path";
import { UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { Notify } from "../../base/run-context.js";
import type { Encoding } from "../../encode/encoding.js";
import { FORMAT_NAMES, type FormatName } from "../../encode/encoding.js";
import { FORMATS, formatOf, storedSize, suitsName } from "../../encode/formats.js";
import { checkFfmpeg, MissingEncoderError } from "../../encode/video/ffmpeg-install.js";
import { outputName } from "../../scene/name.js";
import type { SceneSource } from "../../scene/source.js";
import { fpsValue, frameTime } from "../../sim/timeline.js";
import { isPage, type LoadedScene } from "../load-scene.js";
import { STDOUT, type Target } from "../output/target.js";
import { identifyMusic } from "../sound/music.js";
import { parseFields } from "./fields.js";
import type { Options } from "./options.js";
import { lengthOf, RECIPE_VERSION, type Recipe } from "./recipe.js";
import { resolveSpec } from "./resolve-spec.js";

const PAGE_GIF_FPS = [30, 1] as const;

/** One output to make. */
export interface Output extends Target {
  source: SceneSource;
  recipe: Recipe;
  /** The path of the file that the recipe names as its music. */
  music?: string;
  /** Whether the scene keeps its canvas. */
  persist: boolean;
}

/** The files that a scene and its options are read from. Paths are relative to `folder`. */
export const filesRead = (
  { files, assets }: Pick<SceneSource, "files" | "assets">,
  { input, audio }: Options = {},
  folder = ".",
): string[] => [
  ...files,
  ...assets.map(({ path }) => path),
  ...[input, audio].flatMap((path) => (typeof path === "string" ? [resolve(folder, path)] : [])),
];

async function chooseFormat(options: Options, notify: Notify): Promise<FormatName> {
  const { out, transparent } = options;
  const [format, named] = [formatOf(options), formatOf({ out })];
  if (format && out && named && !suitsName(format, out)) {
    throw new UsageError(`The format is ${format}, but ${out} is the name of a ${FORMATS[named].title}.`);
  }
  if (format === "still" && !named && extname(out ?? ""))
    throw new UsageError(`A still is a PNG, an SVG or a PDF, so ${out} must end in .png, .svg or .pdf`);
  if (format) return format;
  if (out === STDOUT) throw new UsageError("Writing to stdout needs --format, such as --format gif.");
  if (out !== undefined) {
    const endings = [...new Set(FORMAT_NAMES.map((name) => FORMATS[name].extension))].join(" ");
    throw new UsageError(`Cannot tell the format of ${out}. End it in one of ${endings} or give --format.`);
  }
  if (transparent) return "gif";
  try {
    await checkFfmpeg(FORMATS.mp4);
    return "mp4";
  } catch (error) {
    if (!(error instanceof MissingEncoderError)) throw error;
    notify(`Writing a GIF. ${error.message}`);
    return "gif";
  }
}

/** A CSS colour as `#rrggbb`. Only the canvas knows them all, and it is slow to load. */
async function resolveMatte(color: string): Promise<string> {
  const [{ hexColor, parseColor }, { straightPixel }] = [
    await import("../../raster/color.js"),
    await import("../../raster/pixels.js"),
  ];
  const pixel = parseColor(color);
  if (pixel === undefined) throw new UsageError(`The matte "${color}" is not a CSS colour.`);
  return hexColor(straightPixel(pixel));
}

async function resolveEncoding(format: FormatName, options: Options, music?: string): Promise<Encoding> {
  const { quality = "standard", mute = false, plays = 0, colors = 256, dither = false, lossy = null } = options;
  if (mute && !music && FORMATS[format].holds === "sound") throw new UsageError("A muted sound file would be empty.");
  return {
    format,
    quality,
    squeeze: 0,
    mute,
    plays,
    colors,
    dither,
    lossy,
    matte: options.matte === undefined ? null : await resolveMatte(options.matte),
    ...(music && { music: await identifyMusic(music) }),
    ...(options.fields && FORMATS[format].holds === "state" && { fields: parseFields(options.fields) }),
  };
}

/** Builds the recipe and the place of an output, refusing what cannot work. Paths are relative to `folder`. */
export async function resolveOutput(
  scene: LoadedScene,
  options: Options,
  folder = ".",
  notify: Notify = () => {},
): Promise<Output> {
  const formatName = await chooseFormat(options, notify);
  const format = FORMATS[formatName];
  // A page has 60 frames a second, which is more than a GIF can show.
  const usualFps = isPage(scene) && formatName === "gif" && !options.fps && { fps: PAGE_GIF_FPS };
  const rowsOnly = format.holds === "state" && { loop: undefined, hold: undefined };
  let spec = await resolveSpec(scene, { ...options, ...usualFps, ...rowsOnly }, folder, notify);

  if (format.maxFps && fpsValue(spec.fps) > format.maxFps) {
    const { start, frames, fps } = spec;
    notify(
      `Players show a ${format.title} at ${format.maxFps} fps at most, so it is rendered at that rate, to the same length.`,
    );
    const timing = { frames: undefined, duration: frameTime(frames, fps), start: { seconds: frameTime(start, fps) } };
    spec = await resolveSpec(scene, { ...options, ...timing, fps: [format.maxFps, 1] }, folder);
  }
  if (spec.transparent && !format.alpha) {
    const able = FORMAT_NAMES.filter((name) => FORMATS[name].alpha && !FORMATS[name].holds);
    throw new UsageError(`${format.title} cannot be transparent. These formats can: ${able.join(", ")}.`);
  }
  const { width, height } = storedSize(formatName, spec);
  if (width !== spec.width || height !== spec.height) {
    notify(`${format.title} needs an even size: ${spec.width}x${spec.height} is padded to ${width}x${height}.`);
  }
  const music = format.sound && options.audio ? resolve(folder, options.audio) : undefined;
  const recipe: Recipe = {
    version: RECIPE_VERSION,
    ...spec,
    encoding: await resolveEncoding(formatName, options, music),
  };
  format.check?.(format.delays ? recipe : { ...recipe, frames: lengthOf(recipe) });
  if (lengthOf(recipe) > LIMITS.frames) {
    throw new UsageError(
      `With its repeats it would have ${lengthOf(recipe)} frames, over the limit of ${LIMITS.frames}.`,
    );
  }

  const [{ source }, { persist }] = [scene, await scene.settings(spec)];
  const out = placeOutput(recipe, outputName(source), options.out, folder);
  return { source, recipe, out, music, persist, format: formatName, reads: filesRead(source, options, folder) };
}

/** The absolute path of an output, or `STDOUT`. Without `out` it goes to out/, under `stem`. */
export function placeOutput({ encoding }: Recipe, stem: string, out?: string, folder = "."): string {
  if (out === STDOUT) return out;
  return resolve(folder, out ?? join("out", stem + FORMATS[encoding.format].extension));
}
