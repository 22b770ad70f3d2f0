import { defineScene } from "motionsim";

/** Text and gradients: a bar chart that changes. */
export default defineScene({
  size: [800, 600],
  init: ({ random }) => Array.from({ length: 12 }, () => ({ value: random.range(20, 80), drift: 0 })),
  step(bars, { random }) {
    for (const bar of bars) {
      bar.drift = 0.95 * bar.drift + random.range(-0.1, 0.1) + (55 - bar.value) * 0.0005;
      bar.value += bar.drift;
    }
  },
  draw(ctx, bars, { time, width, height }) {
    const page = ctx.createLinearGradient(0, 0, width, height);
    page.addColorStop(0, "#fdfcfb");
    page.addColorStop(1, "#d5dcef");
    ctx.fillStyle = page;
    ctx.fillRect(0, 0, width, height);
    ctx.fillStyle = "#223";
    ctx.font = "bold 30px sans-serif";
    ctx.fillText(`Requests by region, ${time.toFixed(1)} s`, 40, 56);
    ctx.font = "16px sans-serif";
    bars.forEach(({ value }, row) => {
      const y = 90 + row * 41;
      const fill = ctx.createLinearGradient(140, 0, 140 + value * 6, 0);
      fill.addColorStop(0, `hsl(${200 + row * 12} 70% 45%)`);
      fill.addColorStop(1, `hsl(${230 + row * 12} 80% 62%)`);
      ctx.fillStyle = fill;
      ctx.beginPath();
      ctx.roundRect(140, y, value * 6, 28, 6);
      ctx.fill();
      ctx.fillStyle = "#223";
      ctx.fillText(`Region ${row + 1}`, 40, y + 20);
      ctx.fillText(value.toFixed(1), 150 + value * 6, y + 20);
    });
  },
});
