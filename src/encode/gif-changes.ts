import type { Pixels } from "../sim/scene.js";
import { bytesOf } from "../sim/state-view.js";
import { colorDistance, EXACT, Histogram, SIX_BITS } from "./gif-palette.js";

/** How far pixels may stray from their source, as squared distances in RGB. */
export interface Leeway {
  /** Where the picture is smooth, and an error would show as a band or a ghost. */
  smooth: number;
  /** At the hardest edges, which hide most. */
  edge: number;
}

/** Pixels in a row that make a colour a flat area, and not one step of a glow. */
const SOLID_RUN = 8;

const brightness = (pixel: number): number => (pixel & 255) + ((pixel >> 8) & 255) + ((pixel >> 16) & 255);

/** Finds which pixels of a frame have to be drawn over what the GIF already shows, and how exactly. */
export class Changes {
  /** How many pixels are listed, in reading order. */
  count = 0;
  readonly positions: Int32Array;
  /** For each listed pixel, its histogram entry and the error that it can bear. */
  readonly entries: Uint16Array;
  readonly tolerances: Uint16Array;
  readonly histogram = new Histogram();
  /** What the GIF shows at each pixel; 0 where that was drawn by an earlier part, and is not known here. */
  readonly shown: Int32Array;
  /**
   * The source of each pixel when it was last looked at. Only a source that changes is drawn again, so still areas
   * cannot shimmer, across parts too. It is 0 where a rough pixel should get another look.
   */
  readonly settled: Int32Array;
  /** The box around the pixels that must be drawn; `right` and `bottom` are exclusive. */
  box = { left: 0, top: 0, right: 0, bottom: 0 };

  constructor(area: number) {
    this.positions = new Int32Array(area);
    this.entries = new Uint16Array(area);
    this.tolerances = new Uint16Array(area);
    this.shown = new Int32Array(area);
    this.settled = new Int32Array(area);
  }

  /** Lists the pixels whose source has changed. */
  scan({ width, data }: Pixels): void {
    const { positions, settled } = this;
    const [bytes, settledBytes] = [bytesOf(data), bytesOf(settled)];
    let count = 0;
    for (let start = 0; start < data.length; start += width) {
      const end = start + width;
      if (bytes.compare(settledBytes, 4 * start, 4 * end, 4 * start, 4 * end) === 0) continue;
      for (let i = start; i < end; i++) {
        if (data[i] === settled[i]) continue;
        settled[i] = data[i];
        positions[count++] = i;
      }
    }
    this.count = count;
  }

  /** Gives each listed pixel its tolerance and its histogram entry, and finds the box. */
  weigh({ width, height, data }: Pixels, { smooth, edge }: Leeway): void {
    const { positions, entries, tolerances, histogram, shown, count } = this;
    histogram.size = 0;
    let [left, top, right, bottom] = [width, height, 0, 0];
    let y = 0;
    let rowStart = 0;
    for (let k = 0; k < count; k++) {
      const i = positions[k];
      for (; i >= rowStart + width; rowStart += width) y++;
      const x = i - rowStart;
      const pixel = data[i];
      const west = data[x > 0 ? i - 1 : i];
      const east = data[x < width - 1 ? i + 1 : i];
      const north = data[y > 0 ? i - width : i];
      const south = data[y < height - 1 ? i + width : i];

      let tolerance = 0;
      if ((pixel === west || pixel === east) && (pixel === north || pixel === south)) {
        const isSolid =
          (x >= SOLID_RUN && data[i - SOLID_RUN] === pixel) || (x < width - SOLID_RUN && data[i + SOLID_RUN] === pixel);
        entries[k] = histogram.add(pixel, EXACT, isSolid ? 0 : smooth >> 1);
      } else {
        // The calmer side counts, so that still ground beside a moving shape is not taken for its edge.
        const own = brightness(pixel);
        const across = Math.min(Math.abs(own - brightness(west)), Math.abs(own - brightness(east)));
        const down = Math.min(Math.abs(own - brightness(north)), Math.abs(own - brightness(south)));
        tolerance = Math.min(edge, smooth + (((across + down) * smooth * CONTRAST) >> 4));
        entries[k] = histogram.add(pixel, edge ? SIX_BITS : EXACT, (tolerance * PAL) >> 4);
      }
      tolerances[k] = tolerance;

      if (shown[i] !== 0 && colorDistance(shown[i], pixel) <= tolerance) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (y < top) top = y;
      bottom = y + 1;
    }
    this.box = right ? { left, top, right, bottom } : { left: 0, top: 0, right: 1, bottom: 1 };
  }
}
const CONTRAST = +(process.env.CONTRAST ?? 8);
const PAL = +(process.env.PAL ?? 16);
