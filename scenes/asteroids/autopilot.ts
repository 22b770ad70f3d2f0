import { angleBetween, type Body, clamp, type Keys, radians, type Vec, vec } from "motionsim";
import { type Game, shotFrom } from "./game.js";
import type { Step } from "./params.js";
import { type Rock, SMALLEST } from "./rocks.js";
import { isOnStage, wayBetween } from "./space.js";

/** Steps that it looks ahead for rocks, and the room that it wants between itself and them. */
const HORIZON = 36;
const ROOM = 14;
/** The dodges that it weighs: turns in degrees, each followed by `BURN` steps of thrust. */
const DODGES = [0, 20, -20, 45, -45, 75, -75, 110, -110, 150, -150];
const BURN = 8;
/** It closes in on its prey up to the first speed, and brakes above the second. */
const CRUISE = 1.8;
const TOO_FAST = 3.6;

/** A rock as the ship sees it. */
interface Contact {
  place: Vec;
  velocity: Vec;
  radius: number;
}

/** The keys that a good player would hold in this step. */
export function autopilot(game: Game, step: Step): Keys {
  const { ship } = game;
  const keys = new Set<string>();
  if (!game.alive) return keys;
  const prey = game.rocks.filter((rock) => !isDoomed(rock, game.shots, step));
  const { turn, thrust } = dodge(game, step) ?? brake(ship) ?? hunt(ship, prey, step);
  const turning = Math.abs(turn) > radians(step.params.turn) / 2 ? Math.sign(turn) : 0;
  if (turning) keys.add(turning > 0 ? "ArrowRight" : "ArrowLeft");
  if (thrust) keys.add("ArrowUp");
  const angle = ship.angle + turning * radians(step.params.turn);
  const shot = shotFrom({ x: ship.x, y: ship.y, angle, velocity: ship.velocity }, step.params);
  // Space stays down through a reload, so that it fires no faster than a held key does.
  if (game.timers.reload.left > 1 || prey.some((rock) => willHit(shot, rock, step))) keys.add("Space");
  return keys;
}

/** The turn that it wants, in radians, and whether to thrust. */
interface Move {
  turn: number;
  thrust: boolean;
}

/** Steps until something at `place` is nearest to the origin, up to `limit`, and how near it then is. */
function nearestPass(place: Vec, velocity: Vec, limit: number) {
  const steps = clamp(-vec.dot(place, velocity) / (vec.dot(velocity, velocity) || 1), 0, limit);
  return { steps, distance: vec.length(vec.add(place, vec.scale(velocity, steps))) };
}

function willHit(shot: Body, { body }: Rock, step: Step): boolean {
  const { steps, distance } = nearestPass(vec.sub(body, shot), vec.sub(body.velocity, shot.velocity), 60);
  return distance < 0.85 * body.radius && isOnStage(vec.add(shot, vec.scale(shot.velocity, steps)), step);
}

/** Whether enough shots are on their way to a rock already. A larger one leaves a half on its course to hit too. */
const isDoomed = (rock: Rock, shots: readonly Body[], step: Step) =>
  shots.filter((shot) => willHit(shot, rock, step)).length >= (rock.size === SMALLEST ? 1 : 2);

function dodge({ ship, rocks }: Game, step: Step): Move | undefined {
  const roomOf = ({ place, velocity, radius }: Contact) => nearestPass(place, velocity, HORIZON).distance - radius;
  const contacts = rocks.map(({ body }) => ({
    place: wayBetween(ship, body, step),
    velocity: vec.sub(body.velocity, ship.velocity),
    radius: body.radius,
  }));
  if (contacts.every((contact) => roomOf(contact) > ROOM)) return undefined;
  const near = contacts.filter((contact) => roomOf(contact) < 100);
  const merit = (degrees: number) => {
    const wait = Math.abs(degrees) / step.params.turn;
    const push = vec.polar(ship.angle + radians(degrees), step.params.thrust);
    const speed = vec.length(vec.add(ship.velocity, vec.scale(push, BURN)));
    return Math.min(2 * ROOM, roomAfter(near, push, wait)) - 0.4 * wait - 1.5 * speed;
  };
  const degrees = bestOf(DODGES, merit) as number;
  return { turn: radians(degrees), thrust: Math.abs(degrees) <= 20 };
}

/** The least room to any contact, for a ship that waits some steps and then burns. */
function roomAfter(contacts: readonly Contact[], push: Vec, wait: number): number {
  let room = Infinity;
  for (let steps = 3; steps <= HORIZON; steps += 3) {
    const burnt = clamp(steps - wait, 0, BURN);
    const swerve = burnt * (steps - wait - burnt / 2);
    for (const { place, velocity, radius } of contacts) {
      const x = place.x + velocity.x * steps - push.x * swerve;
      const y = place.y + velocity.y * steps - push.y * swerve;
      room = Math.min(room, Math.sqrt(x * x + y * y) - radius);
    }
  }
  return room;
}

function brake(ship: Body): Move | undefined {
  const turn = angleBetween(ship.angle, vec.angle(ship.velocity) + Math.PI);
  const thrust = Math.abs(turn) < 0.6;
  // Once it has turned round, it goes on braking to well under the limit.
  return ship.speed > (thrust ? CRUISE : TOO_FAST) ? { turn, thrust } : undefined;
}

/** Turns to lead the rock that it can hit soonest, and closes in on a far one. */
function hunt(ship: Body, prey: readonly Rock[], step: Step): Move {
  const { shotSpeed, turn: degreesPerStep } = step.params;
  const aims = prey.map(({ body }) => {
    const [place, velocity] = [vec.sub(body, ship), vec.sub(body.velocity, ship.velocity)];
    const flight = interceptSteps(place, velocity, shotSpeed);
    const turn = angleBetween(ship.angle, vec.angle(vec.add(place, vec.scale(velocity, flight))));
    const reachable = isOnStage(vec.add(body, vec.scale(body.velocity, flight)), step);
    return { turn, flight, steps: flight + (1.5 * Math.abs(turn)) / radians(degreesPerStep) + (reachable ? 0 : 200) };
  });
  const aim = bestOf(aims, ({ steps }) => -steps);
  if (!aim) return headHome(ship, step);
  const onward = vec.dot(ship.velocity, vec.polar(ship.angle));
  // Shots end at the edges, so it keeps clear of them.
  const roomy = isOnStage(vec.add(ship, vec.polar(ship.angle, 160)), step);
  return { turn: aim.turn, thrust: roomy && aim.flight > 28 && Math.abs(aim.turn) < 0.3 && onward < CRUISE };
}

/** With nothing to shoot, it sets a course for the middle of the stage. */
function headHome(ship: Body, { width, height }: Step): Move {
  const wanted = vec.limit(vec.scale({ x: width / 2 - ship.x, y: height / 2 - ship.y }, 1 / 90), CRUISE);
  const change = vec.sub(wanted, ship.velocity);
  if (vec.length(change) < 0.5) return { turn: 0, thrust: false };
  const turn = angleBetween(ship.angle, vec.angle(change));
  return { turn, thrust: Math.abs(turn) < 0.4 };
}

/** Steps after which a shot of `speed` can meet something at `place`; a long time if it never can. */
function interceptSteps(place: Vec, velocity: Vec, speed: number): number {
  const [squared, receding] = [vec.dot(place, place), vec.dot(place, velocity)];
  const closing = Math.sqrt(receding ** 2 + squared * (speed ** 2 - vec.dot(velocity, velocity))) - receding;
  return closing > 0 ? Math.min(120, squared / closing) : 120;
}

function bestOf<Item>(items: readonly Item[], merit: (item: Item) => number): Item | undefined {
  const merits = items.map(merit);
  return items[merits.indexOf(Math.max(...merits))];
}
