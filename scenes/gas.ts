import { defineScene, drawParticles, fonts, palette } from "motionsim";
import { colorMap, Discs, drawLabel, Histogram, plotHistogram, tex } from "motionsim/figures";

const BOX = { x: 24, y: 56, width: 336, height: 282 };
const PLOT = { x: 380, width: 240 };

/** The histogram and the colours span speeds up to so many times the first speed. */
const SPAN = 3;

const heat = colorMap(["#3d4fc4", palette.sky, palette.mint, palette.amber, palette.coral, "#ff9db0", "#ffffff"]);

/** The Maxwell-Boltzmann law in two dimensions, for discs of mass 1 whose mean kinetic energy is `kT`. */
const maxwell = (speed: number, kT: number) => (speed / kT) * Math.exp((-speed * speed) / (2 * kT));

export default defineScene({
  description: "Elastic discs that start at one speed, and settle into the Maxwell-Boltzmann law",
  size: [640, 360],
  rate: 60,
  duration: 12,
  background: palette.night,
  params: {
    count: { default: 2000, min: 10, max: 20_000, integer: true, help: "How many discs" },
    packing: { default: 0.16, min: 0.01, max: 0.35, help: "Share of the box that the discs cover" },
    speed: { default: 40, min: 5, max: 200, help: "Every disc's first speed, in stage units a second" },
    gravity: { default: 0, min: 0, max: 100, help: "Stage units a second squared" },
    start: { default: "cloud", choices: ["cloud", "even"], help: "Packed in a round cloud, or all over the box" },
  },
  presets: { atmosphere: { gravity: 25, start: "even" }, few: { count: 120 } },

  init({ params: { count, packing, speed, gravity, start }, random }) {
    const discs = new Discs({ bounds: BOX, gravity });
    const radius = Math.sqrt((packing * BOX.width * BOX.height) / (Math.PI * count));
    const columns = Math.ceil(Math.sqrt((count * BOX.width) / BOX.height));
    for (let i = 0; i < count; i++) {
      // A sunflower's spiral packs a circle evenly.
      const [turn, reach] = [2.39996 * i, 1.4 * radius * Math.sqrt(i + 0.5)];
      const [x, y] =
        start === "cloud"
          ? [BOX.width / 2 + reach * Math.cos(turn), BOX.height / 2 + reach * Math.sin(turn)]
          : [(((i % columns) + 0.5) * BOX.width) / columns, ((i + 0.5) * BOX.height) / count];
      const heading = random.angle();
      discs.add({ x: BOX.x + x, y: BOX.y + y, vx: speed * Math.cos(heading), vy: speed * Math.sin(heading), radius });
    }
    // Falling speeds the discs up, and the histogram leaves room for that.
    const typical = Math.sqrt(speed * speed + (gravity * BOX.height) / 2);
    const speeds = new Histogram({ range: [0, SPAN * typical], bins: 32, smoothing: 0.9 }).update(discs.speeds());
    return { discs, speeds, energy: discs.energy() };
  },

  step(state, { dt }) {
    const { discs, speeds } = state;
    discs.step(dt);
    state.energy = discs.energy();
    speeds.update(discs.speeds());
  },

  backdrop(ctx) {
    drawLabel(ctx, "Gas", BOX.x, 28, { size: 19, font: fonts.title, color: palette.paper });
    ctx.fillStyle = "#0e1429";
    ctx.strokeStyle = "#3a4778";
    ctx.roundRect(BOX.x - 1, BOX.y - 1, BOX.width + 2, BOX.height + 2, 3);
    ctx.fill();
    ctx.stroke();
    const law = tex`f(v) = \frac{mv}{kT}\, e^{-mv^2 / 2kT}`;
    law.draw(ctx, PLOT.x + PLOT.width / 2 + 20, 319, { size: 17, color: palette.paper, align: "center" });
  },

  draw(ctx, { discs, speeds, energy }, { alpha }) {
    const fastest = speeds.range[1];
    const kT = discs.kineticEnergy() / discs.count;
    const color = discs.speeds().map((speed) => heat.packed(speed / fastest));
    drawParticles(ctx, discs, { size: discs.radius, color, alpha });
    plotHistogram(ctx, speeds, {
      ...PLOT,
      y: 50,
      height: 232,
      title: "Speeds",
      legend: ["discs", "Maxwell–Boltzmann"],
      colors: [palette.mint, palette.paper],
      xAxis: { label: tex`v` },
      yAxis: { label: tex`f(v)` },
      curve: (speed) => maxwell(speed, kT),
      barColor: (speed) => heat(speed / fastest),
    });
    const reading = `${discs.count} discs   energy ${energy.toFixed(2)}`;
    drawLabel(ctx, reading, BOX.x + BOX.width, 30, {
      size: 10.5,
      font: fonts.figures,
      color: palette.muted,
      align: "right",
    });
  },
});
