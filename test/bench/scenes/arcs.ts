import { defineScene } from "motionsim";

/** Thousands of `ctx.arc` calls. */
export default defineScene({
  size: [800, 600],
  background: "#05060f",
  init: ({ random }) =>
    Array.from({ length: 3000 }, () => ({
      radius: 20 + 270 * random(),
      angle: random.angle(),
      size: 1 + 2 * random(),
    })),
  step(stars) {
    for (const star of stars) star.angle += 0.25 / Math.sqrt(star.radius);
  },
  draw(ctx, stars, { width, height }) {
    for (const { radius, angle, size } of stars) {
      ctx.fillStyle = `hsl(${Math.round(40 + radius * 0.7)} 80% 70%)`;
      ctx.beginPath();
      ctx.arc(width / 2 + 1.3 * radius * Math.cos(angle), height / 2 + radius * Math.sin(angle), size, 0, 2 * Math.PI);
      ctx.fill();
    }
  },
});
