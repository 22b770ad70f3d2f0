import { defineScene } from "motionsim";

export default defineScene({
  size: [320, 180],
  background: "#10131a",
  params: { gravity: 0.5, radius: { default: 12, min: 1, max: 80, help: "Ball radius" } },
  presets: { moon: { gravity: 0.08 } },
  init: ({ random, width }) => ({ x: 20 + random() * (width - 40), y: 0, vy: 0 }),
  step(ball, { params, height }) {
    ball.vy += params.gravity;
    ball.y += ball.vy;
    const floor = height - params.radius;
    if (ball.y > floor) [ball.y, ball.vy] = [floor, -0.8 * ball.vy];
  },
  draw(ctx, ball, { params }) {
    ctx.fillStyle = "tomato";
    ctx.beginPath();
    ctx.arc(ball.x, ball.y, params.radius, 0, 2 * Math.PI);
    ctx.fill();
  },
});
