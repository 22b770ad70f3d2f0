import { expect, test } from "vitest";
import { startSimulation } from "../support/simulate.js";

/** The greatest change of `energy` in so many seconds, as a share of itself. */
function energyDrift(simulation, seconds) {
  const first = simulation.observe().energy;
  let most = 0;
  for (let tick = 10; tick <= seconds * simulation.settings.rate; tick += 10) {
    simulation.advanceTo(tick);
    most = Math.max(most, Math.abs(simulation.observe().energy / first - 1));
  }
  return most;
}

test("the pendulums start almost alike and part, and the energy drifts under 1e-6 in 30 s", async () => {
  const simulation = await startSimulation("pendulum", { set: { count: 2 } });
  const apart = () => Math.abs(simulation.state.pendulums[0][1] - simulation.state.pendulums[1][1]);
  expect(apart()).toBeLessThan(0.005);
  expect(energyDrift(simulation, 30)).toBeLessThan(1e-6);
  expect(apart()).toBeGreaterThan(1);
});

test("the gas keeps its energy within 1e-9, and its speeds come to fit the 2D Maxwell-Boltzmann law", async () => {
  const simulation = await startSimulation("gas");
  const { discs } = simulation.state;
  /** The Kolmogorov-Smirnov statistic, times the root of the count. */
  const misfit = () => {
    const kT = discs.kineticEnergy() / discs.count;
    const shares = Array.from(discs.speeds(), (speed) => 1 - Math.exp(-(speed ** 2) / (2 * kT))).sort((a, b) => a - b);
    const gaps = shares.map((share, i) => Math.max(share - i / discs.count, (i + 1) / discs.count - share));
    return Math.max(...gaps) * Math.sqrt(discs.count);
  };
  expect([discs.count, misfit() > 20]).toEqual([2000, true]);
  expect(energyDrift(simulation, 30)).toBeLessThan(1e-9);
  // A true sample of the law exceeds this once in twenty.
  expect(misfit()).toBeLessThan(1.36);
});

test("under gravity the gas keeps its energy too, and thins out with height", async () => {
  const simulation = await startSimulation("gas", { preset: "atmosphere", set: { count: 500 } });
  expect(energyDrift(simulation, 20)).toBeLessThan(1e-9);
  expect(simulation.state.discs.y.filter((y) => y > 197).length).toBeGreaterThan(325);
});

test("the cloth does not blow up in 100,000 steps of a gale", async () => {
  // Input, though empty, keeps the scene from hanging up new cloths.
  const simulation = await startSimulation("cloth", { input: [], preset: "gale", set: { columns: 9, strength: 100 } });
  for (let tick = 1000; tick <= 100_000; tick += 1000) {
    simulation.advanceTo(tick);
    const { net } = simulation.state.sheet;
    expect(Math.max(...[net.x, net.y, net.z].flat().map(Math.abs))).toBeLessThan(800);
    expect(Math.max(...[net.vx, net.vy, net.vz].flat().map(Math.abs))).toBeLessThan(3000);
  }
});

test("the cloth bears the wind and a gentle pull, and tears at a hard one", async () => {
  const simulation = await startSimulation("cloth");
  const brokenAt = (seconds) => {
    simulation.advanceTo(60 * seconds);
    return simulation.observe().broken;
  };
  expect(brokenAt(4)).toBe(0);
  expect(brokenAt(7)).toBeGreaterThan(20);
});

test("the reaction reaches the hash that it has on x64 and on arm64", async () => {
  const simulation = await startSimulation("reaction");
  simulation.advanceTo(30);
  expect([simulation.hash(), +simulation.state.amounts.values.v.at(-1).toFixed(4)]).toEqual([
    "6cd8d339d8c8589c",
    0.0513,
  ]);
});

test("the reaction's presets grow many spots, or a few long stripes and branches", async () => {
  const pieces = {};
  for (const preset of ["spots", "stripes", "coral"]) {
    const simulation = await startSimulation("reaction", { preset, set: { cells: 80, drops: 3, speed: 50 } });
    simulation.advanceTo(70);
    const left = new Set(Array.from(simulation.state.v.values).flatMap((value, i) => (value > 0.2 ? [i] : [])));
    expect(left.size).toBeGreaterThan(1000);
    for (pieces[preset] = 0; left.size; pieces[preset]++) {
      const piece = [left.values().next().value];
      for (const cell of piece) if (left.delete(cell)) piece.push(cell - 1, cell + 1, cell - 80, cell + 80);
    }
  }
  expect(pieces.spots).toBeGreaterThan(2 * Math.max(pieces.stripes, pieces.coral));
});
