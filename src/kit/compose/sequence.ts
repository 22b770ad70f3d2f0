import type { Scene } from "../../sim/scene.js";
import { checkOptions, type Embedded, embed, type PlayOptions } from "./embed.js";
import { type Part, persistOfParts, settingsOf, splitPart } from "./parts.js";

export interface SequenceOptions {
  /** Seconds for which each scene overlaps the next. 0 is a cut. Default 0.5. */
  fade?: number;
  /** The stage. Default: the first scene's. */
  size?: readonly [width: number, height: number];
}

export interface SequenceState {
  /** Null before a scene's time and after it, so that only those in view cost anything. */
  playing: (Embedded | null)[];
}

/** `duration` is in seconds, fades included. Default: the scene's own. */
type ClipOptions = PlayOptions & { duration?: number };

/** A scene that plays others one after another, each from its own frame 0. The last goes on past its time. */
export function sequence(
  parts: readonly Part<ClipOptions>[],
  options: SequenceOptions = {},
): Scene<Record<never, never>, SequenceState> {
  checkOptions("sequence", options, ["fade", "size"]);
  if (!Array.isArray(parts) || !parts.length) throw new TypeError("sequence takes a list of one or more scenes");
  const members = parts.map(splitPart<ClipOptions>);
  const settings = members.map(({ scene, options }) => settingsOf(scene, options));
  const { fade = 0.5, size = [settings[0].width, settings[0].height] } = options;
  if (!(fade >= 0 && fade < Infinity)) throw new RangeError(`fade must be 0 or more seconds, not ${fade}`);
  const rate = Math.max(...settings.map(({ rate }) => rate));
  const overlap = Math.round(fade * rate);

  // Times are in steps from here on.
  let [next, seconds] = [0, fade];
  const clips = members.map(({ scene, options: { duration, ...play } }, index) => {
    const length = duration ?? settings[index].duration;
    const fades = Number(index > 0) + Number(index < members.length - 1);
    if (!(length > 0 && length >= fades * fade && length < Infinity)) {
      throw new RangeError(`scene ${index + 1} of the sequence cannot last ${length} s, with fades of ${fade} s`);
    }
    const start = next;
    seconds += length - fade;
    next = Math.max(start + 1, Math.round((seconds - fade) * rate));
    return { start, end: index < members.length - 1 ? next + overlap : Infinity, open: () => embed(scene, play) };
  });

  return {
    size,
    rate,
    duration: seconds,
    persist: persistOfParts(() => settings),
    init: () => ({ playing: clips.map(({ start, open }) => (start === 0 ? open() : null)) }),
    step({ playing }, { tick }) {
      clips.forEach(({ start, end, open }, index) => {
        if (tick + 1 === start) playing[index] = open();
        else if (tick >= end) playing[index] = null;
        else playing[index]?.step();
      });
    },
    draw(ctx, { playing }, { time }) {
      const now = time * rate + 1e-6;
      const index = clips.findLastIndex(({ start }) => start <= now);
      const share = index === 0 ? 1 : (now - clips[index].start) / overlap;
      if (share >= 1) return playing[index]?.draw(ctx);
      // Weights that add up to 1 mix transparent pictures too, where one over the other would not.
      playing[index - 1]?.draw(ctx, { opacity: 1 - share });
      playing[index]?.draw(ctx, { opacity: share, blend: "add" });
    },
  };
}
