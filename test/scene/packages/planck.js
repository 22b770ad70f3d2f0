import { Box, Edge, World } from "planck";

export default {
  size: [64, 48],
  init() {
    const world = new World({ gravity: { x: 0, y: 10 } });
    world.createBody().createFixture(new Edge({ x: 0, y: 4 }, { x: 7, y: 4.5 }));
    for (let i = 0; i < 4; i++) {
      world.createDynamicBody({ x: 2 + 0.3 * i, y: 2 - i }).createFixture(new Box(0.4, 0.4), { density: 1 });
    }
    return world;
  },
  step: (world, { dt }) => world.step(dt),
  draw(ctx, world) {
    ctx.fillStyle = "white";
    for (let body = world.getBodyList(); body; body = body.getNext()) {
      const { x, y } = body.getPosition();
      ctx.fillRect(10 * x - 4, 10 * y - 4, 8, 8);
    }
  },
};
