import { type Context2D, clamp, type InitContext, type Vec } from "motionsim";
import { fade, withStops } from "./color.js";
import { label } from "./label.js";
import { fonts, palette } from "./palette.js";
import { disc } from "./shapes.js";

/** The settings that the explanatory scenes share. */
export const figure = { size: [550, 400], rate: 30, background: palette.night } as const;

/** Stage units between a figure's text and its edges. */
export const MARGIN = 24;

const GRID = 25;
const LINE_HEIGHT = 17;
const CAPTION_BOTTOM = 75;

/** The parameter that every figure has. */
export const labelsParam = { default: true, help: "Show the title, formulas and readings" } as const;

/** The parameters for a point on a figure's stage. */
export const xParam = (x: number, what: string) => ({ default: x, min: 0, max: 550, help: `${what}: x` });
export const yParam = (y: number, what: string) => ({ default: y, min: 0, max: 400, help: `${what}: y` });

/** Dotted paper, which keeps clear of the caption, and fades towards the edges so that a letterbox shows no seam. */
export function drawGrid(ctx: Context2D, { width, height }: InitContext<unknown>): void {
  for (let y = GRID; y < height; y += GRID) {
    for (let x = GRID; x < width; x += GRID) {
      const inset = Math.min(x, 2 * (y - CAPTION_BOTTOM), width - x, height - y);
      disc(ctx, { x, y }, 1, fade(palette.line, clamp(inset / 100, 0, 1)));
    }
  }
}

/** Writes a figure's title at the top left, and under it the rule that it shows. */
export function drawCaption(ctx: Context2D, title: string, ...formulas: string[]): void {
  label(ctx, title, MARGIN, 32, { font: fonts.title(19), color: palette.paper });
  for (const [row, formula] of formulas.entries()) {
    // A parameter in the middle of a ramp has all the digits that a number can.
    const rounded = formula.replace(/\d+\.\d{7,}/g, (number) => String(+Number(number).toPrecision(3)));
    label(ctx, rounded, MARGIN, 56 + row * LINE_HEIGHT, { font: fonts.figures(11.5) });
  }
}

/** A number to read off a figure. One that rounds to zero has no sign. */
export const reading = (value: number, digits = 1): string =>
  (Number(value.toFixed(digits)) + 0).toFixed(digits).replace("-", "−");

/** Writes live values at the top right, each in the colour of what it measures. */
export function drawReadings(ctx: Context2D, ...rows: (readonly [name: string, value: string, color: string])[]): void {
  const font = fonts.figures(12);
  const right = figure.size[0] - MARGIN;
  for (const [row, [name, value, color]] of rows.entries()) {
    const y = 32 + row * LINE_HEIGHT;
    label(ctx, name, right - 52, y, { font, align: "right" });
    label(ctx, value, right, y, { font, color, align: "right" });
  }
}

/** Runs `draw` with the origin at `place`, turned by its angle if it has one. */
export function drawAt(ctx: Context2D, place: Vec & { angle?: number }, draw: () => void): void {
  ctx.save();
  ctx.translate(place.x, place.y);
  ctx.rotate(place.angle ?? 0);
  draw();
  ctx.restore();
}

/** Marks the edges of the stage as solid: a bright floor, and sides that fade upwards. */
export function drawEdges(ctx: Context2D, { width, height }: InitContext<unknown>): void {
  ctx.strokeStyle = withStops(ctx.createLinearGradient(0, 0, 0, height), [0, palette.panel], [1, "#4a5990"]);
  ctx.lineWidth = 4;
  ctx.strokeRect(0, 0, width, height);
}
