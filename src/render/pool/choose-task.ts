/** A task's place in a series, where doing one leaves a worker ready for the next. A render's chunks are such a series. */
export interface Place {
  series: object;
  index: number;
}

/** Going back means stepping again from the start. That is worth it for no less than this share of the way there. */
const WORTH_GOING_BACK = 1 / 8;

const follows = (place?: Place, before?: Place) =>
  !!place && place.series === before?.series && place.index === before.index + 1;

/**
 * The task for a worker whose last was at `last`. Workers keep to neighbouring tasks: each goes on to the next, or else
 * starts a stretch that nobody is working towards, or else takes the second half of the longest. Undefined if it should rest.
 */
export function chooseTask<Task extends { place?: Place }>(
  queued: Task[],
  running: Task[],
  last?: Place,
): Task | undefined {
  const series = queued[0]?.place?.series;
  if (!series) return queued[0];
  const next = queued.find(({ place }) => follows(place, last));
  if (next) return next;

  const stretches: Task[][] = [];
  for (const [i, task] of queued.entries()) {
    if (task.place?.series !== series) break;
    if (follows(task.place, queued[i - 1]?.place)) stretches[stretches.length - 1].push(task);
    else stretches.push([task]);
  }
  const unattended = stretches.find(([first]) => !running.some(({ place }) => follows(first.place, place)));
  if (unattended) return unattended[0];
  const isWorthwhile = (stretch: Task[]) => {
    const index = stretch[0].place?.index ?? 0;
    return last?.series !== series || index > last.index || stretch.length >= WORTH_GOING_BACK * index;
  };
  const [longest] = stretches.filter(isWorthwhile).sort((a, b) => b.length - a.length);
  return longest ? longest[longest.length >> 1] : queued[stretches.flat().length];
}
