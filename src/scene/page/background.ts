// Paints CSS backgrounds: colours, linear and radial gradients, and images.
import { parseColor } from "../../raster/color.js";
import type { Context2D } from "../../sim/scene.js";
import { splitList } from "./css-list.js";
import type { Size } from "./page-source.js";

interface ImageLayer {
  /** The values of `background-image`, `-size`, `-repeat` and `-position`. */
  image: string;
  size: string;
  repeat: string;
  position: string;
  /** What a `url()` led to. */
  picture: { width: number; height: number } | undefined;
  /** The element's size. Its top left corner is the canvas's. */
  box: Size;
}

export type BackgroundLayer = { color: string } | ImageLayer;

const NUMBER = String.raw`[+-]?[\d.]+`;
const SHARES: Record<string, number> = { left: 0, top: 0, center: 0.5, right: 1, bottom: 1 };

/** A length or a keyword, in pixels. `whole` is what 100% stands for. */
const lengthOf = (text: string, whole: number) =>
  text in SHARES ? SHARES[text] * whole : Number.parseFloat(text) * (text.endsWith("%") ? whole / 100 : 1);

function pointOf(position: string, [width, height]: Size): Size {
  const words = position.trim().split(/\s+/);
  if (words.length === 1) words.push("center");
  if (/top|bottom/.test(words[0]) || /left|right/.test(words[1])) words.reverse();
  return [lengthOf(words[0], width), lengthOf(words[1], height)];
}

const isColorStop = (item: string) =>
  parseColor(item.replace(new RegExp(`(\\s+${NUMBER}[a-z%]*)+$`), "")) !== undefined;

/** Colours with their places from 0 to 1. Those without one are spread evenly between their neighbours. */
function colorStops(items: string[], length: number): [number, string][] {
  const stops = items.flatMap((item): [number, string][] => {
    const [, color, places] = new RegExp(`^(.*?)((?:\\s+${NUMBER}[a-z%]*)*)$`, "s").exec(item) as string[];
    return places
      .trim()
      .split(/\s+/)
      .map((place) => [lengthOf(place, length) / length, color]);
  });
  stops[0][0] ||= 0;
  if (Number.isNaN(stops[stops.length - 1][0])) stops[stops.length - 1][0] = 1;
  for (let i = 1; i < stops.length; i++) {
    const [before, next] = [stops[i - 1][0], stops.findIndex(([place], at) => at >= i && !Number.isNaN(place))];
    stops[i][0] = Math.max(before, before + (stops[next][0] - before) / (next - i + 1));
  }
  return stops;
}

function fillGradient(ctx: Context2D, gradient: CanvasGradient, stops: [number, string][], reach: number): void {
  for (const [index, [place, color]] of stops.entries()) {
    const at = Math.min(1, Math.max(0, place));
    if (color !== "transparent") gradient.addColorStop(at, color);
    else {
      // CSS fades a colour out, where a canvas would pass through black on the way.
      for (const [, neighbour] of [stops[index - 1], stops[index + 1]].filter(Boolean)) {
        const pixel = parseColor(neighbour) ?? 0;
        const channels = [0, 8, 16].map((shift) => Math.round((((pixel >> shift) & 255) * 255) / (pixel >>> 24 || 1)));
        gradient.addColorStop(at, `rgba(${channels}, 0)`);
      }
    }
  }
  ctx.fillStyle = gradient;
  ctx.fillRect(-reach, -reach, 2 * reach, 2 * reach);
}

function paintLinear(ctx: Context2D, setup: string, items: string[], [width, height]: Size): void {
  const across = Number(setup.includes("right")) - Number(setup.includes("left"));
  const up = Number(setup.includes("top")) - Number(setup.includes("bottom"));
  const turns = Number.parseFloat(setup) / (setup.endsWith("deg") ? 360 : setup.endsWith("turn") ? 1 : 2 * Math.PI);
  const angle =
    across || up ? Math.atan2(across * height, up * width) : Number.isNaN(turns) ? Math.PI : turns * 2 * Math.PI;
  const length = Math.abs(width * Math.sin(angle)) + Math.abs(height * Math.cos(angle));
  ctx.translate(width / 2, height / 2);
  ctx.rotate(angle);
  fillGradient(
    ctx,
    ctx.createLinearGradient(0, length / 2, 0, -length / 2),
    colorStops(items, length),
    4 * (width + height),
  );
}

function paintRadial(ctx: Context2D, setup: string, items: string[], box: Size): void {
  const [shape, position = "center"] = setup.split(/\bat\b/);
  const [x, y] = pointOf(position, box);
  const pick = shape.includes("closest") ? Math.min : Math.max;
  const sides = [pick(Math.abs(x), Math.abs(box[0] - x)), pick(Math.abs(y), Math.abs(box[1] - y))];
  const given = shape.match(new RegExp(`${NUMBER}\\S*`, "g"))?.map((length, axis) => lengthOf(length, box[axis]));
  const toCorner = !shape.includes("side");
  const circle = [toCorner ? Math.hypot(...sides) : pick(...sides)];
  const [across, down = across] =
    given ?? (shape.includes("circle") ? circle : sides.map((side) => side * (toCorner ? Math.SQRT2 : 1)));
  if (!(across > 0 && down > 0)) return;
  ctx.translate(x, y);
  ctx.scale(1, down / across);
  const reach = 4 * (box[0] + box[1]) * Math.max(1, across / down);
  fillGradient(ctx, ctx.createRadialGradient(0, 0, 0, 0, 0, across), colorStops(items, across), reach);
}

function paintPicture(
  ctx: Context2D,
  { picture, size, repeat, position, box }: ImageLayer,
  [across, down]: Size,
): void {
  if (!picture) return;
  const fits = [box[0] / picture.width, box[1] / picture.height];
  const [scaleX, scaleY] = [picture.width, picture.height].map(
    (side, axis) => lengthOf(size.split(" ")[axis] ?? "", box[axis]) / side,
  );
  const fitted = size === "cover" ? Math.max(...fits) : size === "contain" ? Math.min(...fits) : 0;
  const [width, height] = [
    picture.width * (fitted || scaleX || scaleY || 1),
    picture.height * (fitted || scaleY || scaleX || 1),
  ];
  const [x, y] = pointOf(position || "0 0", [box[0] - width, box[1] - height]).map((at) => at || 0);
  if (repeat === "no-repeat") {
    ctx.drawImage(picture as CanvasImageSource, x, y, width, height);
    return;
  }
  ctx.translate(x, y);
  ctx.scale(width / picture.width, height / picture.height);
  ctx.fillStyle =
    ctx.createPattern(picture as CanvasImageSource, /^repeat-[xy]$/.test(repeat) ? repeat : "repeat") ?? "#0000";
  const [unitX, unitY] = [picture.width / width, picture.height / height];
  ctx.fillRect(-x * unitX, -y * unitY, across * unitX, down * unitY);
}

const GRADIENT = /^(linear|radial)-gradient\((.*)\)$/s;

export const canPaint = (layer: BackgroundLayer): boolean =>
  "color" in layer || /^url/.test(layer.image) || GRADIENT.test(layer.image);

/** Paints layers from the back over white, on a stage of `size`. */
export function paintBackground(ctx: Context2D, layers: BackgroundLayer[], size: Size): void {
  for (const layer of [{ color: "#fff" }, ...layers]) {
    ctx.save();
    if ("color" in layer) {
      // What is no colour, such as `inherit`, leaves this one.
      ctx.fillStyle = "#0000";
      ctx.fillStyle = layer.color;
      ctx.fillRect(0, 0, ...size);
    } else {
      const [, kind, list] = GRADIENT.exec(layer.image) ?? [];
      const items = kind ? splitList(list) : [];
      const setup = items.length && !isColorStop(items[0]) ? (items.shift() as string) : "";
      const stops = items.filter(isColorStop);
      if (stops.length) (kind === "linear" ? paintLinear : paintRadial)(ctx, setup, stops, layer.box);
      else paintPicture(ctx, layer, size);
    }
    ctx.restore();
  }
}
