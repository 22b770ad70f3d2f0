import { type Bounds, stateView, type Vec } from "motionsim";
import { checkFinite, checkPositive } from "../check.js";
import { flyBetween, type Segment, wallContact } from "./disc-walls.js";
import { NeighborGrid } from "./neighbor-grid.js";

export interface DiscsOptions {
  /** The box that holds them. The context that `init` gets is one, and means the stage. Default: none. */
  bounds?: Bounds;
  /** Stage units a second squared. A number pulls down. Default 0. */
  gravity?: number | Vec;
  walls?: readonly Segment[];
}

export interface Disc extends Vec {
  /** Stage units a second. Default 0. */
  vx?: number;
  vy?: number;
  radius: number;
  /** Default 1. */
  mass?: number;
}

/** Past this, a disc moves more than its radius at a time, and may miss another. */
const MOST_SUBSTEPS = 256;

/** Hard discs that bounce off each other, a box and walls. Their energy stays the same, under gravity too. */
export class Discs {
  readonly x: number[] = [];
  readonly y: number[] = [];
  readonly vx: number[] = [];
  readonly vy: number[] = [];
  readonly radius: number[] = [];
  readonly mass: number[] = [];
  /** The centres a step before, to interpolate from. */
  readonly previousX: number[] = [];
  readonly previousY: number[] = [];
  readonly gravity: Vec;
  /** May be changed between steps, as to open a door. */
  walls: readonly Segment[];
  private readonly box: { left: number; top: number; right: number; bottom: number };

  constructor({ bounds, gravity = 0, walls = [] }: DiscsOptions = {}) {
    this.gravity = typeof gravity === "number" ? { x: 0, y: gravity } : { x: gravity.x, y: gravity.y };
    checkFinite("The discs' gravity", { ...this.gravity });
    this.walls = walls;
    this.box = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
    if (!bounds) return;
    const { x = 0, y = 0, width, height } = bounds;
    checkFinite("The discs' bounds", { x, y, width, height });
    this.box = { left: x, top: y, right: x + width, bottom: y + height };
  }

  get count(): number {
    return this.x.length;
  }

  /** Adds a disc, and returns its index. One that reaches over an edge of the box is moved in. */
  add({ x, y, vx = 0, vy = 0, radius, mass = 1 }: Disc): number {
    checkFinite("A disc", { x, y, vx, vy });
    checkPositive("A disc's radius", radius);
    checkPositive("A disc's mass", mass);
    const { left, top, right, bottom } = this.box;
    if (2 * radius >= Math.min(right - left, bottom - top)) {
      throw new RangeError(`A disc of radius ${radius} has no room to move in its bounds`);
    }
    const i = this.count;
    this.x[i] = this.previousX[i] = Math.max(left + radius, Math.min(right - radius, x));
    this.y[i] = this.previousY[i] = Math.max(top + radius, Math.min(bottom - radius, y));
    [this.vx[i], this.vy[i], this.radius[i], this.mass[i]] = [vx, vy, radius, mass];
    return i;
  }

  /** Advances by `dt` seconds, in as many substeps as keep each move under the smallest radius. */
  step(dt: number): void {
    checkPositive("The discs' dt", dt);
    const { x, y, vx, vy, radius, previousX, previousY, gravity, count } = this;
    let [fastest, smallest, largest] = [0, Infinity, 0];
    for (let i = 0; i < count; i++) {
      previousX[i] = x[i];
      previousY[i] = y[i];
      const squared = vx[i] * vx[i] + vy[i] * vy[i];
      if (squared > fastest) fastest = squared;
      if (radius[i] < smallest) smallest = radius[i];
      if (radius[i] > largest) largest = radius[i];
    }
    if (count === 0) return;
    const speed = Math.sqrt(fastest) + Math.sqrt(gravity.x * gravity.x + gravity.y * gravity.y) * dt;
    const substeps = Math.max(1, Math.min(MOST_SUBSTEPS, Math.ceil((speed * dt) / smallest)));
    const h = dt / substeps;
    for (let part = 0; part < substeps; part++) {
      const [lastX, lastY] = this.walls.length ? [x.slice(), y.slice()] : [x, y];
      this.fly(h);
      new NeighborGrid(this, 2 * largest).forEachPair((i, j) => this.collide(i, j, h));
      for (const wall of this.walls) for (let i = 0; i < count; i++) this.hitWall(wall, i, lastX[i], lastY[i]);
    }
  }

  /** Each disc's speed. */
  speeds(): number[] {
    return this.vx.map((vx, i) => Math.sqrt(vx * vx + this.vy[i] * this.vy[i]));
  }

  kineticEnergy(): number {
    return this.mass.reduce(
      (sum, mass, i) => sum + 0.5 * mass * (this.vx[i] * this.vx[i] + this.vy[i] * this.vy[i]),
      0,
    );
  }

  /** Kinetic and potential energy together. Heights are from the lowest corner of the box, or else from the origin. */
  energy(): number {
    const { x, y, gravity, box } = this;
    const floorX = Number.isFinite(box.left) ? (gravity.x > 0 ? box.right : box.left) : 0;
    const floorY = Number.isFinite(box.top) ? (gravity.y > 0 ? box.bottom : box.top) : 0;
    const potential = (mass: number, i: number) => mass * (gravity.x * (floorX - x[i]) + gravity.y * (floorY - y[i]));
    return this.mass.reduce((sum, mass, i) => sum + potential(mass, i), this.kineticEnergy());
  }

  [stateView]() {
    const { x, y, vx, vy, radius, mass, walls } = this;
    return { x, y, vx, vy, radius, mass, walls };
  }

  private fly(dt: number): void {
    const { x, y, vx, vy, radius, gravity } = this;
    const { left, top, right, bottom } = this.box;
    for (let i = 0; i < x.length; i++) {
      flyBetween(x, vx, i, gravity.x, left + radius[i], right - radius[i], dt);
      flyBetween(y, vy, i, gravity.y, top + radius[i], bottom - radius[i], dt);
    }
  }

  /** Gravity moves both discs alike, so one sees the other move in a line, and their first touch can be found. */
  private collide(i: number, j: number, dt: number): void {
    const { x, y, vx, vy, mass } = this;
    const touching = this.radius[i] + this.radius[j];
    const dx = x[j] - x[i];
    const dy = y[j] - y[i];
    const overlap = touching * touching - dx * dx - dy * dy;
    if (!(overlap > 0)) return;
    const ux = vx[j] - vx[i];
    const uy = vy[j] - vy[i];
    const parting = dx * ux + dy * uy;
    const squaredSpeed = ux * ux + uy * uy;
    const sinceTouch = (parting + Math.sqrt(parting * parting + squaredSpeed * overlap)) / squaredSpeed;
    // An older overlap comes from a crowd, or from where the discs were put. Those are pushed apart as they lie.
    // A touch at the very start of the substep is found a rounding error too early.
    const rewind = sinceTouch <= 1.000001 * dt ? sinceTouch : 0;
    const apartX = dx - ux * rewind;
    const apartY = dy - uy * rewind;
    const distance = Math.sqrt(apartX * apartX + apartY * apartY);
    const normalX = distance ? apartX / distance : 1;
    const normalY = distance ? apartY / distance : 0;
    const kick = 2 * Math.max(0, -(ux * normalX + uy * normalY));
    const shareI = mass[j] / (mass[i] + mass[j]);
    const shareJ = mass[i] / (mass[i] + mass[j]);
    vx[i] -= kick * shareI * normalX;
    vy[i] -= kick * shareI * normalY;
    vx[j] += kick * shareJ * normalX;
    vy[j] += kick * shareJ * normalY;

    // The centre of mass stays where it is, and with it the potential energy.
    const push = rewind ? kick * rewind : touching - distance;
    const xi = x[i] - push * shareI * normalX;
    const yi = y[i] - push * shareI * normalY;
    const xj = x[j] + push * shareJ * normalX;
    const yj = y[j] + push * shareJ * normalY;
    if (!this.fits(i, xi, yi) || !this.fits(j, xj, yj)) return;
    x[i] = xi;
    y[i] = yi;
    x[j] = xj;
    y[j] = yj;
  }

  private hitWall(wall: Segment, i: number, lastX: number, lastY: number): void {
    const { x, y, vx, vy, gravity } = this;
    const contact = wallContact(wall, x[i], y[i], lastX, lastY, this.radius[i]);
    if (!contact) return;
    const kick = 2 * Math.max(0, -(vx[i] * contact.x + vy[i] * contact.y));
    vx[i] += kick * contact.x;
    vy[i] += kick * contact.y;
    const [outX, outY] = [x[i] + contact.depth * contact.x, y[i] + contact.depth * contact.y];
    if (!contact.hasCrossed) {
      if (this.fits(i, outX, outY)) this.lift(i, outX, outY);
    } else if (!this.lift(i, lastX, lastY)) {
      // Pushed through by its neighbours, and too slow to pay for the way back: they pay for it together.
      const work = this.mass[i] * (gravity.x * (x[i] - lastX) + gravity.y * (y[i] - lastY));
      const factor = Math.sqrt(Math.max(0, 1 - work / this.kineticEnergy() || 0));
      for (const speeds of [vx, vy]) for (let k = 0; k < speeds.length; k++) speeds[k] *= factor;
      [x[i], y[i]] = [lastX, lastY];
    }
  }

  /** Moves a disc and takes the change in potential energy from its speed. False, and no move, if that is too low. */
  private lift(i: number, toX: number, toY: number): boolean {
    const { x, y, vx, vy, gravity } = this;
    const gain = 2 * (gravity.x * (toX - x[i]) + gravity.y * (toY - y[i]));
    const factor = gain ? Math.sqrt(1 + gain / (vx[i] * vx[i] + vy[i] * vy[i])) : 1;
    if (!Number.isFinite(factor)) return false;
    [x[i], y[i], vx[i], vy[i]] = [toX, toY, vx[i] * factor, vy[i] * factor];
    return true;
  }

  private fits(i: number, x: number, y: number): boolean {
    const { box } = this;
    const radius = this.radius[i];
    return x >= box.left + radius && x <= box.right - radius && y >= box.top + radius && y <= box.bottom - radius;
  }
}
