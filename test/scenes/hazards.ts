import { defineScene } from "motionsim";

// Everything that would make plain JavaScript differ between runs or machines.
const offset = Math.random();
let nextId = 0;

export default defineScene({
  size: [96, 64],
  init() {
    const state = { id: nextId++, sum: offset, clock: [0], fired: false, big: String(3n ** 50n) };
    setTimeout(() => Object.assign(state, { fired: true }), 10_001);
    return state;
  },
  step(state) {
    const x = 0.1 + 0.8 * globalThis.Math.random();
    const inexact = "sin cos tan asin acos atan sinh cosh tanh asinh atanh exp expm1 log log1p log2 log10 cbrt";
    for (const name of inexact.split(" ")) state.sum += Math[name](x) + Math[name](x / 7);
    state.sum += Math.atan2(x, state.sum) + Math.hypot(x, 3, 7) + Math.acosh(1 + x) + x ** 1.7 + Math.sin(1e6 * x);
    state.sum = (state.sum * 1e3) % 7;
    state.clock = [Date.now(), new Date().getHours(), performance.now()];
  },
  draw(ctx, { sum }) {
    ctx.fillStyle = `hsl(${360 * Math.random()} 80% 60%)`;
    ctx.fillRect(sum * 12, 40 * Math.random(), 20, 20);
  },
});
