import { defineScene } from "motionsim";

export default defineScene({
  size: [400, 300],
  background: "#f4f1ea",
  persist: true,
  draw(ctx, _, { time, rate }) {
    ctx.strokeStyle = `hsl(${200 + 2 * time} 70% 40%)`;
    ctx.lineWidth = 0.8;
    for (let part = 0; part <= 4; part++) {
      const t = time + part / 4 / rate;
      const swing = Math.exp(-t / 50);
      const x = 110 * Math.sin(4.02 * t) + 70 * Math.sin(6 * t + 1);
      const y = 80 * Math.cos(4 * t) + 55 * Math.sin(6.02 * t);
      ctx.lineTo(200 + swing * x, 150 + swing * y);
    }
    ctx.stroke();
  },
});
