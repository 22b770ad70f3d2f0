// A drawing that builds up: pens drift along a field of noise, and the canvas keeps every stroke.
import { clamp, defineScene, type InitContext, palette } from "motionsim";
import { Noise } from "motionsim/figures";

const noise = new Noise("flow field");

/** From cool to warm. */
const INKS = ["#1c4fd8", "#1591d6", "#2fd0c5", "#7b4dff", "#ff4f8b", "#ff9a3d", "#ffe08a"];

/** A pen starts a little outside the stage too, so that the edges fill like the middle. */
function createPen({ width, height, random }: InitContext<unknown>) {
  const [x, y] = [random.range(-40, width + 40), random.range(-40, height + 40)];
  return { x, y, fromX: x, fromY: y, startX: x, startY: y, age: 0, life: random.int(40, 160) };
}

export default defineScene({
  description: "Pens follow a field of noise, on a canvas that is never cleared",
  size: [1280, 720],
  background: palette.night,
  persist: true,
  params: {
    pens: { default: 900, min: 1, max: 20_000, integer: true, help: "Pens that draw at once" },
    eddy: { default: 520, min: 20, max: 2000, help: "Size of the field's eddies" },
    curl: { default: 3.2, min: 0, max: 12, help: "Radians by which the field turns, at the most" },
    speed: { default: 3, min: 0.1, max: 20, help: "Distance that a pen moves each step" },
  },

  init: (context) => ({
    // Each seed takes another slice of the noise.
    slice: context.random.range(0, 1000),
    pens: Array.from({ length: context.params.pens }, () => createPen(context)),
  }),

  step({ slice, pens }, context) {
    const { eddy, curl, speed } = context.params;
    for (const pen of pens) {
      if (++pen.age > pen.life) Object.assign(pen, createPen(context));
      const heading = curl * noise.at(pen.x / eddy, pen.y / eddy, slice);
      pen.fromX = pen.x;
      pen.fromY = pen.y;
      pen.x += speed * Math.cos(heading);
      pen.y += speed * Math.sin(heading);
    }
  },

  // Only the newest piece of each line is drawn. The rest is on the canvas already.
  draw(ctx, { slice, pens }, { params }) {
    for (const { x, y, fromX, fromY, startX, startY, age, life } of pens) {
      // A line keeps the ink of the place where it began, and swells and tapers like a brush's.
      const shade = 0.5 + 0.6 * noise.at((0.8 * startX) / params.eddy, (0.8 * startY) / params.eddy, slice + 50);
      const pressure = Math.sin((Math.PI * age) / life);
      ctx.strokeStyle = INKS[clamp(Math.floor(shade * INKS.length), 0, INKS.length - 1)];
      ctx.globalAlpha = 0.55 * pressure;
      ctx.lineWidth = 0.3 + 0.7 * pressure;
      ctx.beginPath();
      ctx.moveTo(fromX, fromY);
      ctx.lineTo(x, y);
      ctx.stroke();
    }
  },
});
