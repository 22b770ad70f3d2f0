import { clamp, FeedbackBitmap, glowKernel, type InitContext, mixColors, type StepContext, sounds } from "motionsim";
import { type Fitted, horizonOf, type Params } from "./params.js";
import { createSparks, type Design, packShell, type Sparks, WHITE } from "./shells.js";

/** A glow bitmap and the strip of the stage that it covers. */
export interface Sky {
  left: number;
  width: number;
  glow: FeedbackBitmap;
}

export interface Shell extends Design {
  phase: "rising" | "burst";
  x: number;
  y: number;
  burstY: number;
  /** Steps taken in this phase. */
  age: number;
}

export interface Launcher {
  /** Steps until it may fire. */
  wait: number;
  shell: Shell | null;
  sparks: Sparks;
}

export interface Show {
  skies: Sky[];
  launchers: Launcher[];
  /** Shells fired so far. */
  fired: number;
  /** The serial number of the first shell, which decides where the programme of shapes and colours starts. */
  opening: number;
  /** Steps until any launcher may fire. */
  wait: number;
}

/** Steps over which a dying spark fades. */
const FADE_STEPS = 20;

/** From 1 down to 0, for a spark with this many steps left. */
export const brightnessAt = (life: number): number => Math.min(1, life / FADE_STEPS);

/** The colour of a spark with this many steps left. */
export const sparkColor = (sparks: Sparks, index: number, life: number): number =>
  mixColors(sparks.ember[index], sparks.color[index], life / FADE_STEPS - 0.7);

const panAt = (x: number, { width }: Params): number => 1.6 * (x / width - 0.5);

export function openShow({ params, rate, random }: InitContext<Fitted>): Show {
  const { width, busier } = params;
  const skyWidth = params.lanes ? width / params.launchers : width;
  const [across, down] = [skyWidth, horizonOf(params)].map((side) => Math.ceil(side / params.glowCell));
  const feedback = { kernel: glowKernel(params.glowCentre), divisor: params.glowDivisor };
  return {
    skies: Array.from({ length: params.lanes ? params.launchers : 1 }, (_, index) => ({
      left: index * skyWidth,
      width: skyWidth,
      glow: new FeedbackBitmap(across, down, feedback),
    })),
    launchers: Array.from(
      { length: params.lanes ? params.launchers : Math.round(params.launchers * busier) },
      (_, index) => ({
        wait: Math.round((index * params.stagger * rate) / busier),
        shell: null,
        sparks: createSparks(params),
      }),
    ),
    fired: 0,
    opening: random.int(0, 999),
    wait: 0,
  };
}

export function stepShow(show: Show, context: StepContext<Params>): void {
  show.wait = Math.max(0, show.wait - 1);
  show.launchers.forEach((launcher, index) => {
    const sky = show.skies[index % show.skies.length];
    if (launcher.wait > 0) launcher.wait--;
    else if (!launcher.shell && show.wait === 0) fire(show, launcher, sky, context);
    const { shell, sparks } = launcher;
    if (!shell) return;
    shell.age++;
    if (shell.phase === "rising") rise(shell, sparks, sky, context);
    else burn(sparks, sky, context);
    if (sparks.count === 0) launcher.shell = null;
  });
  for (const { glow } of show.skies) glow.convolve();
}

function fire(show: Show, launcher: Launcher, sky: Sky, { params, rate, random, cue }: StepContext<Params>): void {
  const serial = show.opening + show.fired++;
  // Steps of the golden ratio put each shell far from the last few, yet never in a pattern that the eye finds.
  const across = (serial * 0.618034) % 1;
  // On a narrow stage the bursts keep further from the sides, which would cut them in half.
  const [from, span] = params.proportional && params.width < 1000 ? [0.22, 0.52] : [0.12, 0.72];
  const place = params.lanes ? 0.5 : from + span * across + random.range(0, 0.04);
  launcher.shell = {
    ...packShell(launcher.sparks, serial, params, random),
    phase: "rising",
    x: sky.left + place * sky.width,
    y: horizonOf(params),
    burstY: random.range(params.burstTop, params.burstBottom),
    age: 0,
  };
  const { x, y, burstY } = launcher.shell;
  const climbSeconds = Math.max(1, (y - burstY) / params.rise) / rate;
  const pitch = clamp(sounds.fireworkWhistle.seconds / climbSeconds, 0.7, 1.5);
  cue(sounds.fireworkWhistle, { gain: random.range(0.2, 0.5), pan: panAt(x, params), pitch });
  show.wait = Math.round(params.gap * rate * random.range(0.6, 1.4));
}

function rise(shell: Shell, sparks: Sparks, { glow, left }: Sky, { params, random, cue }: StepContext<Params>): void {
  const { glowCell, glowLight } = params;
  shell.y -= params.rise;
  for (let i = 0; i < sparks.count; i++) {
    if (!random.chance(params.exhaust)) continue;
    const x = (shell.x - left + random.range(0, params.exhaustWidth)) / glowCell;
    const y = (shell.y + random.range(0, params.exhaustLength)) / glowCell;
    if (glowLight > 0) glow.add(x, y, 0xffa860, glowLight);
    else glow.set(x, y, WHITE);
  }
  if (shell.y > shell.burstY) return;
  shell.phase = "burst";
  shell.age = 0;
  for (let i = 0; i < sparks.count; i++) sparks.place(i, shell.x, shell.y);
  cue(sounds.fireworkBurst, { gain: 0.7 * shell.power, pan: panAt(shell.x, params), pitch: random.range(0.8, 1.2) });
}

/** A slow spark lingers on a pixel of the glow, and must add less each step or it would leave a blot. */
function glowShare({ vx, vy, life }: Sparks, index: number, cell: number): number {
  const speed = Math.sqrt(vx[index] * vx[index] + vy[index] * vy[index]);
  return brightnessAt(life[index]) * Math.min(1, speed / cell);
}

function burn(sparks: Sparks, { glow, left }: Sky, { params, random }: StepContext<Params>): void {
  const { drag, gravity, glowCell, glowLight } = params;
  const { x, y, vx, vy, life } = sparks;
  sparks.remember();
  for (let i = sparks.count - 1; i >= 0; i--) {
    vx[i] *= drag;
    vy[i] = vy[i] * drag + random() * gravity;
    x[i] += vx[i];
    y[i] += vy[i];
    life[i]--;
    const column = (x[i] - left) / glowCell;
    const row = y[i] / glowCell;
    // In an open sky a spark that passes the top or a side may fall back in, and its tail is still in sight.
    const hasLeft = params.lanes ? !glow.contains(column + 0.5, row + 0.5) : row >= glow.height;
    const isSpent = life[i] <= 0 || hasLeft;
    if (glowLight > 0)
      glow.add(column, row, sparkColor(sparks, i, life[i]), glowLight * glowShare(sparks, i, glowCell));
    else glow.set(column + 0.5, row + 0.5, isSpent ? 0 : sparks.color[i]);
    if (isSpent) sparks.remove(i);
  }
}
