import { fonts, palette } from "../../base/palette.js";
import type { Context2D, Picture, PrepareContext, Scene } from "../../sim/scene.js";
import { drawPixels } from "../pixels/draw-pixels.js";
import { surfaceOf } from "../surface.js";
import { checkOptions, type Embedded, embed, type PlayOptions, type Rectangle } from "./embed.js";
import { bestColumns, gridSize, gridSpacing, largestCell, placeCells } from "./grid-layout.js";
import { type Part, persistOfParts, settingsOf, splitPart } from "./parts.js";

export interface GridOptions {
  /** Default: as many as bring the grid near the shape of a screen. */
  columns?: number;
  /** Stage units between the cells, and around them. */
  gap?: number;
  /** The stage. Default: the size at which the first scene fills a cell, unit for unit. */
  size?: readonly [width: number, height: number];
  /** A CSS colour, between the cells. */
  background?: string;
}

export interface GridState {
  cells: Embedded[];
}

/** A cell's place, its label, and what starts its scene. */
export interface Cell {
  rectangle: Rectangle;
  label: string;
  start(): Embedded;
}

/** Labels share one size of type: the largest at which the longest fits, since the end often tells them apart. */
function paintLabels(cells: Cell[], height: number, { paint }: PrepareContext): Picture[] {
  const { width } = cells[0].rectangle;
  let type = 0.62 * height;
  paint(1, 1, (ctx) => {
    ctx.font = fonts.label(type);
    type *= Math.min(1, ...cells.map(({ label }) => (0.96 * width) / ctx.measureText(label).width));
  });
  const write = (label: string) => (ctx: Context2D) => {
    // The plate keeps a label legible over any background, or none.
    ctx.fillStyle = palette.panel;
    ctx.fillRect(0, 0, width, height);
    Object.assign(ctx, { font: fonts.label(type), fillStyle: palette.paper, textAlign: "center" });
    ctx.fillText(label, width / 2, Math.round(height / 2 + 0.35 * type));
  };
  return cells.map(({ label }) => paint(width, height, write(label)));
}

/** The functions of a scene that shows others side by side, each under a label of `labelHeight`. */
export const cellFunctions = (cells: Cell[], labelHeight: number) =>
  ({
    init: () => ({ cells: cells.map(({ start }) => start()) }),
    step(state) {
      for (const cell of state.cells) cell.step();
    },
    prepare: (context) => (labelHeight ? paintLabels(cells, labelHeight, context) : []),
    draw(ctx, state, { prepared: labels }) {
      for (const cell of state.cells) cell.draw(ctx);
      for (const [index, label] of labels.entries()) {
        const { x, y } = cells[index].rectangle;
        const { width, height } = label;
        if (surfaceOf(ctx).keepsShapes) ctx.drawImage(label, x, y - height);
        else drawPixels(ctx, label.pixels, { x, y: y - height, width, height });
      }
    },
  }) satisfies Scene<Record<never, never>, GridState, Record<never, never>, Picture[]>;

/** A scene that shows others side by side, row by row. */
export function grid(
  parts: readonly Part<PlayOptions & { label?: string }>[],
  options: GridOptions = {},
): Scene<Record<never, never>, GridState, Record<never, never>, Picture[]> {
  checkOptions("grid", options, ["columns", "gap", "size", "background"]);
  if (!Array.isArray(parts) || !parts.length) throw new TypeError("grid takes a list of one or more scenes");
  const members = parts.map(splitPart<PlayOptions & { label?: string }>);
  const settings = members.map(({ scene, options }) => settingsOf(scene, options));
  const [first, count] = [settings[0], members.length];
  const { columns = bestColumns(count, first.width / first.height), background = palette.panel } = options;
  if (!(Number.isInteger(columns) && columns >= 1)) throw new RangeError(`a grid cannot have ${columns} columns`);

  const bare = gridSize({ count, columns, gap: 0, label: 0 }, first);
  const spacing = gridSpacing(options.size ? { width: options.size[0], height: options.size[1] } : bare);
  const hasLabels = members.some(({ options }) => options.label !== undefined);
  const shape = { count, columns, gap: options.gap ?? spacing.gap, label: hasLabels ? spacing.label : 0 };
  const { width, height } = options.size ? { width: options.size[0], height: options.size[1] } : gridSize(shape, first);
  const rectangles = placeCells(shape, largestCell(shape, { width, height }), { width, height });
  const cells = members.map(({ scene, options: { label = "", ...play } }, index) => ({
    rectangle: rectangles[index],
    label: String(label),
    // So many sounds at once add up to about the loudness of one.
    start: () => embed(scene, { gain: 1 / Math.sqrt(count), ...play, ...rectangles[index] }),
  }));
  return {
    size: [width, height],
    background,
    rate: Math.max(...settings.map(({ rate }) => rate)),
    duration: Math.max(...settings.map(({ duration }) => duration)),
    period: settings.every(({ period }) => period === first.period) ? first.period : undefined,
    persist: persistOfParts(() => settings),
    ...cellFunctions(cells, shape.label),
  };
}
