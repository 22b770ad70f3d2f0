import { stateView } from "motionsim";
import { checkCount, checkFinite, checkPositive } from "../check.js";

/** A place or a direction. `z` points at the viewer, and is 0 if left out. */
export interface Place {
  x: number;
  y: number;
  z?: number;
}

export interface LinkOptions {
  /** Default: the points' distance now. */
  length?: number;
  /** Stretch for each unit of force. Default 0, which is rigid. */
  compliance?: number;
  /** The link breaks when a step leaves it this many times its length. Default: never. */
  breaksAt?: number;
  /** True makes it a rope, which pulls but never pushes. */
  slack?: boolean;
}

export interface Link extends Required<LinkOptions> {
  /** The indices of its points. */
  readonly from: number;
  readonly to: number;
  /** Set this to cut the link, or to mend it. */
  broken: boolean;
}

export interface LinkageStepOptions {
  /** Stage units a second squared, down. Default 0. */
  gravity?: number;
  /** The rate at which speed is lost, in shares a second. Default 0. */
  drag?: number;
  /** More make the links stiffer. Default 8. */
  substeps?: number;
}

/**
 * Points that are held at set distances: ropes, chains, cloth and soft bodies. It is position-based dynamics (XPBD)
 * with one pass a substep, which gives way under a load that it cannot hold and does not blow up.
 */
export class Linkage {
  readonly x: number[] = [];
  readonly y: number[] = [];
  readonly z: number[] = [];
  /** Stage units a second. Add to these to apply a force. */
  readonly vx: number[] = [];
  readonly vy: number[] = [];
  readonly vz: number[] = [];
  readonly mass: number[] = [];
  /** A pinned point goes only where `moveTo` puts it. */
  readonly pinned: boolean[] = [];
  /** The places a step before, to interpolate from. */
  readonly previousX: number[] = [];
  readonly previousY: number[] = [];
  readonly previousZ: number[] = [];
  readonly links: Link[] = [];
  /** Where `moveTo` has sent points for the coming step. */
  private readonly targets = new Map<number, Required<Place>>();

  get count(): number {
    return this.x.length;
  }

  /** Adds a point at rest, and returns its index. */
  add({ x, y, z = 0, mass = 1, pinned = false }: Place & { mass?: number; pinned?: boolean }): number {
    checkFinite("A point", { x, y, z });
    checkPositive("A point's mass", mass);
    const i = this.count;
    this.x[i] = this.previousX[i] = x;
    this.y[i] = this.previousY[i] = y;
    this.z[i] = this.previousZ[i] = z;
    this.vx[i] = this.vy[i] = this.vz[i] = 0;
    [this.mass[i], this.pinned[i]] = [mass, pinned];
    return i;
  }

  /** Joins two points, by their indices. */
  link(from: number, to: number, options: LinkOptions = {}): Link {
    this.checkPoint(from);
    this.checkPoint(to);
    const { length = this.distance(from, to), compliance = 0, breaksAt = Infinity, slack = false } = options;
    checkFinite("A link", { length, compliance });
    const link = { from, to, length, compliance, breaksAt, slack, broken: false };
    this.links.push(link);
    return link;
  }

  distance(from: number, to: number): number {
    const dx = this.x[to] - this.x[from];
    const dy = this.y[to] - this.y[from];
    const dz = this.z[to] - this.z[from];
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /** Carries a point to a place during the next step, whatever pulls on it. Unless pinned, it then flies on. */
  moveTo(point: number, { x, y, z = this.z[point] }: Place): void {
    this.checkPoint(point);
    checkFinite("moveTo", { x, y, z });
    this.targets.set(point, { x, y, z });
  }

  /** Where to draw a point at the frame's `alpha`. */
  at(point: number, alpha = 1): Required<Place> {
    const between = (before: number[], now: number[]) => now[point] + (before[point] - now[point]) * (1 - alpha);
    return {
      x: between(this.previousX, this.x),
      y: between(this.previousY, this.y),
      z: between(this.previousZ, this.z),
    };
  }

  /** Advances by `dt` seconds. */
  step(dt: number, { gravity = 0, drag = 0, substeps = 8 }: LinkageStepOptions = {}): void {
    checkPositive("A linkage's dt", dt);
    checkCount("substeps", substeps, 10_000);
    const { x, y, z, vx, vy, vz, count } = this;
    const h = dt / substeps;
    const kept = 1 / (1 + drag * h);
    // The inverse of each mass, which is 0 for a point that links cannot move.
    const give = new Float64Array(count);
    for (let i = 0; i < count; i++) {
      this.previousX[i] = x[i];
      this.previousY[i] = y[i];
      this.previousZ[i] = z[i];
      if (this.pinned[i]) vx[i] = vy[i] = vz[i] = 0;
      else give[i] = 1 / this.mass[i];
    }
    for (const [i, target] of this.targets) {
      [give[i], vx[i], vy[i], vz[i]] = [0, (target.x - x[i]) / dt, (target.y - y[i]) / dt, (target.z - z[i]) / dt];
    }
    this.targets.clear();

    for (let part = 0; part < substeps; part++) {
      for (let i = 0; i < count; i++) {
        if (give[i]) {
          vx[i] *= kept;
          vy[i] = (vy[i] + gravity * h) * kept;
          vz[i] *= kept;
        }
        x[i] += vx[i] * h;
        y[i] += vy[i] * h;
        z[i] += vz[i] * h;
      }
      this.solve(give, h);
    }
    for (const link of this.links) {
      if (!link.broken && this.distance(link.from, link.to) > link.breaksAt * link.length) link.broken = true;
    }
  }

  [stateView]() {
    const { x, y, z, vx, vy, vz, mass, pinned, links } = this;
    return { x, y, z, vx, vy, vz, mass, pinned, links };
  }

  /** Moves the ends of each link towards its length, and changes their velocities by as much. */
  private solve(give: Float64Array, h: number): void {
    const { x, y, z, vx, vy, vz, links } = this;
    const rate = 1 / h;
    for (let k = 0; k < links.length; k++) {
      const { from, to, length, compliance, slack, broken } = links[k];
      const dx = x[to] - x[from];
      const dy = y[to] - y[from];
      const dz = z[to] - z[from];
      const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
      const softness = distance * (give[from] + give[to] + compliance * rate * rate);
      if (broken || softness === 0 || (slack && distance < length)) continue;
      const pull = (distance - length) / softness;
      const a = pull * give[from];
      const b = pull * give[to];
      x[from] += a * dx;
      y[from] += a * dy;
      z[from] += a * dz;
      x[to] -= b * dx;
      y[to] -= b * dy;
      z[to] -= b * dz;
      vx[from] += a * rate * dx;
      vy[from] += a * rate * dy;
      vz[from] += a * rate * dz;
      vx[to] -= b * rate * dx;
      vy[to] -= b * rate * dy;
      vz[to] -= b * rate * dz;
    }
  }

  private checkPoint(point: number): void {
    if (this.x[point] === undefined) throw new RangeError(`There is no point ${point} among the ${this.count} added`);
  }
}
