import svgpath from "svgpath";
import type { SvgNode } from "./mathjax.js";

/** A typeset formula. Lengths are thousandths of an em from the left end of its baseline, and y points down. */
export interface TexOutlines {
  readonly width: number;
  /** How far it reaches above the baseline, and below. */
  readonly ascent: number;
  readonly descent: number;
  readonly shapes: readonly TexShape[];
}

export interface TexShape {
  /** SVG path data. */
  readonly path: string;
  /** Set where the TeX names a colour. */
  readonly color?: string;
  /** Set for a path that is stroked, not filled. */
  readonly lineWidth?: number;
  readonly dashed?: boolean;
  /** SVG path data. A stretched bracket is a glyph, enlarged and cut to length. */
  readonly clip?: string;
}

/** The width that MathJax's style sheet gives to a table's rules. */
const TABLE_RULE = 70;

const rectangle = (x: number, y: number, width: number, height: number) => `M${x} ${y}h${width}v${height}h${-width}z`;
const place = (path: string, transform: string) => svgpath(path).transform(transform).round(1).toString();

/** Flattens the SVG that MathJax makes for `source` into a few paths. */
export function outlinesOf(svg: SvgNode, source: string): TexOutlines {
  const viewBox = svg.attributes?.viewBox;
  if (!viewBox) throw new SyntaxError(`A formula has no page to fill, so leave out \\tag and multline: ${source}`);
  const shapes = new Map<string, TexShape>();
  /** Shapes of one kind and style share a path. Rules and glyphs do not: they may wind in opposite directions. */
  const add = (kind: string, path: string, style: Omit<TexShape, "path">) => {
    const key = JSON.stringify([kind, style]);
    shapes.set(key, { path: (shapes.get(key)?.path ?? "") + path, ...style });
  };

  function visit({ kind, attributes = {}, children = [] }: SvgNode, outer: string, color?: string, clip?: string) {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(attributes[name] ?? 0));
    const { fill, x1, y1, x2, y2 } = attributes;
    let transform = `${outer} ${attributes.transform ?? ""}`;
    const ink = fill && fill !== "none" && fill !== "currentColor" ? fill : color;
    const isTableRule = "data-line" in attributes || "data-frame" in attributes;
    const stroke = {
      lineWidth: Number(attributes["stroke-width"] ?? TABLE_RULE),
      dashed: attributes.class?.includes("dashed") || undefined,
    };
    let window = clip;
    if (kind === "text") throw new RangeError(`MathJax's font has no "${children[0]?.value}", in the TeX ${source}`);
    if (kind === "path") add(kind, place(attributes.d, transform), { color: ink, clip });
    else if (kind === "polygon") add(kind, place(`M${attributes.points}z`, transform), { color: ink });
    else if (kind === "line") add(kind, place(`M${x1} ${y1}L${x2} ${y2}`, transform), { color: ink, ...stroke });
    else if (kind === "rect") {
      const style = fill === "none" || isTableRule ? { color: ink, ...stroke } : { color: ink };
      // The background of a \colorbox goes under the glyphs, and so before those of all earlier shapes.
      if ("data-bgcolor" in attributes)
        backgrounds.push({ path: place(rectangle(x, y, width, height), transform), ...style });
      else add(kind, place(rectangle(x, y, width, height), transform), style);
    } else if (kind === "svg") {
      const [left, top] = attributes.viewBox.split(" ").map(Number);
      window = place(rectangle(x, y, width, height), transform);
      transform += ` translate(${x - left} ${y - top})`;
    }
    // MathJax makes a \rule as a space with a black background. It should have the formula's colour.
    const background = attributes["data-mml-node"] === "mspace" ? children[0]?.attributes : undefined;
    if (background?.fill === "black") background.fill = "currentColor";
    for (const child of children) visit(child, transform, ink, window);
  }

  const backgrounds: TexShape[] = [];
  for (const child of svg.children ?? []) visit(child, "");
  const [, top, width, height] = viewBox.split(" ").map(Number);
  return { width, ascent: -top, descent: height + top, shapes: [...backgrounds, ...shapes.values()] };
}
