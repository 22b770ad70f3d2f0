import { Body, Camera, sounds, Timer, vec } from "motionsim";
import { autopilot, pickStyle, type Style } from "./autopilot.js";
import { type Car, createCar, driveOpponent, drivePlayer, type Opponent, passSector, separate } from "./car.js";
import type { Setup, Step } from "./params.js";
import { cueCar } from "./sounds.js";
import { forgetTraces, leaveTraces, type Traces } from "./traces.js";
import { gridPlace, WORLD } from "./track.js";

/** In "closing" one car has finished and the other has not. */
type Phase = "intro" | "countdown" | "racing" | "closing" | "results";

export interface Race {
  phase: Phase;
  /** Ends the phase. */
  timer: Timer;
  /** Steps since the start. */
  clock: number;
  /** How many races came before this one. */
  round: number;
  player: Car;
  opponent: Opponent;
  winner: "player" | "opponent" | null;
  style: Style;
  camera: Camera;
  traces: Traces;
}

export function createRace(setup: Setup, round = 0): Race {
  const { params, rate, random } = setup;
  // The cars take turns at starting in front.
  const player = createCar(gridPlace((round + 1) % 2, params.roadWidth));
  const rival = createCar(gridPlace(round % 2, params.roadWidth));
  const guide = new Body(vec.add(rival.body, vec.polar(rival.body.angle, params.guideLead)));
  const intro = round === 0 && params.intro > 0;
  return {
    phase: intro ? "intro" : "countdown",
    timer: new Timer((intro ? params.intro : params.countdown) * rate),
    clock: 0,
    round,
    player,
    opponent: { ...rival, guide, waypoint: 0 },
    winner: null,
    style: pickStyle(random),
    camera: new Camera(setup, { zoom: params.zoom, ease: 0.08, lead: 16, bounds: WORLD }).place(player.body),
    traces: { marks: [], puffs: [] },
  };
}

export const hasStarted = ({ phase }: Race): boolean => phase !== "intro" && phase !== "countdown";

export function stepRace(race: Race, step: Step): void {
  const { timer } = race;
  if (race.phase === "countdown" && timer.left % step.rate === 0) step.cue(sounds.beep);
  const over = timer.tick();
  if (hasStarted(race)) driveCars(race, step);
  for (const car of [race.player, race.opponent]) cueCar(car, race.player, step);
  race.camera.follow(race.player.body);
  if (over) endPhase(race, step);
  judge(race, step);
}

function enter(race: Race, phase: Phase, seconds: number, { rate }: Step): void {
  race.phase = phase;
  race.timer.start(seconds * rate);
}

function endPhase(race: Race, step: Step): void {
  if (race.phase === "intro") enter(race, "countdown", step.params.countdown, step);
  else if (race.phase === "closing") enter(race, "results", step.params.results, step);
  else if (race.phase === "results") Object.assign(race, createRace(step, race.round + 1));
  else {
    race.phase = "racing";
    step.cue(sounds.beep, { pitch: 2, gain: 1.2 });
  }
}

function driveCars(race: Race, step: Step): void {
  const { player, opponent, traces } = race;
  const { params, rate } = step;
  race.clock++;
  drivePlayer(player, step.hasInput ? step.keys : autopilot(player, race.style, params), params);
  driveOpponent(opponent, params);
  const impact = params.bump ? separate(player.body, opponent.body) : 0;
  if (impact > 0.5) step.cue(sounds.thud, { gain: Math.min(1, impact / 3) });

  forgetTraces(traces, step.tick);
  for (const car of [player, opponent]) {
    leaveTraces(traces, car, step);
    if (!passSector(car) || race.phase === "results" || car.splits.length === params.laps) continue;
    // It crossed the line partway through this step, which settles a close finish.
    car.splits.push((race.clock - Math.min(1, car.along / (car.body.speed || 1))) / rate);
    if (car !== player) continue;
    race.style = pickStyle(step.random);
    if (car.splits.length < params.laps) step.cue(sounds.chime);
  }
}

function judge(race: Race, step: Step): void {
  const { params } = step;
  const [mine, theirs] = [race.player, race.opponent].map(({ splits }) => splits[params.laps - 1] ?? Infinity);
  if (race.phase === "racing" && Math.min(mine, theirs) < Infinity) {
    race.winner = mine <= theirs ? "player" : "opponent";
    enter(race, "closing", params.grace, step);
    step.cue(race.winner === "player" ? sounds.fanfare : sounds.defeat, { gain: 1.4 });
  }
  if (race.phase === "closing" && Math.max(mine, theirs) < Infinity) enter(race, "results", params.results, step);
}
