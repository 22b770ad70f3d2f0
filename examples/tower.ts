// A wrecking ball and a tower, with Rapier's WebAssembly. Needs: npm install @dimforge/rapier2d-deterministic-compat
import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import { defineScene } from "motionsim";

await RAPIER.init();

const { ColliderDesc, JointData, RigidBodyDesc, World } = RAPIER;

const COLORS = ["#ff6b5e", "#ffc24b", "#4fe0b0", "#55b9ff", "#a78bfa"];
/** Stage units to a metre. Lengths below are in metres, and y points down. */
const METRE = 30;
const FLOOR = 11;
const BRICK = { width: 1, height: 0.5 };
const PIVOT = { x: 9.5, y: 0.8 };
const ROPE = 8;
const BALL_RADIUS = 0.9;

function stackBricks(world: RAPIER.World, rows: number) {
  return Array.from({ length: rows }, (_, row) =>
    // Every other row has one brick fewer, so that each brick rests on two.
    Array.from({ length: 4 - (row % 2) }, (_, column) => {
      const x = 11.5 + (column + (row % 2) / 2) * BRICK.width * 1.02;
      const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, FLOOR - (row + 0.5) * BRICK.height));
      world.createCollider(ColliderDesc.cuboid(BRICK.width / 2, BRICK.height / 2).setFriction(0.6), body);
      return { body, row };
    }),
  ).flat();
}

function hangBall(world: RAPIER.World, density: number) {
  const pivot = world.createRigidBody(RigidBodyDesc.fixed().setTranslation(PIVOT.x, PIVOT.y));
  const ball = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(PIVOT.x - ROPE, PIVOT.y));
  world.createCollider(ColliderDesc.ball(BALL_RADIUS).setDensity(density), ball);
  world.createImpulseJoint(JointData.revolute({ x: 0, y: 0 }, { x: ROPE, y: 0 }), pivot, ball, true);
  return ball;
}

export default defineScene({
  description: "A wrecking ball and a tower, with Rapier",
  size: [640, 360],
  rate: 60,
  duration: 6,
  background: "#0b1020",
  params: {
    rows: { default: 16, min: 1, max: 20, integer: true, help: "Rows of bricks" },
    density: { default: 6, min: 0.1, max: 50, help: "The ball's density; a brick's is 1" },
  },
  init({ params, rate }) {
    const world = new World({ x: 0, y: 9.81 });
    world.timestep = 1 / rate;
    world.createCollider(ColliderDesc.cuboid(100, 1).setTranslation(10, FLOOR + 1));
    return { world, bricks: stackBricks(world, params.rows), ball: hangBall(world, params.density) };
  },
  step({ world }) {
    world.step();
  },
  // Rapier keeps its data in WebAssembly's memory, where the state hash cannot see it, so say what counts.
  observe: ({ ball, bricks }) =>
    [ball, ...bricks.map(({ body }) => body)].map((body) => ({ ...body.translation(), angle: body.rotation() })),
  draw(ctx, { ball, bricks }, { width }) {
    ctx.scale(METRE, METRE);
    ctx.fillStyle = "#1c2540";
    ctx.fillRect(0, FLOOR, width / METRE, 2);
    for (const { body, row } of bricks) {
      const { x, y } = body.translation();
      ctx.save();
      ctx.translate(x, y);
      ctx.rotate(body.rotation());
      ctx.fillStyle = COLORS[row % COLORS.length];
      ctx.beginPath();
      ctx.roundRect(-0.48 * BRICK.width, -0.46 * BRICK.height, 0.96 * BRICK.width, 0.92 * BRICK.height, 0.07);
      ctx.fill();
      ctx.restore();
    }
    const { x, y } = ball.translation();
    ctx.fillStyle = ctx.strokeStyle = "#f4f1ea";
    ctx.lineWidth = 0.06;
    ctx.beginPath();
    ctx.moveTo(PIVOT.x, PIVOT.y);
    ctx.lineTo(x, y);
    ctx.stroke();
    ctx.beginPath();
    ctx.arc(x, y, BALL_RADIUS, 0, 2 * Math.PI);
    ctx.arc(PIVOT.x, PIVOT.y, 0.14, 0, 2 * Math.PI);
    ctx.fill();
  },
});
