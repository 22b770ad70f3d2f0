import { type Context2D, mixColors, type Pointer, palette, TAU, type Vec } from "motionsim";
import { colorMap, type Place } from "motionsim/figures";
import { isWhole, normalOf, RAIL, type Sheet } from "./sheet.js";

/** The viewer's place. */
const EYE = { x: 320, y: 120, z: 900 };

/** Towards the light, which is at the top left. It is one unit long. */
const LIGHT = [-0.58, -0.42, 0.7];

const dye = colorMap([palette.amber, palette.coral, "#d65bb0", palette.violet, palette.sky]);

const css = (color: number) => `#${color.toString(16).padStart(6, "0")}`;

/** How much larger than life something looks at this depth. */
const zoomAt = (z: number) => EYE.z / Math.max(EYE.z - z, 100);

export const project = ({ x, y, z = 0 }: Place): Vec => ({
  x: EYE.x + (x - EYE.x) * zoomAt(z),
  y: EYE.y + (y - EYE.y) * zoomAt(z),
});

/** The place at a depth that is seen at a point of the stage. */
export const unproject = ({ x, y }: Vec, z: number): Place => ({
  x: EYE.x + (x - EYE.x) / zoomAt(z),
  y: EYE.y + (y - EYE.y) / zoomAt(z),
  z,
});

export function drawRail(ctx: Context2D): void {
  ctx.fillStyle = "#4a5990";
  ctx.roundRect(RAIL.left - 26, RAIL.y - 9, RAIL.right - RAIL.left + 52, 4, 2);
  ctx.fill();
}

/** Draws the patches from the back to the front, each lit by how it faces the light. */
export function drawSheet(ctx: Context2D, { net, patches, columns, rows }: Sheet, alpha: number): void {
  const seen = net.x.map((_, i) => project(net.at(i, alpha)));
  const depthOf = (corners: number[]) => net.z[corners[0]] + net.z[corners[2]];
  const whole = patches.filter(isWhole);
  // Each point has the mean light of the patches around it, which smooths the shading.
  const [sums, counts] = [new Float64Array(net.count), new Float64Array(net.count)];
  for (const patch of whole) {
    const [nx, ny, nz] = normalOf(net, patch);
    const light = Math.max(0, Math.sign(nz) * (nx * LIGHT[0] + ny * LIGHT[1] + nz * LIGHT[2]));
    for (const corner of patch.corners) [sums[corner], counts[corner]] = [sums[corner] + light, counts[corner] + 1];
  }
  ctx.lineWidth = 0.6;
  ctx.lineJoin = "bevel";
  for (const patch of whole.sort((a, b) => depthOf(a.corners) - depthOf(b.corners))) {
    const light = patch.corners.reduce((sum, corner) => sum + sums[corner] / counts[corner], 0) / 4;
    const plain = dye.packed((0.75 * patch.column) / columns + (0.25 * patch.row) / rows);
    const color = mixColors(mixColors("#1a1440", plain, 0.15 + 1.05 * light), "#ffffff", 0.3 * light ** 12);
    ctx.fillStyle = css(color);
    ctx.strokeStyle = css(mixColors(color, "#1a1440", 0.22));
    ctx.beginPath();
    for (const corner of patch.corners) ctx.lineTo(seen[corner].x, seen[corner].y);
    ctx.closePath();
    ctx.fill();
    ctx.stroke();
  }
}

export function drawPegs(ctx: Context2D, { net }: Sheet): void {
  ctx.strokeStyle = palette.paper;
  ctx.lineWidth = 1.3;
  for (const x of net.x.filter((_, i) => net.pinned[i])) {
    ctx.beginPath();
    ctx.ellipse(x, RAIL.y - 4.5, 2.4, 6.5, 0, 0, TAU);
    ctx.stroke();
  }
}

/** A ring, which closes and fills while the button is held. */
export function drawHand(ctx: Context2D, { x, y, down }: Pointer): void {
  ctx.strokeStyle = palette.paper;
  ctx.fillStyle = down ? palette.paper : `${palette.paper}33`;
  ctx.lineWidth = 1.3;
  ctx.beginPath();
  ctx.arc(x, y, down ? 5 : 8, 0, TAU);
  ctx.fill();
  ctx.stroke();
}
