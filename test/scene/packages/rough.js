import rough from "roughjs";

export default {
  size: [64, 48],
  background: "white",
  draw(ctx, _state, { time }) {
    rough.canvas(ctx.canvas).circle(14 + 20 * time, 24, 24, { fill: "tomato" });
  },
};
