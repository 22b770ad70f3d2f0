import { inflateSync } from "node:zlib";
import fc from "fast-check";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { PngCompressor } from "../../src/encode/png-compressor.js";
import { encodePng } from "../../src/encode/png-files.js";
import { anyClip } from "../support/pixels.js";

test.each([false, true])(
  "frames decode exactly, and their bytes do not depend on those before (alpha: %s)",
  (alpha) => {
    fc.assert(
      fc.property(fc.oneof(anyClip(9, 500), anyClip(700, 500)), (frames) => {
        const compressor = new PngCompressor(alpha);
        for (const frame of frames) {
          const file = encodePng(frame, alpha, "{}", compressor);
          expect(PNG.sync.read(file).data.equals(Buffer.from(frame.data.buffer))).toBe(true);
          expect(file.equals(encodePng(frame, alpha, "{}"))).toBe(true);
          // zlib checks the Adler-32 that was put together from the bands'.
          expect(inflateSync(Buffer.concat(compressor.compress(frame)))).toHaveLength(
            (frame.width * (alpha ? 4 : 3) + 1) * frame.height,
          );
        }
      }),
      { seed: 3, numRuns: 25 },
    );
  },
);
