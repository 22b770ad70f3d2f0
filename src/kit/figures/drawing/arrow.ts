import { type Context2D, palette, type Vec } from "motionsim";
import { type Label, labelWriter } from "./label.js";

export interface ArrowStyle {
  /** Written just beyond the tip. */
  label?: Label;
  /** Default `palette.paper`. */
  color?: string;
  /** Of the shaft, in stage units; the head grows with it. Default 2. */
  lineWidth?: number;
  /** Default 12. */
  fontSize?: number;
}

/** Draws an arrow whose tip is exactly at `to`. A short one shrinks as a whole, and one of no length is not drawn. */
export function drawArrow(ctx: Context2D, from: Vec, to: Vec, style: ArrowStyle = {}): void {
  const { label, color = palette.paper, lineWidth = 2, fontSize = 12 } = style;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (!(length > 0)) return;
  const [alongX, alongY] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const head = Math.min(3 + 3 * lineWidth, length);
  const shaft = Math.min(lineWidth, head / 3) / 2;
  // One outline, so that a translucent arrow has no darker overlap. Corners are [back from the tip, out to the side].
  const side = [
    [head, 0.42 * head],
    [0.85 * head, shaft],
    [length, shaft],
  ];
  ctx.save();
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.moveTo(to.x, to.y);
  for (const [back, out] of [...side, ...side.toReversed().map(([back, out]) => [back, -out])]) {
    ctx.lineTo(to.x - back * alongX - out * alongY, to.y - back * alongY + out * alongX);
  }
  ctx.fill();
  if (label) {
    const writer = labelWriter(ctx, fontSize);
    // The label's centre moves round an ellipse as the arrow turns, so it never jumps from side to side.
    const x = to.x + alongX * (writer.width(label) / 2 + 0.45 * fontSize);
    writer.write(label, x, to.y + alongY * 0.95 * fontSize, { align: "center" });
  }
  ctx.restore();
}
