import type { Context2D, Vec } from "motionsim";

/** Flat shapes, grouped by colour so that drawing them takes one fill for each, in the order of first use. */
export class Layers {
  readonly #paths = new Map<string, Path2D>();

  polygon(color: string, points: readonly Vec[]): this {
    const path = this.#path(color);
    path.moveTo(points[0].x, points[0].y);
    for (const { x, y } of points.slice(1)) path.lineTo(x, y);
    path.closePath();
    return this;
  }

  disc(color: string, { x, y }: Vec, radius: number): this {
    const path = this.#path(color);
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  box(color: string, x: number, y: number, width: number, height: number, rounding = 0): this {
    this.#path(color).roundRect(x, y, width, height, rounding);
    return this;
  }

  /** A rounded shape inside the polygon through the points. */
  blob(color: string, points: readonly Vec[]): this {
    const path = this.#path(color);
    const last = points[points.length - 1];
    path.moveTo((last.x + points[0].x) / 2, (last.y + points[0].y) / 2);
    for (const [i, { x, y }] of points.entries()) {
      const next = points[(i + 1) % points.length];
      path.quadraticCurveTo(x, y, (x + next.x) / 2, (y + next.y) / 2);
    }
    return this;
  }

  draw(ctx: Context2D): void {
    for (const [color, path] of this.#paths) {
      ctx.fillStyle = color;
      ctx.fill(path);
    }
  }

  #path(color: string): Path2D {
    const path = this.#paths.get(color) ?? new Path2D();
    this.#paths.set(color, path);
    return path;
  }
}
