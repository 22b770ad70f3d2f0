import {
  defineScene,
  drawParticles,
  type InitContext,
  mixColors,
  type ParamSpecs,
  type ParamsOf,
  type StepContext,
  TAU,
  wrap,
} from "motionsim";
import { CELL, COLUMNS, createWaves, HEIGHT, ROWS, sampleField, type Wave, WIDTH } from "./flow-field.js";

const params = {
  count: { default: 100_000, min: 1, max: 2_000_000, integer: true, help: "Particles" },
  speed: { default: 3.2, min: 0, max: 20, help: "Typical speed of the flow" },
  grip: {
    default: 0.1,
    min: 0.01,
    max: 1,
    help: "Share of the gap to the flow's velocity that a particle closes each step",
  },
  eddies: { default: 3, min: 1, max: 12, help: "Pairs of eddies across the stage, roughly" },
  waves: { default: 6, min: 1, max: 24, integer: true, help: "Travelling waves that add up to the flow" },
  churn: { default: 0.012, min: 0, max: 0.5, help: "Radians that the fastest wave travels each step" },
  life: { default: 150, min: 10, max: 2000, integer: true, help: "Steps until a particle is reborn elsewhere" },
  radius: { default: 2, min: 0.2, max: 20, help: "Radius of a particle's glow among 100,000; more are drawn finer" },
  brightness: { default: 0.7, min: 0, max: 1, help: "Opacity of a particle among 100,000; more are drawn fainter" },
  warmup: { default: 3, min: 0, max: 60, help: "Seconds of flow that pass before frame 0" },
} as const satisfies ParamSpecs;

type Params = ParamsOf<typeof params>;

interface Swarm {
  x: Float32Array;
  y: Float32Array;
  /** A particle's velocity is its last displacement, which saves a step from going through two more arrays. */
  previousX: Float32Array;
  previousY: Float32Array;
  color: Int32Array;
  /** The cohort that was reborn last. */
  youngest: number;
  waves: Wave[];
  field: Float32Array;
}

/** The count for which `radius` and `brightness` are given. */
const NOMINAL_COUNT = 100_000;
/** Shares of its life over which a particle fades in, and out. */
const [FADE_IN, FADE_OUT] = [0.45, 0.15];

/** A closed loop of colours. They are deep because many add up, and a crowd turns white by itself. */
const HUES = ["#1f6bff", "#12d6c8", "#1f6bff", "#7a3cff", "#ff3d6e", "#ff9a1f", "#ff3d6e", "#7a3cff"];
const SPECTRUM = Int32Array.from({ length: 32 * HUES.length }, (_, i) =>
  mixColors(HUES[i >> 5], HUES[((i >> 5) + 1) % HUES.length], (i % 32) / 32),
);

/** Particles are reborn a cohort at a time, one cohort a step, so none needs an age of its own. */
const cohortStart = (cohort: number, { count, life }: Params): number => Math.floor((cohort * count) / life);

function createSwarm(context: InitContext<Params>): Swarm {
  const { params, random } = context;
  const floats = () => new Float32Array(params.count);
  const swarm = {
    x: floats(),
    y: floats(),
    previousX: floats(),
    previousY: floats(),
    color: new Int32Array(params.count),
    youngest: 0,
    waves: createWaves(params.waves, params.eddies, random),
    field: new Float32Array(2 * COLUMNS * ROWS),
  };
  scatter(swarm, 0, params.count, context);
  return swarm;
}

/** Gives particles new places, at rest, and the colours of those places. */
function scatter(swarm: Swarm, from: number, to: number, { random }: InitContext<Params>): void {
  for (let i = from; i < to; i++) {
    const x = random() * WIDTH;
    const y = random() * HEIGHT;
    swarm.x[i] = swarm.previousX[i] = x;
    swarm.y[i] = swarm.previousY[i] = y;
    swarm.color[i] = SPECTRUM[Math.floor((x / WIDTH + y / HEIGHT) * SPECTRUM.length) % SPECTRUM.length];
  }
}

/** Writes each particle's next place over its previous one. */
function carry({ x, y, previousX, previousY, field }: Swarm, grip: number): void {
  const keep = 1 - grip;
  for (let i = 0; i < x.length; i++) {
    const fromX = x[i];
    const fromY = y[i];
    const cell = 2 * (Math.min(ROWS - 1, (fromY / CELL) | 0) * COLUMNS + Math.min(COLUMNS - 1, (fromX / CELL) | 0));
    let toX = fromX + (fromX - previousX[i]) * keep + field[cell] * grip;
    let toY = fromY + (fromY - previousY[i]) * keep + field[cell + 1] * grip;
    if (toX < 0 || toX >= WIDTH || toY < 0 || toY >= HEIGHT) {
      // Both ends of the step cross over, so the particle keeps its velocity and comes in from beyond the edge.
      x[i] += wrap(toX, 0, WIDTH) - toX;
      y[i] += wrap(toY, 0, HEIGHT) - toY;
      toX = wrap(toX, 0, WIDTH);
      toY = wrap(toY, 0, HEIGHT);
    }
    previousX[i] = toX;
    previousY[i] = toY;
  }
}

function stepSwarm(swarm: Swarm, context: StepContext<Params>): void {
  const { params } = context;
  for (const wave of swarm.waves) wave.phase = (wave.phase + wave.pace * params.churn) % TAU;
  sampleField(swarm.waves, params.speed, swarm.field);
  carry(swarm, params.grip);
  [swarm.x, swarm.previousX] = [swarm.previousX, swarm.x];
  [swarm.y, swarm.previousY] = [swarm.previousY, swarm.y];
  swarm.youngest = (swarm.youngest + 1) % params.life;
  scatter(swarm, cohortStart(swarm.youngest, params), cohortStart(swarm.youngest + 1, params), context);
}

export default defineScene({
  description: "100,000 glowing particles ride a flow field",
  size: [WIDTH, HEIGHT],
  background: "#05070f",
  params,
  warmup: ({ warmup }) => warmup,
  init: createSwarm,
  step: stepSwarm,
  prepare: ({ params }) => new Float32Array(params.count),
  draw(ctx, swarm, { params, alpha, prepared: opacity }) {
    // The total light stays the same as the count grows: half by area, half by opacity.
    const thinning = Math.sqrt(Math.min(1, NOMINAL_COUNT / params.count));
    for (let cohort = 0; cohort < params.life; cohort++) {
      const age = (wrap(swarm.youngest - cohort, 0, params.life) + alpha - 1) / (params.life - 1);
      const fade = Math.min(1, age / FADE_IN, (1 - age) / FADE_OUT);
      opacity.fill(params.brightness * thinning * fade, cohortStart(cohort, params), cohortStart(cohort + 1, params));
    }
    drawParticles(ctx, swarm, {
      shape: "glow",
      blend: "add",
      size: params.radius * Math.sqrt(thinning),
      opacity,
      alpha,
    });
  },
});
