import { defineScene } from "motionsim";

/** A state of very many small objects, of which a few are drawn. */
export default defineScene({
  params: { count: 1_000_000 },
  init: ({ params, random }) =>
    Array.from({ length: params.count }, () => ({
      x: 640 * random(),
      y: 360 * random(),
      vx: random() - 0.5,
      vy: random() - 0.5,
    })),
  step(dots) {
    for (const dot of dots) [dot.x, dot.y] = [dot.x + dot.vx, dot.y + dot.vy];
  },
  draw(ctx, dots) {
    ctx.fillStyle = "white";
    for (let i = 0; i < dots.length; i += 1000) ctx.fillRect(dots[i].x, dots[i].y, 2, 2);
  },
});
