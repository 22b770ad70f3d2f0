import { defineScene } from "motionsim";

/** A red square that moves one unit a step along the top, over a still half-transparent grey one. */
export default defineScene({
  size: [64, 48],
  duration: 1,
  background: "#00bdf2",
  params: { speed: 1, plasma: false, beep: -1 },
  init: () => ({ x: 0 }),
  step(state, { params, tick, cue }) {
    state.x = (state.x + params.speed) % 48;
    if (tick === params.beep) cue({ seconds: 0.1, synthesize: (samples) => samples.fill(0.25) });
  },
  draw(ctx, { x }, { params, time }) {
    for (let cell = 0; params.plasma && cell < 64 * 48; cell++) {
      const [across, down] = [cell % 64, cell >> 6];
      const wave = (phase) => 128 + 100 * Math.sin(across / 9 + time * 5 + phase) * Math.cos(down / 7 - time * 3);
      ctx.fillStyle = `rgb(${wave(0)}, ${wave(0.3)}, ${wave(0.6)})`;
      ctx.fillRect(across, down, 1, 1);
    }
    ctx.fillStyle = "rgba(50, 50, 50, 0.5)";
    ctx.fillRect(32, 24, 32, 24);
    ctx.fillStyle = "#e02020";
    ctx.fillRect(x, 0, 16, 16);
  },
});
