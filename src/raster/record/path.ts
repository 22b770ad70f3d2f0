import { skia } from "../canvas.js";
import type { Method } from "../context/stage.js";
import { codeOf, DrawingRecord } from "./record.js";

/** The calls that add to a path, which a context and a `Path2D` share. */
export const PATH_CALLS = [
  "arc",
  "arcTo",
  "bezierCurveTo",
  "closePath",
  "ellipse",
  "lineTo",
  "moveTo",
  "quadraticCurveTo",
  "rect",
  "roundRect",
] as const;

/** A path that keeps a record of its calls. The library's own outline of an arc depends on the machine's sines. */
export class Path2D extends skia.Path2D {
  readonly #record = DrawingRecord.of(this);

  constructor(...args: ConstructorParameters<typeof skia.Path2D>) {
    super(...args);
    this.#record.call("Path2D", args);
  }

  static {
    for (const name of [...PATH_CALLS, "addPath"] as const) {
      const [native, code] = [skia.Path2D.prototype[name] as Method, codeOf(name)];
      Path2D.prototype[name] = function (this: Path2D, ...args: unknown[]) {
        native.apply(this, args);
        this.#record.callByCode(code, args);
      };
    }
  }
}
