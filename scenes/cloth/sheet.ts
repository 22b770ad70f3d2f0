import { type Link, Linkage, type Noise } from "motionsim/figures";

/** Where the cloth hangs, in stage units. */
export const RAIL = { left: 140, right: 520, y: 56 };
const DROP = 228;
const PEGS = 9;

/** The cloth is wider than the stretch of rail that it hangs from, which gives it folds. */
const FULLNESS = 1.12;

/** The compliance of the braces. */
const SHEAR = 0.001;
const BEND = 0.0003;

/** A patch between four points, clockwise from its top left. It is gone once one of its edges has broken. */
export interface Patch {
  corners: number[];
  edges: Link[];
  /** Soft links across it and on to its neighbours, which resist shearing and bending. */
  braces: Link[];
  column: number;
  row: number;
}

export interface Sheet {
  net: Linkage;
  patches: Patch[];
  columns: number;
  rows: number;
}

/** A cloth of so many points across, hanging from pegs. A thread breaks at `strength` times its length. */
export function hang(columns: number, strength: number): Sheet {
  const net = new Linkage();
  const spacing = ((RAIL.right - RAIL.left) * FULLNESS) / (columns - 1);
  const rows = Math.round(DROP / spacing) + 1;
  const pegs = Array.from({ length: PEGS }, (_, peg) => Math.round((peg * (columns - 1)) / (PEGS - 1)));
  const [across, down]: Link[][] = [[], []];
  const patches: Patch[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const share = column / (columns - 1);
      const z = 7 * Math.sin(Math.PI * (PEGS - 1) * share);
      const pinned = row === 0 && pegs.includes(column);
      const i = net.add({ x: RAIL.left + (RAIL.right - RAIL.left) * share, y: RAIL.y + row * spacing, z, pinned });
      // The top rows are a hem, which bears the whole weight.
      const thread = { length: spacing, breaksAt: row < 2 ? 2 * strength : strength };
      if (column) across[i] = net.link(i - 1, i, thread);
      if (row) down[i] = net.link(i - columns, i, thread);
      if (!column || !row) continue;
      const edges = [across[i - columns], down[i], across[i], down[i - 1]];
      const braces = [net.link(i - columns - 1, i, { length: Math.SQRT2 * spacing, compliance: SHEAR })];
      braces.push(net.link(i - columns, i - 1, { length: Math.SQRT2 * spacing, compliance: SHEAR }));
      const bend = { length: 2 * spacing, compliance: BEND, breaksAt: strength };
      if (column > 1) braces.push(net.link(i - 2, i, bend));
      if (row > 1) braces.push(net.link(i - 2 * columns, i, bend));
      patches.push({ corners: [i - columns - 1, i - columns, i, i - 1], edges, braces, column, row });
    }
  }
  return { net, patches, columns, rows };
}

export const isWhole = ({ edges }: Patch): boolean => !edges.some(({ broken }) => broken);

/** The direction in which a patch faces, one unit long: the cross product of its diagonals. */
export function normalOf({ x, y, z }: Linkage, { corners: [a, b, c, d] }: Patch): number[] {
  const [ux, uy, uz, vx, vy, vz] = [x[c] - x[a], y[c] - y[a], z[c] - z[a], x[d] - x[b], y[d] - y[b], z[d] - z[b]];
  const [nx, ny, nz] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const length = Math.sqrt(nx * nx + ny * ny + nz * nz) || 1;
  return [nx / length, ny / length, nz / length];
}

/** Pushes each patch along its normal, by how fast the air goes through it. Gusts travel from left to right. */
export function blow({ net, patches }: Sheet, gusts: Noise, wind: number, time: number, dt: number): void {
  const { x, y, vx, vy, vz } = net;
  for (const patch of patches) {
    if (!isWhole(patch)) {
      for (const brace of patch.braces) brace.broken = true;
      continue;
    }
    const [i] = patch.corners;
    const [nx, ny, nz] = normalOf(net, patch);
    const gust = gusts.at(x[i] / 260 - 0.55 * time, y[i] / 300, 0.2 * time);
    const [airX, airZ] = [wind * (0.6 + 0.4 * gust), wind * (0.15 + 0.7 * gust)];
    const push = 1.2 * dt * ((airX - vx[i]) * nx - vy[i] * ny + (airZ - vz[i]) * nz);
    for (const corner of patch.corners) {
      vx[corner] += push * nx;
      vy[corner] += push * ny;
      vz[corner] += push * nz;
    }
  }
}
