import Matter from "matter-js";

const { Bodies, Composite, Engine, Render } = Matter;

export default {
  size: [64, 48],
  init() {
    const engine = Engine.create({ gravity: { y: 0.1 } });
    Composite.add(engine.world, [
      Bodies.polygon(20, 8, 5, 6),
      Bodies.rectangle(32, 44, 64, 6, { isStatic: true, angle: 0.2 }),
    ]);
    return engine;
  },
  step: (engine) => Engine.update(engine, 1000 / 60),
  draw(ctx, engine, { width, height }) {
    Render.world(Render.create({ canvas: ctx.canvas, engine, options: { width, height, wireframes: false } }));
  },
};
