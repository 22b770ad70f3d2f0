import type { Canvas, Path2D, SKRSContext2D } from "@napi-rs/canvas";
import type { Pixels } from "../../sim/scene.js";
import { hexColor } from "../color.js";
import { allPlaces } from "../context/stage-images.js";
import { IDENTITY, type Matrix, multiply, placementMatrix, type StageState } from "../context/stage-state.js";
import type { Framebuffer } from "../framebuffer.js";
import { type Bitmap, bitmapOf, resample } from "../picture.js";
import { PATH_CALLS } from "../record/path.js";
import { DrawingRecord } from "../record/record.js";
import { outlineText } from "../text/outline.js";
import { type Clip, type Item, isOpaque, type ShapeItem } from "./items.js";
import {
  invert,
  type Outline,
  PathBuilder,
  parseOutline,
  type Rectangle,
  rectangleOutline,
  stretchOf,
  transformOutline,
} from "./outline.js";
import { paintOf } from "./paints.js";
import { patchBetween } from "./patch.js";

/** Segments and images. Viewers are slow on a drawing of more, such as one that has built up, so it becomes one image. */
const MOST_PARTS = 500_000;
/** Each patch costs two copies of the frame. After this many, the rest of the drawing goes into the last. */
const MOST_PATCHES = 24;
/** A canvas that is enlarged more than this is meant to show its pixels, or their blur. */
const MOST_GROUP_STRETCH = 1.5;

const PAINTING = /^(fill|stroke|fillRect|strokeRect|fillText|strokeText|drawImage|clearRect|putImageData|pixels)$/;

const lists = new WeakMap<DrawingRecord, DisplayList>();

export const displayListOf = (record: DrawingRecord | undefined): DisplayList | undefined =>
  record && lists.get(record);

/**
 * Follows the calls on a framebuffer, and lists them as shapes and images. What only pixels can show is left to the
 * framebuffer, and the pixels that it changed are listed as a patch.
 */
export class DisplayList {
  readonly #framebuffer: Framebuffer;
  readonly #state: StageState;
  #items: Item[] = [];
  #parts = 0;
  #patches = 0;
  /** Set from the first call that needs a patch until the next that does not. */
  #patching: { before: Int32Array | undefined } | undefined;
  /** What other canvases have been given, until the next change. */
  #shared: { items?: readonly Item[]; image?: Canvas } = {};
  #isPasting = false;
  #path = new PathBuilder();
  /** The clip of the stage, and then that of each saved state and the current one. */
  #clips: (Clip | undefined)[] = [];

  constructor(framebuffer: Framebuffer, state: StageState) {
    this.#framebuffer = framebuffer;
    this.#state = state;
    lists.set(framebuffer.record as DrawingRecord, this);
  }

  /** The drawing so far. With `finished`, the pixels in which that differs are painted over it. */
  items(finished?: Pixels): readonly Item[] {
    this.#endPatch();
    this.#shared.items ??= [...this.#items];
    if (!finished) return this.#shared.items;
    const patch = patchBetween(this.#framebuffer.snapshot().data, finished);
    return patch ? [...this.#items, ...patch] : (patchBetween(undefined, finished) as Item[]);
  }

  observe(name: string, args: readonly unknown[]): void {
    const clips = this.#clips;
    if ((PATH_CALLS as readonly string[]).includes(name)) this.#path.add(name, args, this.#state.pixelMatrix());
    else if (name === "beginPath") this.#path = new PathBuilder();
    else if (name === "save") clips.push(clips.at(-1));
    else if (name === "restore" && clips.length > 2) clips.pop();
    else if (name === "clip") {
      const outline = isPath(args[0])
        ? transformOutline(outlineOf(args[0]), this.#state.pixelMatrix())
        : [...this.#path.outline];
      clips.push({ outline, rule: ruleOf(args), within: clips.pop() });
    } else if (name === "resetState") this.#resetState(clips[0]);
    else if (name === "clear") this.#clear();
    else if (name === "paste") this.#paste(...(args as [DrawingRecord, number, number]));
    else if (name === "pixels" && this.#isPasting) this.#isPasting = false;
    else if (PAINTING.test(name)) {
      if (!this.#list(name, args)) this.#startPatch();
      this.#shared = {};
    }
  }

  #resetState(stage: Clip | undefined): void {
    this.#clips = [stage, stage];
    this.#path = new PathBuilder();
  }

  #clear(): void {
    const { bounds, size } = this.#framebuffer;
    const stage: Rectangle = [bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top];
    const hasBars = stage[2] < size.width || stage[3] < size.height;
    this.#resetState(hasBars ? { outline: rectangleOutline(...stage), rule: "nonzero", within: undefined } : undefined);
    this.#startAgain();
  }

  #forget(): void {
    this.#items = [];
    this.#parts = this.#patches = 0;
    this.#patching = undefined;
    this.#shared = {};
  }

  /** Leaves the background alone in the list. */
  #startAgain(): void {
    const { background, size } = this.#framebuffer;
    const whole: Rectangle = [0, 0, size.width, size.height];
    this.#forget();
    const placed = { matrix: IDENTITY, clip: undefined, opacity: 1 };
    if (typeof background !== "number") {
      const source = displayListOf(DrawingRecord.find(background.image));
      if (source) this.#add({ ...placed, items: source.items() }, source.#parts);
      else this.#add({ ...placed, image: background.image, isSmooth: true }, 1);
    } else if (background !== 0) {
      const paint = { rgb: hexColor(background), opacity: 1 };
      this.#add({ ...placed, outline: rectangleOutline(...whole), paint, style: "nonzero" }, 1);
    }
  }

  #paste(record: DrawingRecord, left: number, top: number): void {
    const source = displayListOf(record);
    if (!source || this.#isFull()) return;
    const { width, height } = source.#framebuffer.size;
    const clip: Clip = { outline: rectangleOutline(left, top, width, height), rule: "nonzero", within: undefined };
    this.#add({ items: source.items(), matrix: [1, 0, 0, 1, left, top], clip }, source.#parts);
    this.#shared = {};
    this.#isPasting = true;
  }

  /** Lists a call that paints. Returns false if only pixels can show it. */
  #list(name: string, args: readonly unknown[]): boolean {
    const [{ ctx, fonts }, matrix] = [this.#framebuffer, this.#state.pixelMatrix()];
    const rectangle = args.slice(0, 4).map((arg) => (typeof arg === "object" ? 0 : Number(arg))) as Rectangle;
    if (name === "clearRect" && this.#covers(rectangle)) {
      this.#startAgain();
      return true;
    }
    if (name === "putImageData" && args.length < 7 && !this.#clips[0] && !Number(args[1]) && !Number(args[2])) {
      const [image, stage] = [args[0] as Partial<ImageData> | undefined, this.#framebuffer.placement];
      if (Number(image?.width) >= stage.width && Number(image?.height) >= stage.height) this.#forget();
    }
    if (!/^(fill|stroke|draw)/.test(name) || this.#state.hasEffects()) return false;
    // A transform that flattens everything leaves nothing to see.
    if (!invert(matrix).every(Number.isFinite)) return true;
    if (name === "drawImage") return !this.#isFull() && this.#listImage(bitmapOf(args[0]), args.slice(1).map(Number));

    const isFill = name.startsWith("fill");
    const paint = paintOf(isFill ? ctx.fillStyle : ctx.strokeStyle);
    const opacity = ctx.globalAlpha;
    if (!paint) return false;
    if (name === "fillRect" && isOpaque({ paint, opacity }) && this.#covers(rectangle)) this.#startAgain();
    if (this.#isFull()) return false;

    let outline: Outline;
    if (name.endsWith("Rect")) outline = rectangle.every(Number.isFinite) ? rectangleOutline(...rectangle) : [];
    else if (name.endsWith("Text")) {
      const data = outlineText(ctx as unknown as SKRSContext2D, fonts, [...args]);
      if (data === undefined) return false;
      outline = parseOutline(data);
    } else outline = isPath(args[0]) ? outlineOf(args[0]) : transformOutline(this.#path.outline, invert(matrix));
    const { lineWidth, lineCap, lineJoin, miterLimit, lineDashOffset } = ctx;
    const style: ShapeItem["style"] = isFill
      ? ruleOf(name === "fill" ? args : [])
      : { lineWidth, lineCap, lineJoin, miterLimit, lineDashOffset, dashes: ctx.getLineDash() };
    if (outline.length > 0)
      this.#add({ outline, paint, opacity, style, matrix, clip: this.#clips.at(-1) }, outline.length);
    return true;
  }

  #listImage(bitmap: Bitmap | undefined, place: number[]): boolean {
    if (!bitmap) return true;
    const { globalAlpha: opacity, imageSmoothingEnabled: isSmooth } = this.#framebuffer.ctx;
    const { image, width, height, scaleX, scaleY } = bitmap;
    const source = displayListOf(DrawingRecord.find(image));
    const [x, y, w, h, toX, toY, toW, toH] = allPlaces(bitmap, place);
    if (source === this || !(Math.min(w, h, toW, toH) > 0) || !place.every(Number.isFinite)) return false;
    const toPlace: Matrix = [toW / w, 0, 0, toH / h, toX - (x * toW) / w, toY - (y * toH) / h];
    const fromUnits = multiply(this.#state.pixelMatrix(), toPlace);
    const matrix = multiply(fromUnits, invert(placementMatrix(bitmap)));
    const [fromX, fromY] = [Math.max(x, 0), Math.max(y, 0)];
    const shown: Rectangle = [fromX, fromY, Math.min(x + w, width) - fromX, Math.min(y + h, height) - fromY];
    if (shown[2] <= 0 || shown[3] <= 0) return true;
    const within = this.#clips.at(-1);
    const cut: Clip = { outline: transformOutline(rectangleOutline(...shown), fromUnits), rule: "nonzero", within };

    const { size } = source ? source.#framebuffer : { size: undefined };
    const isItsCanvas = size?.width === image.width && size.height === image.height;
    if (source && isItsCanvas && opacity === 1 && stretchOf(matrix) <= MOST_GROUP_STRETCH) {
      this.#add({ items: source.items(), matrix, clip: cut }, source.#parts);
      return true;
    }
    const isWhole = shown[2] * scaleX > image.width - 0.01 && shown[3] * scaleY > image.height - 0.01;
    const item = { image, matrix, opacity, isSmooth, clip: isWhole ? within : cut };
    // A canvas may change before the list is written, and an SVG has no pixels of its own.
    if (source) item.image = source.#shared.image ??= resample(bitmapOf(image) as Bitmap, image.width, image.height);
    else if (bitmap.isVector) {
      const stretch = Math.min(stretchOf(matrix), 4096 / Math.max(width, height));
      item.image = resample(bitmap, Math.ceil(width * stretch), Math.ceil(height * stretch));
      item.matrix = multiply(matrix, [width / item.image.width, 0, 0, height / item.image.height, 0, 0]);
    }
    this.#add(item, 1);
    return true;
  }

  /** Whether a rectangle in the context's units takes in the whole stage, with no clip in its way. */
  #covers([x, y, width, height]: Rectangle): boolean {
    const [[a, b, c, d, e, f], { left, top, right, bottom }] = [this.#state.pixelMatrix(), this.#framebuffer.bounds];
    const spans = (from: number, to: number, min: number, max: number) =>
      Math.min(from, to) < min + 0.01 && Math.max(from, to) > max - 0.01;
    const isPlain = !b && !c && this.#clips.at(-1) === this.#clips[0] && Number.isFinite(x + y + width + height);
    return (
      isPlain &&
      spans(a * x + e, a * (x + width) + e, left, right) &&
      spans(d * y + f, d * (y + height) + f, top, bottom)
    );
  }

  #isFull(): boolean {
    if (this.#parts > MOST_PARTS) {
      this.#forget();
      this.#patches = Infinity;
    }
    return this.#patches >= MOST_PATCHES;
  }

  #add(item: Item, parts: number): void {
    this.#endPatch();
    this.#items.push(item);
    this.#parts += parts;
  }

  #startPatch(): void {
    if (this.#patching) return;
    this.#patching = { before: this.#items.length > 0 ? this.#framebuffer.snapshot().data.slice() : undefined };
    this.#patches++;
  }

  #endPatch(): void {
    if (!this.#patching) return;
    const after = this.#framebuffer.snapshot();
    // A canvas that is drawn elsewhere at every step would gain a patch each time.
    const patch = this.#patches > MOST_PATCHES ? undefined : patchBetween(this.#patching.before, after);
    this.#patching = undefined;
    if (patch) this.#items.push(...patch);
    else this.#items = patchBetween(undefined, after) as Item[];
    this.#parts++;
  }
}

const isPath = (value: unknown): value is Path2D => typeof value === "object" && value !== null;
const outlineOf = (path: Path2D): Outline => parseOutline(path.toSVGString());
const ruleOf = (args: readonly unknown[]): CanvasFillRule => (args.includes("evenodd") ? "evenodd" : "nonzero");
