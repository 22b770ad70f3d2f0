import { gsap } from "gsap";

export default {
  size: [64, 48],
  init() {
    const box = { x: 0, y: 0 };
    gsap
      .timeline()
      .to(box, { x: 56, duration: 1, ease: "none" })
      .to(box, { y: 40, duration: 2, ease: "bounce.out" }, 0.2);
    return box;
  },
  draw(ctx, { x, y }) {
    ctx.fillStyle = "white";
    ctx.fillRect(x, y, 8, 8);
  },
};
