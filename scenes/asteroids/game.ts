import { Body, type Keys, radians, sounds, Timer, type Vec, vec } from "motionsim";
import type { Params, Setup, Step } from "./params.js";
import { breakRock, createWave, isInRock, type Rock, SMALLEST } from "./rocks.js";
import { cueAt, roar, warp } from "./sounds.js";
import { isOnStage } from "./space.js";

/** Steps for which a blast is drawn, and in which a new wave grows into view. */
const BLAST_STEPS = 36;
const ARRIVAL_STEPS = 10;

/** What is left to see of a hit. */
export interface Blast extends Vec {
  /** The size and wave of the rock; the ship's blast has wave 0. */
  size: number;
  wave: number;
  points: number;
  angle: number;
  life: Timer;
}

export interface Game {
  ship: Body;
  alive: boolean;
  thrusting: boolean;
  shots: Body[];
  rocks: Rock[];
  blasts: Blast[];
  score: number;
  /** The highest score of all games so far. */
  best: number;
  lives: number;
  wave: number;
  timers: Record<"reload" | "shield" | "respawn" | "nextWave" | "arrival" | "restart", Timer>;
}

const createShip = ({ width, height }: Setup) => new Body({ x: width / 2, y: height / 2 });

export function createGame(setup: Setup, best = 0): Game {
  const { params, rate } = setup;
  const ship = createShip(setup);
  return {
    ship,
    alive: true,
    thrusting: false,
    shots: [],
    rocks: createWave(1, ship, setup),
    blasts: [],
    score: 0,
    best,
    lives: params.lives,
    wave: 1,
    timers: {
      reload: new Timer(),
      shield: new Timer(params.shield * rate),
      respawn: new Timer(),
      nextWave: new Timer(),
      arrival: new Timer(),
      restart: new Timer(),
    },
  };
}

/** The shot that a ship would fire now. */
export function shotFrom(ship: Pick<Body, "x" | "y" | "angle" | "velocity">, params: Params): Body {
  const { x: vx, y: vy } = vec.add(ship.velocity, vec.polar(ship.angle, params.shotSpeed));
  return new Body({ ...vec.add(ship, vec.polar(ship.angle, params.nose)), vx, vy, angle: ship.angle });
}

export function stepGame(game: Game, keys: Keys, step: Step): void {
  game.blasts = game.blasts.filter(({ life }) => !life.tick());
  for (const { body } of game.rocks) body.move().wrap(step, 0);
  game.shots = game.shots.filter((shot) => isOnStage(shot.move(), step));
  if (game.alive) fly(game, keys, step);
  runTimers(game, step);
  game.shots = game.shots.filter((shot) => !hitRock(game, shot, step));
  if (game.alive && !game.timers.shield.running && game.rocks.some((rock) => isInRock(game.ship, rock, step))) {
    loseShip(game, step);
  }
}

function fly(game: Game, keys: Keys, step: Step): void {
  const { ship, shots, timers } = game;
  const { params, rate } = step;
  ship.spin = radians(params.turn) * (Number(keys.has("ArrowRight")) - Number(keys.has("ArrowLeft")));
  game.thrusting = keys.has("ArrowUp");
  if (game.thrusting) {
    ship.thrust(params.thrust);
    cueAt(roar, ship, step);
  }
  ship.move().wrap(step, 0);

  // The wait is for a held key: a fresh press fires at once.
  if (keys.has("Space")) timers.reload.tick();
  else timers.reload.stop();
  if (!keys.has("Space") || timers.reload.running || shots.length >= params.shots) return;
  shots.push(shotFrom(ship, params));
  timers.reload.start(rate / params.fireRate);
  cueAt(sounds.laser, ship, step, 0.6);
}

function runTimers(game: Game, step: Step): void {
  const { timers } = game;
  timers.shield.tick();
  timers.arrival.tick();
  if (timers.nextWave.tick()) {
    game.wave++;
    game.rocks = createWave(game.wave, game.ship, step);
    timers.arrival.start(ARRIVAL_STEPS);
    step.cue(warp, { pitch: 0.6 });
  }
  if (timers.restart.tick()) {
    Object.assign(game, createGame(step, game.best));
    game.timers.arrival.start(ARRIVAL_STEPS);
    step.cue(warp);
  } else if (timers.respawn.tick()) {
    if (game.lives > 0) {
      Object.assign(game, { ship: createShip(step), alive: true });
      timers.shield.start(step.params.shield * step.rate);
      step.cue(warp);
    } else {
      timers.restart.start(step.params.restartDelay * step.rate);
      step.cue(sounds.defeat);
    }
  }
}

/** Breaks the first rock that a shot is in. Returns whether there was one. */
function hitRock(game: Game, shot: Body, step: Step): boolean {
  const { params, rate } = step;
  const index = game.rocks.findIndex((rock) => isInRock(shot, rock, step));
  if (index < 0) return false;
  const { body, size, wave } = game.rocks[index];
  const points = size === 1 ? params.scoreLarge : size === SMALLEST ? params.scoreSmall : params.scoreMedium;
  game.score += points;
  game.best = Math.max(game.best, game.score);
  addBlast(game, body, { size, wave, points });
  cueAt(sounds.explosion, body, step, 0.3 + 0.5 * size, 1 / Math.sqrt(size));
  game.rocks.splice(index, 1, ...breakRock(game.rocks[index], step));
  if (!game.rocks.length) {
    game.timers.nextWave.start(params.waveDelay * rate);
    step.cue(sounds.fanfare);
  }
  return true;
}

function loseShip(game: Game, step: Step): void {
  Object.assign(game, { alive: false, thrusting: false, lives: game.lives - 1 });
  game.timers.respawn.start(step.params.respawnDelay * step.rate);
  addBlast(game, game.ship, { size: 1.3, wave: 0, points: 0 });
  cueAt(sounds.explosion, game.ship, step, 1, 0.65);
}

function addBlast(game: Game, { x, y, angle }: Body, kind: Pick<Blast, "size" | "wave" | "points">): void {
  game.blasts.push({ x, y, angle, ...kind, life: new Timer(BLAST_STEPS) });
}
