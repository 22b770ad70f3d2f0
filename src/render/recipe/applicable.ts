import { UsageError } from "../../base/errors.js";
import { FORMAT_NAMES } from "../../encode/encoding.js";
import { FORMATS } from "../../encode/formats.js";
import { isPage, type LoadedScene } from "../load-scene.js";
import { optionsIn } from "./option-groups.js";
import { kebabCase, type OptionName, type Options } from "./options.js";
import type { Recipe } from "./recipe.js";

/** Why an option would change nothing in an output, if so. */
function whyUnused(name: OptionName, options: Options, { encoding }: Recipe, scene: LoadedScene): string | undefined {
  const { title, holds, options: taken } = FORMATS[encoding.format];
  const takers = FORMAT_NAMES.filter((format) => FORMATS[format].options.includes(name));
  if (takers.length && !taken.includes(name)) return `does not apply to ${title}, only to ${takers.join(", ")}`;
  const isOfPicture = optionsIn("picture").some((other) => other === name);
  if (isOfPicture && (holds === "sound" || holds === "state"))
    return `does not apply to ${title}, which has no picture`;
  if (holds === "state" && (name === "loop" || name === "hold")) return `does not apply to ${title}`;
  if (name === "shutter" && !options.motionBlur) return "has no use without --motion-blur";
  if (name === "matte" && !options.transparent) return "has no use without --transparent";
  if ((name === "window" || name === "canvas") && !isPage(scene))
    return `is for pages, and ${scene.source.name} is a scene`;
  return undefined;
}

/** Refuses an option that cannot apply. A project file's are let through, since one entry may have several formats. */
export function refuseUnusedOptions(options: Options, recipe: Recipe, scene: LoadedScene): void {
  for (const [name, value] of Object.entries(options)) {
    const cause = value !== false && value !== undefined && whyUnused(name as OptionName, options, recipe, scene);
    if (cause) throw new UsageError(`--${kebabCase(name)} ${cause}.`);
  }
}
