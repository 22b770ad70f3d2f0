import { overlay } from "motionsim";
import { fireworks } from "motionsim/scenes";

export default overlay(fireworks, (ctx, { width, height, time }) => {
  ctx.globalAlpha = Math.min(1, time);
  ctx.font = `bold ${width / 11}px sans-serif`;
  ctx.textAlign = "center";
  ctx.fillStyle = "white";
  ctx.fillText("Happy New Year", width / 2, 0.72 * height);
});
