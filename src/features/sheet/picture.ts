import { UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { fonts, palette } from "../../base/palette.js";
import { skia } from "../../raster/canvas.js";
import { Framebuffer, fitStage } from "../../raster/framebuffer.js";
import { FontSet } from "../../raster/text/font-set.js";
import type { Context2D, Pixels } from "../../sim/scene.js";

/** Where things lie on a sheet, in pixels. */
export interface SheetLayout {
  width: number;
  height: number;
  cellWidth: number;
  cellHeight: number;
  columns: number;
  /** Pixels to a unit of type and spacing, which grow with large pictures. */
  unit: number;
}

/** One picture, as straight RGBA bytes, with the words under its left and right corners. */
export interface SheetCell {
  data: Uint8ClampedArray;
  label: string;
  detail: string;
}

const [MARGIN, GAP, HEADER, CAPTION] = [28, 16, 56, 30];
const labelFonts = new FontSet();
const NARROWEST = 360;

export function layOutSheet(count: number, columns: number, cellWidth: number, cellHeight: number): SheetLayout {
  const unit = Math.max(1, Math.round(cellWidth / 480));
  const rows = Math.ceil(count / columns);
  const width = Math.max(NARROWEST, columns * cellWidth + unit * ((columns - 1) * GAP + 2 * MARGIN));
  const height = rows * cellHeight + unit * (HEADER + rows * (CAPTION + GAP) + 2 * MARGIN - GAP - 8);
  if (Math.max(width, height) > LIMITS.side) {
    throw new UsageError(
      `The sheet would be ${width}x${height}, over the limit of ${LIMITS.side} pixels a side. Give a smaller --size.`,
    );
  }
  return { width, height, cellWidth, cellHeight, columns, unit };
}

/** Writes one line, cut short where it would be wider than `room`. Returns its width. */
function write(ctx: Context2D, text: string, font: string, color: string, x: number, y: number, room: number): number {
  Object.assign(ctx, { font, fillStyle: color });
  const characters = [...labelFonts.printable(text.replace(/\s+/g, " "))].slice(0, 400);
  let line = characters.join("");
  while (ctx.measureText(line).width > room && characters.pop()) line = `${characters.join("")}…`;
  ctx.fillText(line, x, y);
  return ctx.measureText(line).width;
}

function drawCell(ctx: Context2D, cell: SheetCell, x: number, y: number, layout: SheetLayout): void {
  const { cellWidth: width, cellHeight: height, unit } = layout;
  ctx.fillStyle = palette.line;
  ctx.fillRect(x - unit, y - unit, width + 2 * unit, height + 2 * unit);
  // A chequer shows through where the picture is transparent.
  const square = 10 * unit;
  ctx.fillStyle = palette.panel;
  for (let top = 0, row = 0; top < height; top += square, row++) {
    for (let left = (row % 2) * square; left < width; left += 2 * square) {
      ctx.fillRect(x + left, y + top, Math.min(square, width - left), Math.min(square, height - top));
    }
  }
  const picture = skia.createCanvas(width, height);
  picture.getContext("2d").putImageData(new skia.ImageData(cell.data, width, height), 0, 0);
  ctx.drawImage(picture as unknown as CanvasImageSource, x, y);

  const baseline = y + height + 21 * unit;
  const room = width - write(ctx, cell.label, fonts.figures(13 * unit), palette.paper, x, baseline, width) - GAP * unit;
  if (ctx.measureText(cell.detail).width > room) return;
  ctx.textAlign = "right";
  write(ctx, cell.detail, fonts.figures(13 * unit), palette.muted, x + width, baseline, room);
  ctx.textAlign = "left";
}

/** Draws the heading and the labelled grid. */
export function drawSheet(layout: SheetLayout, title: string, subtitle: string, cells: SheetCell[]): Pixels {
  const { width, height, cellWidth, cellHeight, columns, unit } = layout;
  const framebuffer = new Framebuffer(width, height, fitStage(layout, width, height), labelFonts);
  const { ctx } = framebuffer;
  const margin = MARGIN * unit;
  ctx.fillStyle = palette.night;
  ctx.fillRect(0, 0, width, height);
  write(ctx, title, fonts.title(22 * unit), palette.paper, margin, margin + 14 * unit, width - 2 * margin);
  write(ctx, subtitle, fonts.label(13 * unit), palette.muted, margin, margin + 37 * unit, width - 2 * margin);
  cells.forEach((cell, index) => {
    const x = margin + (index % columns) * (cellWidth + GAP * unit);
    const y = margin + HEADER * unit + Math.floor(index / columns) * (cellHeight + (CAPTION + GAP) * unit);
    drawCell(ctx, cell, x, y, layout);
  });
  return framebuffer.pixels();
}
