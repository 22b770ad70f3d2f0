import { defineScene, fonts, palette, type Vec } from "motionsim";
import { drawLabel, Field, History, plotField, plotTimeSeries, tex } from "motionsim/figures";

/** How fast the two chemicals spread, in cells squared for each unit of time. Above 0.25 the update is unstable. */
const DIFFUSION = { u: 0.2, v: 0.1 };

const PICTURE = { x: 244, y: 22, width: 384, height: 316 };
const COLORS = ["#0e1429", "#1c2466", "#6a45c9", palette.coral, palette.amber, "#fff6dc"];

/** Puts a round drop of v into the dish. */
function drop(u: Field, v: Field, centre: Vec): void {
  for (let y = -4; y <= 4; y++) {
    for (let x = -4; x <= 4; x++) {
      if (x * x + y * y > 18) continue;
      u.set(centre.x + x, centre.y + y, 0.5);
      v.set(centre.x + x, centre.y + y, 0.3);
    }
  }
}

const mean = ({ values }: Field) => values.reduce((sum, value) => sum + value, 0) / values.length;

export default defineScene({
  description: "Gray-Scott reaction and diffusion, which grows coral, spots or stripes",
  size: [640, 360],
  duration: 12,
  warmup: 1,
  background: palette.night,
  params: {
    feed: { default: 0.0545, min: 0, max: 0.12, help: "F: the rate at which u is fed in" },
    kill: { default: 0.062, min: 0.03, max: 0.08, help: "k: the rate at which v is taken out, beyond F" },
    cells: { default: 200, min: 32, max: 600, integer: true, help: "Cells along each side of the dish" },
    speed: { default: 15, min: 1, max: 200, integer: true, help: "Updates a step, each of one unit of time" },
    drops: { default: 8, min: 0, max: 200, integer: true, help: "Drops of v at the start" },
  },
  presets: {
    coral: { feed: 0.0545, kill: 0.062 },
    spots: { feed: 0.03, kill: 0.062 },
    stripes: { feed: 0.029, kill: 0.057 },
  },

  init({ params: { cells, drops }, random }) {
    const u = new Field(cells, cells, { edges: "wrap" }).fill(1);
    const v = new Field(cells, cells, { edges: "wrap" });
    const turn = random.angle();
    for (let i = 0; i < drops; i++) {
      // A sunflower's spiral spreads them evenly.
      const [angle, reach] = [turn + 2.39996 * i, 0.45 * cells * Math.sqrt(i / drops)];
      const [x, y] = [cells / 2 + reach * Math.cos(angle), cells / 2 + reach * Math.sin(angle)];
      // Three drops that overlap make a lopsided one, which branches sooner.
      for (let k = 0; k < 3; k++) drop(u, v, { x: x + random.range(-5, 5), y: y + random.range(-5, 5) });
    }
    return { u, v, amounts: new History(12) };
  },

  step({ u, v, amounts }, { params: { feed, kill, speed, cells }, pointer, time, dt }) {
    const place = {
      x: ((pointer.x - PICTURE.x) * cells) / PICTURE.height,
      y: ((pointer.y - PICTURE.y) * cells) / PICTURE.height,
    };
    if (pointer.down && Math.min(place.x, place.y) >= 0 && Math.max(place.x, place.y) < cells) drop(u, v, place);

    const [us, vs] = [u.values, v.values];
    const [spreadU, spreadV] = [new Float64Array(us.length), new Float64Array(vs.length)];
    for (let update = 0; update < speed; update++) {
      u.laplacian(spreadU);
      v.laplacian(spreadV);
      for (let i = 0; i < us.length; i++) {
        const reacted = us[i] * vs[i] * vs[i];
        us[i] += DIFFUSION.u * spreadU[i] - reacted + feed * (1 - us[i]);
        vs[i] += DIFFUSION.v * spreadV[i] + reacted - (feed + kill) * vs[i];
      }
    }
    if (time >= -dt) amounts.add(time + dt, { u: mean(u), v: mean(v) });
  },

  backdrop(ctx) {
    drawLabel(ctx, "Reaction–diffusion", 24, 28, { size: 19, font: fonts.title, color: palette.paper });
    const style = { size: 12, color: "#c3cae2" };
    tex`\frac{\partial u}{\partial t} = D_u \nabla^2 u - uv^2 + F\,(1 - u)`.draw(ctx, 24, 76, style);
    tex`\frac{\partial v}{\partial t} = D_v \nabla^2 v + uv^2 - (F + k)\,v`.draw(ctx, 24, 114, style);
  },

  draw(ctx, { v, amounts }, { params, alpha }) {
    plotField(ctx, v, { ...PICTURE, range: [0, 0.45], colors: COLORS, ticks: 4, label: "amount of v" });
    drawLabel(ctx, `F = ${params.feed.toFixed(4)}   k = ${params.kill.toFixed(4)}`, 24, 150, {
      size: 11,
      font: fonts.figures,
      color: palette.muted,
    });
    plotTimeSeries(ctx, amounts, {
      x: 24,
      y: 190,
      width: 200,
      height: 150,
      title: "Mean amounts",
      colors: [palette.sky, palette.amber],
      alpha,
    });
  },
});
