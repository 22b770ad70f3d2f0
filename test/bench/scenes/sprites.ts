import { defineScene } from "motionsim";

/** Many sprites: plain `drawImage` calls, at sub-pixel places. */
export default defineScene({
  size: [800, 600],
  background: "#141826",
  params: { count: 400 },
  init: ({ random, params, width, height }) =>
    Array.from({ length: params.count }, () => ({
      x: random() * width,
      y: random() * height,
      vx: random.range(-3, 3),
      vy: random.range(-3, 3),
      look: random.int(0, 5),
    })),
  step(sprites, { width, height }) {
    for (const sprite of sprites) {
      sprite.x += sprite.vx;
      sprite.y += sprite.vy;
      if (sprite.x < 0 || sprite.x > width) sprite.vx *= -1;
      if (sprite.y < 0 || sprite.y > height) sprite.vy *= -1;
    }
  },
  prepare: ({ paint }) =>
    [0, 45, 130, 190, 230, 300].map((hue) =>
      paint(18, 18, (ctx) => {
        const shade = ctx.createRadialGradient(7, 7, 1, 9, 9, 9);
        shade.addColorStop(0, `hsl(${hue} 90% 80%)`);
        shade.addColorStop(1, `hsl(${hue} 80% 45%)`);
        ctx.fillStyle = shade;
        ctx.arc(9, 9, 8, 0, 2 * Math.PI);
        ctx.fill();
      }),
    ),
  draw(ctx, sprites, { prepared }) {
    for (const { x, y, look } of sprites) ctx.drawImage(prepared[look], x - 9, y - 9);
  },
});
