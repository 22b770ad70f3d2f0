import { UsageError } from "../../base/errors.js";
import type { Rectangle } from "../../kit/compose/embed.js";
import { bestColumns, gridSize, gridSpacing, largestCell, placeCells } from "../../kit/compose/grid-layout.js";
import type { Panel, Size, View } from "./framing.js";

/** What decides the shape of the picture. */
type Shown = Pick<View, "view" | "panels">;

const viewSize = (stage: Size, { view }: Shown): Size => (view ? { width: view[2], height: view[3] } : stage);

/** Where two things vary, the length of a row in which only the faster of them does. */
function rowLength(panels: readonly Panel[]): number | undefined {
  const values = panels.map(({ seed, params }) => [seed, ...Object.values(params)].map(String));
  const fastest = values[0].findIndex((value, index) => value !== values[1]?.[index]);
  const length = values.findIndex((panel, index) => index > 0 && panel[fastest] === values[0][fastest]);
  return length > 1 && panels.length % length === 0 ? length : undefined;
}

/** The size, in stage units, that an output shows: the stage, the view, or a grid of those. */
export function shownSize(stage: Size, shown: Shown): Size {
  const { width, height } = viewSize(stage, shown);
  if (!shown.panels) return { width, height };
  const count = shown.panels.length;
  const columns = rowLength(shown.panels) ?? bestColumns(count, width / height);
  // The spacing follows the size of the whole, of which it is a part. A few rounds settle both.
  let size = gridSize({ count, columns, gap: 0, label: 0 }, { width, height });
  for (let round = 0; round < 6; round++) size = gridSize({ count, columns, ...gridSpacing(size) }, { width, height });
  return size;
}

/** Where each panel lies on an output, in pixels, in the arrangement that makes them largest. */
export function layOutPanels(stage: Size, output: View): { rectangles: Rectangle[]; labelHeight: number } {
  const [panels, shown] = [output.panels ?? [], viewSize(stage, output)];
  const [count, fixed] = [panels.length, rowLength(panels)];
  const choices = fixed ? [fixed] : [bestColumns(count, shown.width / shown.height), ...panels.map((_, i) => i + 1)];
  const { shape, room, scale } = choices
    .map((columns) => {
      const shape = { count, columns, ...gridSpacing(output) };
      const room = largestCell(shape, output);
      return { shape, room, scale: Math.min(room.width / shown.width, room.height / shown.height) };
    })
    .reduce((best, next) => (next.scale > best.scale + 0.01 * Math.abs(best.scale) ? next : best));
  const cell = output.fit ? room : { width: Math.round(shown.width * scale), height: Math.round(shown.height * scale) };
  if (!(cell.width >= 1 && cell.height >= 1)) {
    throw new UsageError(
      `${count} labelled panels do not fit on ${output.width}x${output.height} pixels. Give a larger --size.`,
    );
  }
  return { rectangles: placeCells(shape, cell, output), labelHeight: shape.label };
}
