import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import Matter from "matter-js";
import { loadAssets } from "../../src/raster/assets.js";
import { freeReadBacks } from "../../src/raster/read-back.js";
import { Painter } from "../../src/scene/painter.js";
import { Timeline } from "../../src/sim/timeline.js";
import { startSimulation } from "../support/simulate.js";
import { median, printTable, times } from "./measure.js";

const built = (name) => import(pathToFileURL(resolve(`dist/${name}.js`)).href);

function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The median CPU milliseconds of a step, over five batches after one that warms up. */
function timeSteps(step, steps) {
  const batches = Array.from({ length: 6 }, () => {
    const before = cpuMilliseconds();
    for (let i = 0; i < steps; i++) step();
    return (cpuMilliseconds() - before) / steps;
  });
  return median(batches.slice(1));
}

/** Discs of radius 4 that cover a fifth of a square, at 120 units a second in random directions. */
function gasOf(count, random) {
  const columns = Math.ceil(Math.sqrt(count));
  const discs = Array.from({ length: count }, (_, i) => {
    const heading = random.angle();
    const [x, y] = [16 * ((i % columns) + 0.5), 16 * (Math.floor(i / columns) + 0.5)];
    return { x, y, vx: 120 * Math.cos(heading), vy: 120 * Math.sin(heading), radius: 4 };
  });
  return { discs, side: 16 * columns };
}

function matterStep({ discs, side }) {
  const { Bodies, Body, Composite, Engine } = Matter;
  const engine = Engine.create({ gravity: { x: 0, y: 0 } });
  const elastic = { restitution: 1, friction: 0, frictionAir: 0, frictionStatic: 0, inertia: Infinity };
  for (const { x, y, vx, vy, radius } of discs) {
    const body = Bodies.circle(x, y, radius, elastic);
    Body.setVelocity(body, { x: vx / 60, y: vy / 60 });
    Composite.add(engine.world, body);
  }
  for (const edge of [-50, side + 50]) {
    Composite.add(engine.world, Bodies.rectangle(edge, side / 2, 100, side, { isStatic: true }));
    Composite.add(engine.world, Bodies.rectangle(side / 2, edge, side, 100, { isStatic: true }));
  }
  return () => Engine.update(engine, 1000 / 60);
}

export async function discSteps() {
  const [{ Discs }, { createRandom }] = [await built("figures"), await built("index")];
  const print = printTable("A step of elastic discs, CPU time", [
    "Discs",
    "ms",
    "ns a disc",
    "matter-js, ms",
    "Faster",
  ]);
  for (const count of [1000, 10_000, 100_000]) {
    const gas = gasOf(count, createRandom("gas"));
    const discs = new Discs({ bounds: { width: gas.side, height: gas.side } });
    for (const disc of gas.discs) discs.add(disc);
    const ours = timeSteps(() => discs.step(1 / 60), Math.max(10, 400_000 / count));
    const theirs = count <= 10_000 && timeSteps(matterStep(gas), 100_000 / count);
    print([
      count,
      ours.toFixed(2),
      Math.round((1e6 * ours) / count),
      theirs ? theirs.toFixed(1) : "",
      theirs ? times(theirs / ours) : "",
    ]);
  }
}

/** Each plot is the size of those in the built-in scenes: 732 by 450 pixels. */
const PLOT_SCENE = `
import { Field, Histogram, History, plotField, plotHistogram, plotPhase, plotTimeSeries } from "motionsim/figures";
export default {
  params: { plot: "none" },
  warmup: 10,
  init: ({ random }) => ({
    history: new History(10),
    histogram: new Histogram({ range: [-3, 3] }).update(Array.from({ length: 2000 }, () => random.gaussian())),
    field: new Field(64, 48).fill((x, y) => Math.sin(x / 5) * Math.cos(y / 4)),
  }),
  step: ({ history }, { time }) => history.add(time, { position: Math.sin(2 * time), velocity: 2 * Math.cos(2.1 * time) }),
  draw(ctx, { history, histogram, field }, { params: { plot }, time }) {
    ctx.fillStyle = "white";
    ctx.fillRect(time % 600, 300, 9, 9);
    const place = { x: 20, y: 20, width: 244, height: 150, title: "A title" };
    if (plot === "time series") plotTimeSeries(ctx, history, place);
    if (plot === "phase portrait") plotPhase(ctx, history, place);
    if (plot === "histogram") plotHistogram(ctx, histogram, { ...place, curve: (x) => 0.4 * Math.exp((-x * x) / 2) });
    if (plot === "field") plotField(ctx, field, place);
  },
};`;

/** Draws frames as a render does, with and without each plot, in turn. */
export async function plotCosts(count = 60, rounds = 9) {
  const folder = mkdtempSync(join(tmpdir(), "motionsim-bench-"));
  const scene = join(folder, "plots.ts");
  writeFileSync(scene, PLOT_SCENE);
  const plots = ["none", "time series", "phase portrait", "histogram", "field"];
  const painters = [];
  for (const plot of plots) {
    const view = { width: 1920, height: 1080, transparent: false };
    painters.push(new Painter(await startSimulation(scene, { set: { plot } }), view, loadAssets([])));
  }
  const costs = plots.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, painter] of painters.entries()) {
      const before = cpuMilliseconds();
      for (let frame = round * count; frame < (round + 1) * count; frame++) {
        painter.draw(new Timeline({ fps: [30, 1] }, { rate: 30 }).momentAt(frame));
        painter.framebuffer.release();
        await freeReadBacks();
      }
      costs[i].push((cpuMilliseconds() - before) / count);
    }
  }
  rmSync(folder, { recursive: true });
  const print = printTable("What a plot adds to a frame at 1080p, CPU time", ["Plot", "ms"]);
  for (let i = 1; i < plots.length; i++)
    print([plots[i], median(costs[i].map((cost, round) => cost - costs[0][round])).toFixed(2)]);
}

export async function figures() {
  await discSteps();
  await plotCosts();
}
