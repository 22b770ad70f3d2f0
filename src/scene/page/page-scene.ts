import { over } from "../../base/blend.js";
import { hexColor, parseColor } from "../../raster/color.js";
import type { Pointer } from "../../sim/input.js";
import type { Params } from "../../sim/params.js";
import type { Context2D, Scene } from "../../sim/scene.js";
import { currentSimulation } from "../../sim/simulation.js";
import type { EvaluationSpec } from "../scene-program.js";
import { type BackgroundLayer, canPaint, paintBackground } from "./background.js";
import { FRAME_RATE, type PageRun } from "./page-run.js";
import type { Stage } from "./page-source.js";

const WHITE = -1;

/** What layers come to where all are plain colours, and otherwise what their colours alone do. */
const flatColor = (layers: BackgroundLayer[]): string =>
  hexColor(layers.reduce((below, layer) => over(("color" in layer && parseColor(layer.color)) || 0, below), WHITE));

/** All that is needed of a page to plan a render. */
export const pageSettings = ({ size }: Stage) => ({ size, rate: FRAME_RATE, persist: true });

function showCanvas(ctx: Context2D, run: PageRun, { size, bitmap, isPixelated }: Stage): void {
  const canvas = run.window.backingOf(run.canvas);
  const { width, height } = canvas;
  if (!width || !height) return;
  if (width === bitmap[0] && height === bitmap[1]) ctx.scale(size[0] / width, size[1] / height);
  else {
    // The output has one size, so a canvas that has taken another is fitted into it.
    const scale = Math.min(size[0] / width, size[1] / height);
    ctx.transform(scale, 0, 0, scale, (size[0] - width * scale) / 2, (size[1] - height * scale) / 2);
  }
  ctx.imageSmoothingEnabled = !isPixelated;
  ctx.imageSmoothingQuality = "medium";
  canvas.showOn(ctx);
}

/** Presents a page at frame 0 as a scene: a step is an animation frame, and drawing shows its canvas. */
export function pageScene(run: PageRun, stage: Stage, { input, transparent, params: first }: EvaluationSpec): Scene {
  const { window } = run;
  const layers = window.backgroundOf(run.canvas);
  /** Stands for a background that is one colour, which the output then starts each frame with. */
  const plain = layers.every((layer) => "color" in layer) ? JSON.stringify(layers) : undefined;
  const ignored = [...window.ignoredStyles(run.canvas), ...(layers.every(canPaint) ? [] : ["background-image"])];
  if (ignored.length) run.notices.add(`The page's CSS for ${ignored.join(" and ")} is not applied to its canvas.`);

  const passOnNotices = () => {
    const { notices } = currentSimulation();
    for (const notice of run.notices) if (!notices.includes(notice)) notices.push(notice);
  };
  /** Undefined while the mouse has not been over the page, as in a browser that has just opened it. */
  let sent: Pointer | undefined;
  const startsOver = input?.some((event) => "pointer" in event && Math.round(event.at * FRAME_RATE) === 0);
  const sendPointer = (pointer: Pointer) => {
    const { x, y, down } = pointer;
    const last = sent ?? { x: stage.size[0] / 2, y: stage.size[1] / 2, down: false };
    if (x === last.x && y === last.y && down === last.down && (sent || !startsOver)) return;
    sent = pointer;
    const [across, along] = (["width", "height"] as const).map(
      (side, axis) => window.sideOf(run.canvas, side) / stage.size[axis] || 1,
    );
    window.setPointer(run.canvas, x * across, y * along, down);
  };
  let lastParams = first;
  const sendParams = (params: Params) => {
    for (const [name, value] of Object.entries(params))
      if (`${value}` !== `${lastParams[name]}`) window.setParam(name, value);
    window.applyControls();
    lastParams = params;
  };

  return {
    ...pageSettings(stage),
    background: flatColor(layers),
    init: passOnNotices,
    step(_, { tick, params, pointer, keys }) {
      run.runFrame(tick + 1, () => {
        if (params !== lastParams) sendParams(params);
        sendPointer(pointer);
        window.setKeys([...keys]);
      });
      passOnNotices();
    },
    observe: () => ({ drawing: window.backingOf(run.canvas).record?.hash }),
    draw(ctx) {
      const now = transparent ? undefined : window.backgroundOf(run.canvas);
      if (now && (!plain || JSON.stringify(now.map((layer) => ("color" in layer ? layer : {}))) !== plain))
        paintBackground(ctx, now, stage.size);
      showCanvas(ctx, run, stage);
    },
  };
}
