import type { SKRSContext2D } from "@napi-rs/canvas";
import svgpath from "svgpath";
import { skia } from "../canvas.js";
import type { Method } from "../context/stage.js";
import { charactersOf, withoutControls } from "./coverage.js";
import type { FontSet } from "./font-set.js";
import { copyTextSettings } from "./text-state.js";

/** The library leaves out text that is off its canvas, so it is shrunk to the middle of a small one, and back. */
const [MIDDLE, SHRINK] = [16, 1e-5];

/**
 * The outlines that `ctx.fillText(...args)` would fill, as SVG path data in the context's current units: absolute
 * M, L, Q, C and Z, for the nonzero rule. Undefined if some glyph is a picture, as a colour emoji is.
 */
export function outlineText(
  ctx: SKRSContext2D,
  fonts: FontSet,
  [value, x, y, ...maxWidth]: unknown[],
): string | undefined {
  const text = withoutControls(`${value}`);
  const { native } = fonts.resolve(ctx.font, text, ctx.lang);
  const trace = (part: string, ...limit: unknown[]) => {
    const canvas = skia.createCanvas(2 * MIDDLE, 2 * MIDDLE, skia.SvgExportFlag.ConvertTextToPaths);
    const tracer = canvas.getContext("2d");
    copyTextSettings(ctx, tracer, native);
    tracer.setTransform(SHRINK, 0, 0, SHRINK, MIDDLE, MIDDLE);
    (tracer.fillText as Method)(part, 0, 0, ...limit);
    const { actualBoundingBoxAscent, actualBoundingBoxDescent } = tracer.measureText(part);
    const runs = [...String(canvas.getContent()).matchAll(/<path [^>]*?transform="([^"]*)"[^>]*? d="([^"]*)"/g)];
    return { runs, hasInk: actualBoundingBoxAscent + actualBoundingBoxDescent > 0 };
  };

  if (!Number.isFinite(Number(x) + Number(y))) return "";
  const { runs } = trace(text, ...maxWidth);
  // Pictures have no outline, but nor do spaces.
  const isPicture = (character: string) => {
    const { runs, hasInk } = trace(character);
    return hasInk && runs.every(([, , data]) => !data);
  };
  const mayHavePicture = runs.some(([, , data]) => !data);
  if (mayHavePicture && [...new Set(charactersOf(text))].some(isPicture)) return undefined;
  return runs
    .map(([, transform, data]) =>
      svgpath(data)
        .transform(transform)
        .translate(-MIDDLE, -MIDDLE)
        .scale(1 / SHRINK)
        .translate(Number(x), Number(y))
        .round(4),
    )
    .join("");
}
