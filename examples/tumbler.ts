// Shapes tumbling in a turning drum, with matter-js. Needs: npm install matter-js
import Matter from "matter-js";
import { type Context2D, defineScene, type Random } from "motionsim";

const { Bodies, Body, Composite, Engine } = Matter;

const COLORS = ["#ff6b5e", "#ffc24b", "#4fe0b0", "#55b9ff", "#a78bfa", "#f4f1ea"];
const CENTRE = { x: 240, y: 240 };
/** From the drum's centre to the inside of its wall. */
const RADIUS = 196;
const WALL = 60;
const PADDLES = 5;
const PADDLE = { length: 64, width: 10 };

/** The drum's wall, as a ring of thick planks, and its paddles. */
function createDrum() {
  const plank = (angle: number, distance: number, length: number, width: number) =>
    Bodies.rectangle(CENTRE.x + distance * Math.cos(angle), CENTRE.y + distance * Math.sin(angle), length, width, {
      angle,
    });
  const turns = (count: number) => Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count);
  const wall = turns(40).map((angle) => plank(angle, RADIUS + WALL / 2, WALL, 42));
  const paddles = turns(PADDLES).map((angle) => plank(angle, RADIUS - PADDLE.length / 2, PADDLE.length, PADDLE.width));
  return Body.create({ parts: [...wall, ...paddles], isStatic: true });
}

/** Shapes on a sunflower spiral, so that none overlaps another at the start. */
function createShape(index: number, count: number, random: Random) {
  const [angle, distance] = [2.4 * index, 118 * Math.sqrt((index + 0.5) / count)];
  const [x, y] = [CENTRE.x + distance * Math.cos(angle), CENTRE.y + distance * Math.sin(angle)];
  const size = (random.range(0.75, 1.15) * 105) / Math.sqrt(count);
  const options = { restitution: 0.35, friction: 0.05, render: { fillStyle: random.pick(COLORS) } };
  if (random.chance(0.35)) return Bodies.circle(x, y, size, options);
  return Bodies.polygon(x, y, random.int(3, 6), 1.2 * size, { ...options, angle: random.angle() });
}

function drawDrum(ctx: Context2D, angle: number) {
  ctx.save();
  ctx.translate(CENTRE.x, CENTRE.y);
  ctx.rotate(angle);
  Object.assign(ctx, { strokeStyle: "#8793b8", lineWidth: PADDLE.width });
  ctx.beginPath();
  ctx.arc(0, 0, RADIUS + PADDLE.width / 2, 0, 2 * Math.PI);
  ctx.stroke();
  ctx.lineCap = "round";
  for (let i = 0; i < PADDLES; i++) {
    ctx.beginPath();
    ctx.moveTo(RADIUS, 0);
    ctx.lineTo(RADIUS - PADDLE.length + PADDLE.width / 2, 0);
    ctx.stroke();
    ctx.rotate((2 * Math.PI) / PADDLES);
  }
  Object.assign(ctx, { strokeStyle: "#2c3760", lineWidth: 8, lineCap: "butt" });
  ctx.setLineDash([2, (2 * Math.PI * (RADIUS + 20)) / 100 - 2]);
  ctx.beginPath();
  ctx.arc(0, 0, RADIUS + 20, 0, 2 * Math.PI);
  ctx.stroke();
  ctx.restore();
}

function drawShape(ctx: Context2D, { position, circleRadius, vertices, render }: Matter.Body) {
  ctx.fillStyle = render.fillStyle as string;
  ctx.beginPath();
  if (circleRadius) ctx.arc(position.x, position.y, circleRadius, 0, 2 * Math.PI);
  else for (const { x, y } of vertices) ctx.lineTo(x, y);
  ctx.closePath();
  ctx.fill();
  ctx.stroke();
}

export default defineScene({
  description: "Shapes tumbling in a drum, with matter-js",
  size: [480, 480],
  rate: 60,
  warmup: 2,
  background: "#0b1020",
  params: {
    count: { default: 60, min: 10, max: 300, integer: true, help: "How many shapes" },
    spin: { default: 60, min: -180, max: 180, help: "Degrees that the drum turns in a second" },
  },
  init({ params, random }) {
    const engine = Engine.create();
    const drum = createDrum();
    const shapes = Array.from({ length: params.count }, (_, index) => createShape(index, params.count, random));
    Composite.add(engine.world, [drum, ...shapes]);
    return { engine, drum, shapes };
  },
  step({ engine, drum }, { params, dt }) {
    const turn = (params.spin * dt * Math.PI) / 180;
    Body.rotate(drum, turn);
    // The engine never moves a static body, but it needs its speed to carry along what lies on it.
    Body.setAngularVelocity(drum, turn);
    Engine.update(engine, 1000 * dt);
  },
  // Optional: the whole engine could be hashed too, but this is quicker and makes a readable trace.
  observe: ({ shapes }) => shapes.map(({ position, angle }) => ({ ...position, angle })),
  backdrop(ctx) {
    ctx.fillStyle = "#161d36";
    ctx.beginPath();
    ctx.arc(CENTRE.x, CENTRE.y, RADIUS, 0, 2 * Math.PI);
    ctx.fill();
  },
  draw(ctx, { drum, shapes }) {
    Object.assign(ctx, { strokeStyle: "#161d36", lineWidth: 2, lineJoin: "round" });
    for (const shape of shapes) drawShape(ctx, shape);
    drawDrum(ctx, drum.angle);
  },
});
