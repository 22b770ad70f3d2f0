import { defineScene } from "motionsim";

const chime = {
  seconds: 1.5,
  synthesize(samples, rate) {
    for (let i = 0; i < samples.length; i++) samples[i] = 0.3 * Math.sin((2764 * i) / rate) * (1 - i / samples.length);
  },
};

/** Lets a test stop the render at a known place: while the file exists, the step waits, and says that it does. */
function waitAtGate() {
  const gate = globalThis.outside?.env("CHIME_GATE");
  if (!gate || !outside.exists(gate)) return;
  outside.write(`${gate}.reached`);
  while (outside.exists(gate)) outside.sleep(10);
}

/** A random walk whose chimes ring on across chunks. */
export default defineScene({
  size: [64, 48],
  rate: 60,
  duration: 7,
  background: "#10131a",
  init: () => ({ x: 32, y: 24 }),
  step(dot, { random, tick, cue }) {
    dot.x = (dot.x + 64 + 6 * (random() - 0.5)) % 64;
    dot.y = (dot.y + 48 + 6 * (random() - 0.5)) % 48;
    if (tick % 34 === 0) cue(chime, { pan: random() - 0.5 });
    if (tick === 260) waitAtGate();
  },
  draw(ctx, dot, { time }) {
    ctx.fillStyle = `hsl(${40 * time} 80% 60%)`;
    ctx.beginPath();
    ctx.arc(dot.x, dot.y, 9, 0, 2 * Math.PI);
    ctx.fill();
  },
});
