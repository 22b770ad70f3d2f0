import fc from "fast-check";
import { createRandom } from "../../src/sim/random.js";

/** Short clips of random size, each frame the last with some rectangles of flat colour or noise over it. */
export const anyClip = (maxSide, colours) =>
  fc
    .tuple(fc.integer({ min: 1, max: maxSide }), fc.integer({ min: 1, max: maxSide }), fc.nat())
    .map(([width, height, seed]) => {
      const random = createRandom(seed);
      const palette = Array.from({ length: colours }, () => random.int(0, 0xffffff) | 0xff000000);
      const data = new Int32Array(width * height).fill(palette[0]);
      return Array.from({ length: 4 }, () => {
        for (let shapes = random.int(0, 3); shapes > 0; shapes--) {
          const [left, top, flat] = [
            random.int(0, width - 1),
            random.int(0, height - 1),
            random.chance(0.5) && random.pick(palette),
          ];
          const [right, bottom] = [random.int(left + 1, width), random.int(top + 1, height)];
          for (let y = top; y < bottom; y++)
            for (let x = left; x < right; x++) data[y * width + x] = flat || random.pick(palette);
        }
        return { width, height, data: data.slice() };
      });
    });
