import type { Encoder, Part } from "./format.js";

/** Most frames in a run: x264's usual distance between key frames, and the most work that a crash can lose. */
const LONGEST = 250;
/** Fewest frames between the seams of a GIF or a WebP. A seam costs less than one more frame would. */
export const SHORTEST_BETWEEN_SEAMS = 16;

/** Cuts a clip into even runs. A smaller `shortest` keeps the cuts that a larger one makes, and adds more. */
export function cutFrames(frames: number, shortest: number): Pick<Part, "first" | "count">[] {
  // A power of two divides evenly among the usual numbers of cores.
  let runs = 1;
  while (runs < 16 && frames >= 2 * runs * shortest) runs *= 2;
  runs = Math.max(runs, Math.ceil(frames / LONGEST));
  const edge = (index: number) => Math.floor((index * frames) / runs);
  return Array.from({ length: runs }, (_, index) => ({ first: edge(index), count: edge(index + 1) - edge(index) }));
}

/**
 * Makes an encoder start afresh at every seam, even within a part. Its bytes are then the same when it is drawn
 * together with a video, whose parts are longer. The writers of one part share its folder, in turn.
 */
export const restartingAtSeams =
  (open: Encoder["openPart"]): Encoder["openPart"] =>
  async (settings, { folder, first, count }, sample) => {
    const runs = cutFrames(settings.frames, SHORTEST_BETWEEN_SEAMS);
    const inside = runs.map((run) => run.first).filter((seam) => seam > first && seam < first + count);
    const ends = [...inside, first + count];
    let index = first;
    const openRun = () => open(settings, { folder, first: index, count: ends[0] - index }, sample);
    let writer = await openRun();
    return {
      follow: (pixels) => writer.follow?.(pixels),
      async write(pixels) {
        await writer.write(pixels);
        if (++index < ends[0] || ends.length === 1) return;
        await writer.close();
        ends.shift();
        writer = await openRun();
        writer.follow?.(pixels);
      },
      close: () => writer.close(),
      abort: () => writer.abort(),
    };
  };
