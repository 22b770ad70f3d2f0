import svgpath from "svgpath";
import { portable } from "../../sim/math.js";
import { skia } from "../canvas.js";
import type { Method } from "../context/stage.js";
import type { Matrix } from "../context/stage-state.js";

/** As in an SVG path, with absolute coordinates. */
export type Segment = readonly [verb: "M" | "L" | "Q" | "C" | "Z", ...coordinates: number[]];
export type Outline = readonly Segment[];
export type Rectangle = [x: number, y: number, width: number, height: number];

const TURN = 2 * Math.PI;

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area];
}

/** The most that a matrix stretches either axis. */
export const stretchOf = ([a, b, c, d]: Matrix): number => Math.sqrt(Math.max(a * a + b * b, c * c + d * d));

export const transformOutline = (outline: Outline, [a, b, c, d, e, f]: Matrix): Segment[] =>
  outline.map(([verb, ...at]) => [
    verb,
    ...at.map((value, i) => (i % 2 ? b * at[i - 1] + d * value + f : a * value + c * at[i + 1] + e)),
  ]);

/** Reads path data that has only the verbs of a `Segment`. */
export function parseOutline(data: string): Segment[] {
  const outline: Segment[] = [];
  svgpath(data).iterate((segment) => void outline.push(segment as Segment));
  return outline;
}

export const rectangleOutline = (x: number, y: number, width: number, height: number): Segment[] => [
  ["M", x, y],
  ["L", x + width, y],
  ["L", x + width, y + height],
  ["L", x, y + height],
  ["Z"],
];

/** A line to the start of an elliptical arc, and a cubic for each quarter turn. The library would write 32 times as many. */
function arcOutline(...[x, y, radiusX, radiusY, rotation, start, end, backwards]: number[]): Segment[] {
  const span = backwards ? start - end : end - start;
  // Browsers draw a whole turn for arc(x, y, r, 0, 2π, true), although its ends coincide.
  const sweep = (backwards ? -1 : 1) * (span >= TURN ? TURN : span >= 0 ? span : TURN - (-span % TURN));
  const parts = Math.ceil(Math.abs(sweep) / (TURN / 4) - 1e-9);
  const handle = (4 / 3) * portable.tan(sweep / parts / 4);
  const pointAt = (angle: number, along: number) => {
    const [cos, sin] = [portable.cos(angle), portable.sin(angle)];
    return [cos - along * sin, sin + along * cos];
  };
  const outline: Segment[] = [["L", ...pointAt(start, 0)]];
  for (let part = 0; part < parts; part++) {
    const [from, to] = [start + (sweep * part) / parts, start + (sweep * (part + 1)) / parts];
    outline.push(["C", ...pointAt(from, handle), ...pointAt(to, -handle), ...pointAt(to, 0)]);
  }
  const [cos, sin] = [portable.cos(rotation), portable.sin(rotation)];
  return transformOutline(outline, [radiusX * cos, radiusX * sin, -radiusY * sin, radiusY * cos, x, y]);
}

const VERBS = { moveTo: ["M", 2], lineTo: ["L", 2], quadraticCurveTo: ["Q", 4], bezierCurveTo: ["C", 6] } as const;

/** A context's current path, in pixels. */
export class PathBuilder {
  outline: Segment[] = [];

  /** Takes one of the `PATH_CALLS`, made under a transform. */
  add(name: string, args: readonly unknown[], matrix: Matrix): void {
    const segments = transformOutline(this.#segmentsOf(name, args, matrix), matrix);
    // The standard ignores a call with a number that is not finite.
    if (!segments.every(([, ...at]) => at.every(Number.isFinite))) return;
    for (const segment of segments) {
      const [verb, x, y] = segment;
      if (this.outline.length === 0 && verb === "Z") continue;
      if (this.outline.length === 0 && verb !== "M") {
        this.outline.push(["M", x, y]);
        if (verb === "L") continue;
      }
      if (verb === "M" && this.outline.at(-1)?.[0] === "M") this.outline.pop();
      this.outline.push(segment);
    }
  }

  #segmentsOf(name: string, args: readonly unknown[], matrix: Matrix): Segment[] {
    const numbers = (count: number) => Array.from({ length: count }, (_, i) => Number(args[i]));
    if (name in VERBS) {
      const [verb, count] = VERBS[name as keyof typeof VERBS];
      return [[verb, ...numbers(count)]];
    }
    if (name === "closePath") return [["Z"]];
    if (name === "rect") return rectangleOutline(...(numbers(4) as Rectangle));
    if (name === "ellipse") return arcOutline(...numbers(7), args[7] ? 1 : 0);
    if (name === "arc") {
      const [x, y, radius, start, end] = numbers(5);
      return arcOutline(x, y, radius, radius, 0, start, end, args[5] ? 1 : 0);
    }
    // The library works out `roundRect` and `arcTo`.
    const path = new skia.Path2D();
    if (name === "roundRect") {
      (path.roundRect as Method)(...args);
      return [...parseOutline(path.toSVGString()), ["M", ...numbers(2)]];
    }
    const last = this.outline.findLast(([verb]) => verb === "M" || this.outline.at(-1)?.[0] !== "Z");
    if (!last) return [["M", ...numbers(2)]];
    const [[, x, y]] = transformOutline([["M", ...(last.slice(-2) as number[])]], invert(matrix));
    path.moveTo(x, y);
    (path.arcTo as Method)(...args);
    return parseOutline(path.toSVGString()).slice(1);
  }
}
