import type { Placement } from "../../../../raster/context/stage.js";
import { byId } from "../dom.js";
import type { Point } from "./live-input.js";

/** Turns places on the screen into places on the stage, under whatever view and grid the picture shows. */
export class StageMap {
  /** Those of the frame that is showing. */
  placements: Placement[] = [];
  /** A drag stays with the panel that it began in. */
  #panel = 0;

  pointOf({ clientX, clientY, type, buttons }: PointerEvent): Point {
    const picture = byId<HTMLCanvasElement>("picture");
    const box = picture.getBoundingClientRect();
    const [x, y] = [
      ((clientX - box.left) / box.width) * picture.width,
      ((clientY - box.top) / box.height) * picture.height,
    ];
    const under = this.placements.findIndex(
      ({ window }) => window && x >= window.left && x < window.right && y >= window.top && y < window.bottom,
    );
    if (under >= 0 && (type === "pointerdown" || (type === "pointermove" && !buttons))) this.#panel = under;
    const stage = this.placements[this.#panel] ?? this.placements[0];
    if (!stage) return [0, 0];
    const within = (at: number, side: number) => Math.max(0, Math.min(side, at));
    return [within((x - stage.left) / stage.scaleX, stage.width), within((y - stage.top) / stage.scaleY, stage.height)];
  }
}
