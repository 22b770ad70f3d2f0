import { Body, Plane, Sphere, Vec3, World } from "cannon-es";

export default {
  size: [64, 48],
  init() {
    const world = new World({ gravity: new Vec3(0, 0, -9.8) });
    const ball = new Body({
      mass: 1,
      shape: new Sphere(0.4),
      position: new Vec3(1, 0, 3),
      velocity: new Vec3(2, 0, 0),
    });
    world.addBody(new Body({ type: Body.STATIC, shape: new Plane() }));
    world.addBody(ball);
    return { world, ball };
  },
  step: ({ world }) => world.fixedStep(),
  draw(ctx, { ball: { position } }) {
    ctx.fillStyle = "white";
    ctx.fillRect(10 * position.x - 4, 40 - 10 * position.z, 8, 8);
  },
};
