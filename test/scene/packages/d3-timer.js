import { interval, timer } from "d3-timer";

export default {
  size: [64, 48],
  init() {
    const box = { x: 0, y: 0 };
    timer((elapsed) => Object.assign(box, { x: elapsed / 30 }));
    interval(() => box.y++, 100);
    return box;
  },
  draw(ctx, { x, y }) {
    ctx.fillStyle = "white";
    ctx.fillRect(x, y, 8, 8);
  },
};
