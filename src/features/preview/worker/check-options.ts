import { messageOf, UsageError } from "../../../base/errors.js";
import { isRecord } from "../../../base/locate.js";
import { isPage, type LoadedScene } from "../../../render/load-scene.js";
import { kebabCase, OPTIONS, parseValue } from "../../../render/recipe/options.js";
import { resolveParams } from "../../../sim/params.js";
import { type Fault, FIELD_LABELS, findName, PAGE_OPTIONS, type PageOptions, paramField } from "../protocol.js";

/**
 * The options under the scene's own names, without any parameter or preset that it lacks. The page keeps those,
 * since an edit that took one away may bring it back.
 */
export function optionsInEffect(options: PageOptions, { params, presets }: LoadedScene): PageOptions {
  const settings = Object.entries(isRecord(options.set) ? options.set : {}).flatMap(([typed, value]) => {
    const name = findName(typed, Object.keys(params));
    return name === undefined ? [] : [[name, value]];
  });
  const inEffect = { ...options };
  if (options.set) inEffect.set = Object.fromEntries(settings);
  if (options.preset) inEffect.preset = findName(String(options.preset), Object.keys(presets));
  if (!options.motionBlur) delete inEffect.shutter;
  return inEffect;
}

/** The first value that is wrong by itself, with its field, and in that field's name. */
export function fieldFault(options: PageOptions, scene: LoadedScene): Fault | undefined {
  const { params, source } = scene;
  let field = "";
  try {
    for (const name of PAGE_OPTIONS.filter((name) => options[name] !== undefined)) {
      field = name;
      const label = FIELD_LABELS[name] ?? `--${kebabCase(name)}`;
      parseValue(label, OPTIONS[name].schema, options[name]);
      if ((name === "window" || name === "canvas") && !isPage(scene)) {
        throw new UsageError(`${label} is for pages, and ${source.name} is a scene.`);
      }
    }
    for (const [name, value] of Object.entries(options.set ?? {})) {
      field = paramField(name);
      resolveParams({ [name]: params[name] }, { [name]: value });
    }
    return undefined;
  } catch (error) {
    return { message: messageOf(error), during: "options", field };
  }
}
