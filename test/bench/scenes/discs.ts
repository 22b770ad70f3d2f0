import { createParticles, defineScene, drawParticles } from "motionsim";

/** Discs that stand still, drawn as a batch, by `ctx.arc`, or not at all. */
export default defineScene({
  size: [1920, 1080],
  params: { count: 100_000, radius: 2, by: { default: "batch", choices: ["batch", "arc", "nothing"] } },
  init({ params, random, width, height }) {
    const discs = createParticles(params.count);
    for (let i = 0; i < params.count; i++) discs.add({ x: random() * width, y: random() * height });
    return discs;
  },
  draw(ctx, discs, { params: { by, radius } }) {
    if (by === "batch") drawParticles(ctx, discs, { size: radius, color: "#55b9ff" });
    ctx.fillStyle = "#55b9ff";
    for (let i = 0; by === "arc" && i < discs.count; i++) {
      ctx.beginPath();
      ctx.arc(discs.x[i], discs.y[i], radius, 0, 2 * Math.PI);
      ctx.fill();
    }
  },
});
