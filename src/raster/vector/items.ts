import type { Canvas, Image } from "@napi-rs/canvas";
import type { Matrix } from "../context/stage-state.js";
import type { Outline } from "./outline.js";

export interface Color {
  /** `#rrggbb`. */
  rgb: string;
  opacity: number;
}

export interface Gradient {
  /** The arguments of `createLinearGradient`, or the six of `createRadialGradient`. */
  geometry: number[];
  stops: (Color & { offset: number })[];
}

export interface Pen {
  lineWidth: number;
  lineCap: CanvasLineCap;
  lineJoin: CanvasLineJoin;
  miterLimit: number;
  lineDashOffset: number;
  dashes: number[];
}

/** In the pixels of its drawing. */
export interface Clip {
  outline: Outline;
  rule: CanvasFillRule;
  within: Clip | undefined;
}

interface Placed {
  /** From the item's own coordinates to the pixels of its drawing. */
  matrix: Matrix;
  clip: Clip | undefined;
}

export interface ShapeItem extends Placed {
  outline: Outline;
  paint: Color | Gradient;
  opacity: number;
  /** A rule to fill by, or a pen to stroke with. */
  style: CanvasFillRule | Pen;
}

export const isOpaque = ({ paint, opacity }: Pick<ShapeItem, "paint" | "opacity">): boolean =>
  opacity === 1 && ("stops" in paint ? paint.stops : [paint]).every((color) => color.opacity === 1);

export interface ImageItem extends Placed {
  image: Canvas | Image;
  opacity: number;
  isSmooth: boolean;
}

export interface GroupItem extends Placed {
  items: readonly Item[];
}

/** Something that is painted over what came before it. SVG and PDF can both show each of these exactly. */
export type Item = ShapeItem | ImageItem | GroupItem;

export interface ItemVisitor {
  enter(clip: Clip): void;
  leave(): void;
  paint(item: Item): void;
}

/** Visits items in order, entering each clip once for the items that share it. */
export function visitItems(items: readonly Item[], visitor: ItemVisitor): void {
  const entered: Clip[] = [];
  const moveTo = (clip: Clip | undefined) => {
    const wanted: Clip[] = [];
    for (let each = clip; each; each = each.within) wanted.unshift(each);
    while (entered.length > 0 && entered.at(-1) !== wanted[entered.length - 1]) {
      entered.pop();
      visitor.leave();
    }
    for (const each of wanted.slice(entered.length)) {
      entered.push(each);
      visitor.enter(each);
    }
  };
  for (const item of items) {
    if (item.clip !== entered.at(-1)) moveTo(item.clip);
    visitor.paint(item);
  }
  moveTo(undefined);
}
