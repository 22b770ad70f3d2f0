// The canvas that is rendered, its size, and what lies behind it.
import type { BackgroundLayer } from "../background.js";
import { splitList } from "../css-list.js";
import type { Bitmap } from "../page-host.js";
import type { Stage } from "../page-source.js";
import { load } from "./blobs.js";
import { document } from "./dom.js";
import { isOpaque } from "./elements/canvas.js";
import { host } from "./host.js";
import { sideOf } from "./layout.js";
import { isDisplayed, styleOf } from "./styles.js";

const areaOf = ({ width, height }: HTMLCanvasElement) => width * height;

/** The canvases that `selector` matches or holds, or without one all that are displayed. The largest is first. */
export function findCanvases(selector: string | null): HTMLCanvasElement[] {
  const all = [...document.querySelectorAll("canvas")];
  const displayed = all.filter(isDisplayed);
  const chosen =
    selector === null
      ? displayed
      : [...all.filter((one) => one.matches(selector)), ...displayed.filter((one) => one.closest(selector))];
  return [...new Set(chosen)].filter(areaOf).sort((a, b) => areaOf(b) - areaOf(a));
}

/** A canvas's size in CSS pixels where its styles fix that, as they do under p5's `pixelDensity`, and otherwise its own. */
export function stageOf(canvas: HTMLCanvasElement): Stage {
  const [width, height] = ["width", "height"].map((side) => Number(/^([\d.]+)px$/.exec(styleOf(canvas, side))?.[1]));
  const bitmap = [canvas.width, canvas.height] as const;
  const size = width >= 1 && height >= 1 ? ([Math.floor(width), Math.floor(height)] as const) : bitmap;
  return { size, bitmap, isPixelated: /pixelated|crisp/.test(styleOf(canvas, "image-rendering")) };
}

/** Whether p5 is still waiting for files or for an async `setup`, so that its canvas is not yet the sketch's. */
export const isP5Loading = (): boolean =>
  Reflect.get(globalThis, "p5")?.instance?._setupDone === false || document.getElementById("p5_loading") !== null;

const pictures = new Map<string, Bitmap | undefined>();

function pictureAt(address: string): Bitmap | undefined {
  if (!pictures.has(address)) {
    const file = load(address);
    pictures.set(address, file && host.decodeImage(file.data));
  }
  return pictures.get(address);
}

/** The backgrounds of the canvas and of all that holds it, from the back. */
export function backgroundOf(canvas: Element): BackgroundLayer[] {
  if (isOpaque(canvas)) return [{ color: "#000" }];
  const layers: BackgroundLayer[] = [];
  for (let element: Element | null = canvas; element; element = element.parentElement) {
    const node = element;
    const list = (name: string) => splitList(styleOf(node, `background-${name}`));
    const isPage = node.localName === "body" || node.localName === "html";
    for (const [index, image] of list("image").entries()) {
      if (!image.includes("(")) continue;
      const [size, repeat, position] = ["size", "repeat", "position"].map(
        (name) => list(name)[index % list(name).length],
      );
      const address = /^url\("?(.*?)"?\)$/s.exec(image)?.[1];
      const box = isPage ? host.window : ([sideOf(node, "width"), sideOf(node, "height")] as const);
      layers.unshift({ image, picture: address ? pictureAt(address) : undefined, size, repeat, position, box });
    }
    const color = styleOf(node, "background-color");
    if (color) layers.unshift({ color });
  }
  return layers;
}

/** The styles of a canvas that would change its picture in a browser, and are not applied. */
export const ignoredStyles = (canvas: Element): string[] =>
  ["filter", "opacity", "mix-blend-mode", "clip-path", "mask-image"].filter(
    (name) => !/^(|none|normal|1|initial)$/.test(styleOf(canvas, name)),
  );
