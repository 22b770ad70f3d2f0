import type { Context2D } from "motionsim";

/** Adds a line to the path, without the points that it passes within `tolerance` of anyway (Douglas-Peucker). */
export function traceLine(ctx: Context2D, xs: number[], ys: number[], tolerance: number): void {
  if (xs.length < 2) return;
  ctx.moveTo(xs[0], ys[0]);
  // Starting from short stretches keeps the time linear whatever the line's shape.
  const longest = 64;
  const ends: number[] = [];
  for (let start = 0; start < xs.length - 1; ) {
    const end = ends.pop() ?? Math.min(start + longest, xs.length - 1);
    const dx = xs[end] - xs[start];
    const dy = ys[end] - ys[start];
    let farthest = 0;
    let most = tolerance * tolerance;
    for (let i = start + 1; i < end; i++) {
      const x = xs[i] - xs[start];
      const y = ys[i] - ys[start];
      const along = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
      const squared = (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
      if (squared <= most) continue;
      farthest = i;
      most = squared;
    }
    if (farthest) ends.push(end, farthest);
    else {
      ctx.lineTo(xs[end], ys[end]);
      start = end;
    }
  }
}
