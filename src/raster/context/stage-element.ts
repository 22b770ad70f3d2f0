import type { Context2D } from "../../sim/scene.js";
import { type Bitmap, type Drawable, resample, toBitmap } from "../picture.js";
import type { Placement } from "./stage.js";

/** A bitmap as a `data:` URL, with one pixel to a unit. */
export function dataUrlOf(bitmap: Bitmap | undefined, type?: string, quality?: number): string {
  if (!bitmap) return "data:,";
  return resample(bitmap, Math.ceil(bitmap.width), Math.ceil(bitmap.height)).toDataURL(type, quality);
}

/** What drawing packages use of a page's `<canvas>`. With no page, none of it has any effect. */
export class InertElement {
  readonly style: Record<string, string> = {};

  getAttribute(): null {
    return null;
  }

  setAttribute(): void {}

  removeAttribute(): void {}

  addEventListener(): void {}

  removeEventListener(): void {}
}

/** The `ctx.canvas` of a stage. The scene's `size` decides its size, so setting that only starts the picture again. */
export function stageElement(stage: Drawable & { ctx: Context2D; placement: Placement }): object {
  const resize = (side: "width" | "height", units: number) => {
    if (Math.abs(units - stage.placement[side]) < 1) return stage.ctx.reset();
    throw new RangeError(
      `the stage's canvas cannot take the ${side} ${units}. Set the scene's size, or draw on an OffscreenCanvas`,
    );
  };
  const element = {
    get width() {
      return stage.placement.width;
    },
    set width(units) {
      resize("width", units);
    },
    get height() {
      return stage.placement.height;
    },
    set height(units) {
      resize("height", units);
    },
    getContext: (type: string) => (type === "2d" ? stage.ctx : null),
    toDataURL: (type?: string, quality?: number) => dataUrlOf(stage[toBitmap](), type, quality),
    [toBitmap]: () => stage[toBitmap](),
  };
  return Object.defineProperties(new InertElement(), Object.getOwnPropertyDescriptors(element));
}
