/** The scene that `new` writes. It has no type annotations, so that it is JavaScript too. */
export const STARTER = `import { defineScene } from "motionsim";

const COLORS = ["#ff6b5e", "#ffc24b", "#4fe0b0", "#55b9ff", "#a78bfa"];

export default defineScene({
  description: "Comets that circle the pointer",
  size: [640, 360], // the stage; any output size shows the same picture
  duration: 6, // seconds
  background: "#0b1020",
  trails: 1, // seconds over which each frame fades
  warmup: 1, // seconds stepped before the first frame

  // Each parameter gets a control in the preview, and can be given with --set.
  params: {
    count: { default: 80, min: 1, max: 500, integer: true, help: "How many comets" },
    pull: { default: 0.18, min: 0, max: 1, help: "Acceleration towards the pointer" },
  },

  // Returns the first state. random is seeded: one seed always gives the same run.
  init: ({ params, random, width, height }) => ({
    comets: Array.from({ length: params.count }, () => {
      const angle = random.angle();
      const distance = random.range(50, 160);
      const speed = random.range(0.6, 1) * Math.sqrt(0.2 * distance);
      return {
        x: width / 2 + 1.5 * distance * Math.cos(angle),
        y: height / 2 + 0.8 * distance * Math.sin(angle),
        vx: -1.3 * speed * Math.sin(angle),
        vy: speed * Math.cos(angle),
      };
    }),
  }),

  // Changes the state, 30 times a second. The pointer rests at the centre until you move it.
  step({ comets }, { params, pointer }) {
    for (const comet of comets) {
      const heading = Math.atan2(pointer.y - comet.y, pointer.x - comet.x);
      comet.vx += params.pull * Math.cos(heading);
      comet.vy += params.pull * Math.sin(heading);
      comet.x += comet.vx;
      comet.y += comet.vy;
    }
  },

  // Draws the state with Canvas 2D. alpha is under 1 for a frame that falls between two steps.
  draw(ctx, { comets }, { alpha }) {
    ctx.lineCap = "round";
    for (const [index, { x, y, vx, vy }] of comets.entries()) {
      // Looks stay out of the state, so that changing one never counts as a change to the simulation.
      ctx.strokeStyle = COLORS[index % COLORS.length];
      ctx.lineWidth = 1.5 + 0.4 * (index % 7);
      ctx.beginPath();
      ctx.moveTo(x + (alpha - 2) * vx, y + (alpha - 2) * vy);
      ctx.lineTo(x + (alpha - 1) * vx, y + (alpha - 1) * vy);
      ctx.stroke();
    }
  },
});
`;
