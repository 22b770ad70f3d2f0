import { defineScene, fonts, palette, radians } from "motionsim";
import { drawLabel, History, plotPhase, plotTimeSeries, rk4, tex } from "motionsim/figures";
import { drawDial, drawPendulums, TRAIL_SECONDS } from "./draw.js";
import { energies, type Pendulum, slope } from "./physics.js";

const PLOT = { x: 376, width: 244, height: 150 };

const angleAxis = {
  range: [-Math.PI, Math.PI],
  wrap: true,
  ticks: [-Math.PI, 0, Math.PI],
  format: (angle: number) => (angle ? `${angle < 0 ? "−" : ""}π` : "0"),
} as const;

export default defineScene({
  description: "Double pendulums that start almost alike, and part",
  size: [640, 360],
  rate: 60,
  duration: 15,
  background: palette.night,
  params: {
    count: { default: 32, min: 1, max: 200, integer: true, help: "How many pendulums" },
    upper: { default: 125, min: -180, max: 180, help: "The upper arm's first angle from straight down, in degrees" },
    lower: { default: 160, min: -180, max: 180, help: "The lower arm's first angle, in degrees" },
    spread: { default: 0.2, min: 0, max: 30, help: "Degrees between the lower arms of the first and the last" },
    gravity: { default: 9.81, min: 0.1, max: 30, help: "Metres a second squared" },
  },
  presets: { gentle: { upper: 25, lower: 40, spread: 10 }, single: { count: 1 } },

  init({ params }) {
    const pendulums = Array.from({ length: params.count }, (_, i): Pendulum => {
      const offset = (params.spread * i) / Math.max(1, params.count - 1);
      return [radians(params.upper), radians(params.lower + offset), 0, 0];
    });
    const swings = pendulums.map(() => new History(TRAIL_SECONDS));
    const state = { pendulums, swings, energy: 0, energies: new History(5), phase: new History(10) };
    record(state, 0, params.gravity);
    return state;
  },

  step(state, { params, time, dt }) {
    for (const pendulum of state.pendulums) rk4(pendulum, (y) => slope(y, params.gravity), dt, { substeps: 16 });
    record(state, time + dt, params.gravity);
  },

  backdrop(ctx) {
    drawDial(ctx);
    drawLabel(ctx, "Double pendulum", 24, 28, { size: 19, font: fonts.title, color: palette.paper });
    const lagrangian = tex`L = \dot\theta_1^2 + \tfrac12 \dot\theta_2^2 + \dot\theta_1 \dot\theta_2 \cos(\theta_1 - \theta_2) + g\,(2\cos\theta_1 + \cos\theta_2)`;
    lagrangian.draw(ctx, 24, 58, { size: 12.5, color: "#c3cae2" });
  },

  draw(ctx, { swings, energy, energies, phase }, { alpha }) {
    const fastest = Math.sqrt(2 * energy) || 1;
    plotTimeSeries(ctx, energies, {
      ...PLOT,
      y: 22,
      title: "Energy",
      yAxis: { label: "joules", range: [0, 1.15 * energy || 1] },
      colors: [palette.amber, palette.sky, palette.paper],
      lineWidth: 1.2,
      alpha,
    });
    plotPhase(ctx, phase, {
      ...PLOT,
      y: 192,
      title: "Phase of the upper arm",
      xAxis: { ...angleAxis, label: tex`\theta_1` },
      // No arm can turn faster than with all the energy in its motion.
      yAxis: { label: tex`\dot\theta_1`, range: [-fastest, fastest] },
      colors: [palette.coral],
      lineWidth: 1,
      alpha,
    });
    drawPendulums(ctx, swings, alpha);
  },
});

/** Notes what the picture shows: every pendulum's angles, and the energy and phase of the first. */
function record(
  state: { pendulums: Pendulum[]; swings: History[]; energy: number; energies: History; phase: History },
  time: number,
  gravity: number,
): void {
  for (const [i, [theta1, theta2]] of state.pendulums.entries()) state.swings[i].add(time, { theta1, theta2 });
  const [first] = state.pendulums;
  const now = energies(first, gravity);
  state.energy = now.total;
  state.energies.add(time, now);
  state.phase.add(time, { angle: first[0], rate: first[2] });
}
