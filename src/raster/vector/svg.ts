import type { Canvas, Image } from "@napi-rs/canvas";
import type { Matrix } from "../context/stage-state.js";
import { type Bitmap, bitmapOf, resample } from "../picture.js";
import { type Gradient, type Item, type Pen, type ShapeItem, visitItems } from "./items.js";
import { type Outline, stretchOf } from "./outline.js";

/** Those that are undefined or false are left out. Every value is a number or our own text, so none needs escaping. */
type Attributes = Record<string, string | number | false | undefined>;

const short = (value: number): number => +value.toPrecision(7);

function element(name: string, attributes: Attributes, content?: string): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
  const text = given.map(([key, value]) => ` ${key}="${typeof value === "number" ? short(value) : value}"`).join("");
  return content === undefined ? `<${name}${text}/>` : `<${name}${text}>${content}</${name}>`;
}

function transformOf(matrix: Matrix): string | false {
  const numbers = matrix.map(short).join(" ");
  return numbers !== "1 0 0 1 0 0" && `matrix(${numbers})`;
}

/** To a thousandth of a pixel, or finer. */
function pathData(outline: Outline, stretch = 1): string {
  const digits = Math.max(0, Math.min(12, 3 + Math.floor(Math.log10(stretch))));
  return outline.map(([verb, ...at]) => verb + at.map((value) => +value.toFixed(digits)).join(" ")).join("");
}

function gradientElement(id: string, { geometry, stops }: Gradient): string {
  const [name, keys] =
    geometry.length === 4
      ? ["linearGradient", ["x1", "y1", "x2", "y2"]]
      : ["radialGradient", ["fx", "fy", "fr", "cx", "cy", "r"]];
  const content = stops.map(({ offset, rgb, opacity }) =>
    element("stop", { offset, "stop-color": rgb, "stop-opacity": opacity < 1 && opacity }),
  );
  const place = Object.fromEntries(keys.map((key, i) => [key, geometry[i]]));
  return element(name, { id, gradientUnits: "userSpaceOnUse", ...place }, content.join(""));
}

const penAttributes = ({ lineWidth, lineCap, lineJoin, miterLimit, lineDashOffset, dashes }: Pen): Attributes => ({
  fill: "none",
  "stroke-width": lineWidth,
  "stroke-linecap": lineCap !== "butt" && lineCap,
  "stroke-linejoin": lineJoin !== "miter" && lineJoin,
  "stroke-miterlimit": lineJoin === "miter" && Math.max(1, miterLimit),
  "stroke-dasharray": dashes.length > 0 && dashes.map(short).join(" "),
  "stroke-dashoffset": dashes.length > 0 && lineDashOffset,
});

function imageElement(id: string, image: Canvas | Image): string {
  const { width, height } = image;
  const href = resample(bitmapOf(image) as Bitmap, width, height).toDataURL();
  return element("image", { id, width, height, "xlink:href": href });
}

/** A drawing as an SVG file of `width` by `height` pixels. */
export function writeSvg(drawing: readonly Item[], width: number, height: number): Buffer {
  const definitions: string[] = [];
  const ids = new Map<unknown, string>();
  /** Writes a definition the first time that its key is met. */
  const define = (key: unknown, write: (id: string) => string): string => {
    if (!ids.has(key)) {
      const id = `d${ids.size}`;
      ids.set(key, id);
      definitions.push(write(id));
    }
    return `#${ids.get(key)}`;
  };

  const shapeElement = ({ outline, paint, opacity, style, matrix }: ShapeItem): string => {
    const side = typeof style === "string" ? "fill" : "stroke";
    const alpha = "rgb" in paint ? opacity * paint.opacity : opacity;
    return element("path", {
      d: pathData(outline, stretchOf(matrix)),
      transform: transformOf(matrix),
      ...(typeof style === "string" ? { "fill-rule": style === "evenodd" && style } : penAttributes(style)),
      [side]: "rgb" in paint ? paint.rgb : `url(${define(JSON.stringify(paint), (id) => gradientElement(id, paint))})`,
      [`${side}-opacity`]: alpha < 1 && +alpha.toPrecision(3),
    });
  };

  const itemElement = (item: Item): string => {
    if ("outline" in item) return shapeElement(item);
    const transform = transformOf(item.matrix);
    if ("items" in item) {
      return element("use", {
        "xlink:href": define(item.items, (id) => element("g", { id }, write(item.items))),
        transform,
      });
    }
    return element("use", {
      "xlink:href": define(item.image, (id) => imageElement(id, item.image)),
      transform,
      opacity: item.opacity < 1 && item.opacity,
      style: !item.isSmooth && "image-rendering:pixelated",
    });
  };

  const write = (items: readonly Item[]): string => {
    const lines: string[] = [];
    visitItems(items, {
      enter({ outline, rule }) {
        const path = element("path", { d: pathData(outline), "clip-rule": rule === "evenodd" && rule });
        lines.push(`<g clip-path="url(${define(path, (id) => element("clipPath", { id }, path))})">`);
      },
      leave: () => lines.push("</g>"),
      paint: (item) => lines.push(itemElement(item)),
    });
    return `\n${lines.join("\n")}\n`;
  };

  const body = write(drawing);
  const namespaces = { xmlns: "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink" };
  const content = `\n${element("defs", {}, definitions.join("\n"))}${body}`;
  return Buffer.from(
    `${element("svg", { ...namespaces, width, height, viewBox: `0 0 ${width} ${height}` }, content)}\n`,
  );
}
