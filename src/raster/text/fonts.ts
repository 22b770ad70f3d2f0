import { FontSet } from "./font-set.js";

/** A scene's fonts. A map gives the family that each font asset is registered as, by its name in the scene. */
export type FontFamilies = FontSet | ReadonlyMap<string, string>;

export function toFontSet(fonts: FontFamilies): FontSet {
  if (fonts instanceof FontSet) return fonts;
  const set = new FontSet();
  for (const [name, family] of fonts) set.addRegistered(name, family);
  return set;
}
