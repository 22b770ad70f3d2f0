import type { Canvas, Image, SKRSContext2D } from "@napi-rs/canvas";
import { skia } from "../canvas.js";
import type { Method } from "../context/stage.js";
import { IDENTITY, type Matrix, multiply } from "../context/stage-state.js";
import type { Size } from "../placement.js";
import { type Color, type Gradient, type Item, isOpaque, type ShapeItem, visitItems } from "./items.js";
import { invert, type Outline, type Rectangle, rectangleOutline, stretchOf, transformOutline } from "./outline.js";

const CALLS = { M: "moveTo", L: "lineTo", Q: "quadraticCurveTo", C: "bezierCurveTo", Z: "closePath" } as const;

/** Pixels. Poppler stretches an image over every pixel that its edge touches, which blurs one that fits the grid. */
const INSET = 0.005;

function trace(ctx: SKRSContext2D, outline: Outline): void {
  ctx.beginPath();
  for (const [verb, ...at] of outline) (ctx[CALLS[verb]] as Method)(...at);
}

const cssOf = ({ rgb, opacity }: Color): string =>
  `${rgb}${Math.round(255 * opacity)
    .toString(16)
    .padStart(2, "0")}`;

function styleOf(ctx: SKRSContext2D, paint: Color | Gradient): SKRSContext2D["fillStyle"] {
  if ("rgb" in paint) return cssOf(paint);
  const create = paint.geometry.length === 4 ? ctx.createLinearGradient : ctx.createRadialGradient;
  const gradient = (create as Method).apply(ctx, paint.geometry) as CanvasGradient;
  for (const stop of paint.stops) gradient.addColorStop(stop.offset, cssOf(stop));
  return gradient;
}

function paintShape(ctx: SKRSContext2D, { outline, paint, style }: ShapeItem): void {
  trace(ctx, outline);
  if (typeof style === "string") {
    ctx.fillStyle = styleOf(ctx, paint);
    ctx.fill(style);
  } else {
    const { dashes, ...pen } = style;
    Object.assign(ctx, pen, { strokeStyle: styleOf(ctx, paint) });
    ctx.setLineDash(dashes);
    ctx.stroke();
  }
}

function paintImage(ctx: SKRSContext2D, image: Canvas | Image, x = 0, y = 0): void {
  ctx.drawImage(image, x + INSET, y + INSET, image.width - 2 * INSET, image.height - 2 * INSET);
}

/** The whole pixels of a page that a shape may touch. */
function areaOf({ outline, style }: ShapeItem, matrix: Matrix, page: Size): Rectangle {
  const reach = typeof style === "string" ? 0 : style.lineWidth * Math.max(2, style.miterLimit) * stretchOf(matrix);
  const [least, most] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  for (const [, ...at] of transformOutline(outline, matrix)) {
    for (const [i, value] of at.entries()) {
      least[i % 2] = Math.min(least[i % 2], Math.floor(value - reach));
      most[i % 2] = Math.max(most[i % 2], Math.ceil(value + reach));
    }
  }
  const [left, top] = [Math.max(0, least[0]), Math.max(0, least[1])];
  return [left, top, Math.min(page.width, most[0]) - left, Math.min(page.height, most[1]) - top];
}

/**
 * PDF has translucent gradients only by way of soft masks, which poppler drops, or leaves on for later shapes. So such
 * a gradient is an image, cut to the shape's outline.
 */
function paintAsImage(ctx: SKRSContext2D, shape: ShapeItem, matrix: Matrix, page: Size): void {
  const [left, top, width, height] = areaOf(shape, matrix, page);
  if (width <= 0 || height <= 0) return;
  const pixels = skia.createCanvas(width, height).getContext("2d");
  pixels.setTransform(...multiply([1, 0, 0, 1, -left, -top], matrix));
  pixels.globalAlpha = shape.opacity;
  if (typeof shape.style === "string") {
    paintShape(pixels, {
      ...shape,
      outline: transformOutline(rectangleOutline(left, top, width, height), invert(matrix)),
    });
    trace(ctx, transformOutline(shape.outline, matrix));
    ctx.clip(shape.style);
  } else paintShape(pixels, shape);
  paintImage(ctx, pixels.canvas, left, top);
}

/** `outer` leads from the items' drawing to the page. */
function paintItems(ctx: SKRSContext2D, items: readonly Item[], outer: Matrix, page: Size): void {
  visitItems(items, {
    enter({ outline, rule }) {
      ctx.save();
      trace(ctx, transformOutline(outline, outer));
      ctx.clip(rule);
    },
    leave: () => ctx.restore(),
    paint(item) {
      const matrix = multiply(outer, item.matrix);
      ctx.save();
      if ("items" in item) paintItems(ctx, item.items, matrix, page);
      else if ("outline" in item && "stops" in item.paint && !isOpaque(item)) paintAsImage(ctx, item, matrix, page);
      else {
        // Poppler fills a gradient with the opacity of the last stroke, so an opaque one goes round the page first.
        if ("outline" in item && "stops" in item.paint) ctx.strokeRect(-9, -9, page.width + 18, page.height + 18);
        ctx.transform(...matrix);
        ctx.globalAlpha = item.opacity;
        if ("outline" in item) paintShape(ctx, item);
        else paintImage(ctx, item.image);
      }
      ctx.restore();
    },
  });
}

/** A drawing as a PDF file of one page, with a point for each pixel. */
export function writePdf(drawing: readonly Item[], width: number, height: number): Buffer {
  const document = new skia.PDFDocument();
  paintItems(document.beginPage(width, height) as unknown as SKRSContext2D, drawing, IDENTITY, { width, height });
  document.endPage();
  return document.close();
}
