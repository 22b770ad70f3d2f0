import { packagePath, requirePackage } from "../../base/package.js";
import { texToSvg } from "./mathjax.js";
import { outlinesOf, type TexOutlines } from "./outlines.js";

/** A scene that puts a reading into its TeX makes a new formula for each frame, so only so many are kept. */
const MOST_KEPT = 500;

const kept = new Map<string, TexOutlines>();

/** The formulas of the built-in scenes, as scripts/formulas.js typeset them, so that those need no MathJax. */
const shippedFormulas = (): Record<string, TexOutlines> => requirePackage(packagePath("fonts/formulas.json"));

/** What `tex` of "motionsim/figures" stands on, for a scene in `folder`: that is where MathJax is looked for first. */
export const texTypesetter =
  (folder: string) =>
  (source: string): TexOutlines => {
    const key = `${folder}\0${source}`;
    const shipped = shippedFormulas();
    const outlines = Object.hasOwn(shipped, source)
      ? shipped[source]
      : (kept.get(key) ?? outlinesOf(texToSvg(source, folder), source));
    kept.delete(key);
    kept.set(key, outlines);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
    return outlines;
  };

/** Typesets TeX as path data. To draw a formula, use `tex` of "motionsim/figures". */
export const typesetTex = (source: string): TexOutlines => texTypesetter(process.cwd())(source);
