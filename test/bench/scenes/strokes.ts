import { defineScene } from "motionsim";

/** Strokes over a gradient that is filled anew in every frame. */
export default defineScene({
  size: [800, 600],
  draw(ctx, _state, { time, width, height }) {
    const sky = ctx.createLinearGradient(0, 0, 0, height);
    sky.addColorStop(0, "#1d3b73");
    sky.addColorStop(1, "#f2a97f");
    ctx.fillStyle = sky;
    ctx.fillRect(0, 0, width, height);
    ctx.lineWidth = 2.5;
    for (let line = 0; line < 10; line++) {
      ctx.strokeStyle = `hsl(${line * 36} 85% 70%)`;
      ctx.beginPath();
      for (let x = 60; x <= width - 60; x += 10) {
        ctx.lineTo(x, 75 + line * 50 + 30 * Math.sin(x / 70 + time * (1 + line / 6)) + 8 * Math.sin(x / 23 - time * 3));
      }
      ctx.stroke();
    }
  },
});
