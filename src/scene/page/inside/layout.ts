// Sizes of elements, for pages that fit their canvas to a container. Every element lies at the window's top left corner.

import { splitList } from "../css-list.js";
import { classes, document } from "./dom.js";
import { extend, host } from "./host.js";
import { isDisplayed, styleOf } from "./styles.js";

type Side = "width" | "height";

const ENDS = { width: ["left", "right"], height: ["top", "bottom"] };
const FONT_SIZE = 16;
const INLINE = /^(span|a|b|i|em|strong|label|button|input|select|script|style|br)$/;

const windowSide = (side: Side) => host.window[side === "width" ? 0 : 1];

/** A CSS length in pixels, or NaN. `whole` gives what 100% stands for. */
function pixelsOf(length: string, whole: () => number): number {
  const [, name, inside] = /^(calc|min|max|clamp)\((.*)\)$/.exec(length) ?? [];
  if (name) {
    const sum = (terms: string) =>
      terms.split(/ (?=[+-] )/).reduce((total, term) => total + pixelsOf(term.replace(/^([+-]) /, "$1"), whole), 0);
    const values = splitList(inside).map(sum);
    return name === "clamp"
      ? Math.max(values[0], Math.min(values[1], values[2]))
      : name === "max"
        ? Math.max(...values)
        : Math.min(...values);
  }
  const [, amount, unit] = /^([+-]?[\d.]+)(?:[dsl](?=v))?([a-z%]*)$/.exec(length) ?? [];
  const [vw, vh] = host.window.map((side) => side / 100);
  const units: Record<string, number> = {
    "": 1,
    px: 1,
    em: FONT_SIZE,
    rem: FONT_SIZE,
    vw,
    vh,
    vmin: Math.min(vw, vh),
    vmax: Math.max(vw, vh),
  };
  return Number(amount) * (unit === "%" ? whole() / 100 : units[unit]);
}

const isPositioned = (element: Element) => /absolute|fixed/.test(styleOf(element, "position"));

/** Margins or paddings, on both ends together. */
function spacing(element: Element, kind: "margin" | "padding", side: Side): number {
  const usual = kind === "margin" && element.localName === "body" ? "8px" : "0";
  const ends = ENDS[side].map((end) =>
    pixelsOf(styleOf(element, `${kind}-${end}`) || usual, () => roomFor(element, "width")),
  );
  return (ends[0] || 0) + (ends[1] || 0);
}

/** What a percentage of an element is of. NaN for a height that itself follows the contents. */
function roomFor(element: Element, side: Side): number {
  let parent = element.parentElement;
  if (isPositioned(element))
    while (parent && !/absolute|fixed|relative/.test(styleOf(parent, "position"))) parent = parent.parentElement;
  if (!parent || styleOf(element, "position") === "fixed") return windowSide(side);
  return side === "width" ? contentSide(parent, side) : givenSide(parent, side);
}

function givenSide(element: Element, side: Side, property: string = side): number {
  const pixels = pixelsOf(styleOf(element, property), () => roomFor(element, side));
  return styleOf(element, "box-sizing") === "border-box" ? pixels - spacing(element, "padding", side) : pixels;
}

function automaticSide(element: Element, side: Side): number {
  if (element.localName === "canvas" || element.localName === "img") {
    const [picture, other] = [element as HTMLCanvasElement, side === "width" ? "height" : "width"] as const;
    return (givenSide(element, other) * picture[side]) / picture[other] || picture[side];
  }
  const isStretched = isPositioned(element)
    ? styleOf(element, "inset") || ENDS[side].every((end) => styleOf(element, end))
    : side === "width" && !INLINE.test(element.localName);
  if (isStretched) return roomFor(element, side) - spacing(element, "margin", side) - spacing(element, "padding", side);
  // Children's widths would ask for this one's again.
  const children = [...element.children].filter(
    (child) => (side === "height" || child.localName === "canvas") && !isPositioned(child),
  );
  const contents = children.reduce(
    (sum, child) => sum + (side === "height" ? sideOf(child, side) : (child as HTMLCanvasElement).width),
    0,
  );
  return element.localName === "body"
    ? Math.max(contents, windowSide(side) - spacing(element, "margin", side))
    : contents;
}

function contentSide(element: Element, side: Side): number {
  const given = givenSide(element, side);
  const wanted = Number.isNaN(given) ? automaticSide(element, side) : given;
  return Math.max(
    givenSide(element, side, `min-${side}`) || 0,
    Math.min(wanted, givenSide(element, side, `max-${side}`) || Infinity),
  );
}

/** With its padding, in CSS pixels. */
export function sideOf(element: Element, side: Side): number {
  if (element === document.documentElement) return windowSide(side);
  return isDisplayed(element) ? contentSide(element, side) + spacing(element, "padding", side) : 0;
}

const DEFAULT_STYLES: Record<string, string> = {
  ...{ display: "block", position: "static", visibility: "visible", opacity: "1", direction: "ltr", transform: "none" },
  ...{ color: "rgb(0, 0, 0)", "background-color": "rgba(0, 0, 0, 0)", "font-size": "16px", "font-family": "serif" },
  ...{
    "font-style": "normal",
    "font-weight": "400",
    "font-variant": "normal",
    "font-stretch": "100%",
    "line-height": "normal",
  },
};

function getComputedStyle(element: Element): object {
  const getPropertyValue = (name: string) => {
    if (name === "width" || name === "height") return `${contentSide(element, name)}px`;
    return (
      styleOf(element, name) || DEFAULT_STYLES[name] || (/^(margin|padding|border.*width)/.test(name) ? "0px" : "")
    );
  };
  const get = (own: object, name: string | symbol) =>
    name in own || typeof name === "symbol"
      ? Reflect.get(own, name)
      : getPropertyValue(name.replace(/[A-Z]/g, "-$&").toLowerCase());
  return new Proxy({ getPropertyValue }, { get });
}

export function installLayout(): void {
  const { prototype } = classes.Element;
  for (const [side, ending] of [
    ["width", "Width"],
    ["height", "Height"],
  ] as const) {
    for (const kind of ["client", "offset", "scroll"]) {
      Object.defineProperty(prototype, kind + ending, {
        configurable: true,
        get() {
          return Math.round(sideOf(this, side));
        },
      });
    }
  }
  extend(prototype, {
    ...{ offsetLeft: 0, offsetTop: 0, clientLeft: 0, clientTop: 0, scrollLeft: 0, scrollTop: 0, offsetParent: null },
    getBoundingClientRect() {
      const [width, height] = [sideOf(this, "width"), sideOf(this, "height")];
      return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
    },
    getClientRects() {
      return isDisplayed(this) ? [this.getBoundingClientRect()] : [];
    },
  });
  Object.assign(globalThis, { getComputedStyle });
}
