import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MotionsimError } from "../../base/errors.js";
import { appendFile } from "../../base/files.js";
import { createPixels } from "../../raster/pixels.js";
import type { Encoder } from "../format.js";
import { fields, riffChunk, WEBP_STAMP_CHUNK } from "./chunks.js";
import { WebpFrames } from "./frames.js";

const PART_FILE = "frames";
const [HAS_ALPHA, IS_ANIMATED] = [0x10, 0x02];
const LARGEST_FILE = 2 ** 32 - 10;

export const webp: Encoder = {
  openPart(settings, { folder, first }) {
    const frames = new WebpFrames(settings);
    const before = createPixels(settings.width, settings.height);
    let saving: Promise<void> | undefined;
    // The canvas encodes on another thread, so one frame is encoded while the next is drawn.
    const save = async (encode: () => Promise<Buffer>) => {
      await saving;
      saving = encode().then((chunk) => appendFileSync(join(folder, PART_FILE), chunk));
      saving.catch(() => {});
    };
    let index = first;
    return {
      follow: ({ data }) => before.data.set(data),
      async write(frame) {
        // The clip's first frame waits for the second, which shows what kind of motion there is.
        if (index > 0) {
          await frames.consider(index, before.data, frame);
          if (index === 1 && first === 0) await save(() => frames.encode(0, before));
          await save(() => frames.encode(index, frame, before.data));
        }
        before.data.set(frame.data);
        index++;
      },
      async close() {
        if (index === 1) await save(() => frames.encode(0, before));
        await saving;
      },
      abort: () => saving,
    };
  },

  async join({ width, height, encoding, stamp }, { parts, target }) {
    const head = Buffer.concat([
      Buffer.from("WEBP"),
      riffChunk("VP8X", fields([HAS_ALPHA | IS_ANIMATED, 4], [width - 1, 3], [height - 1, 3])),
      riffChunk("ANIM", fields([0, 4], [encoding.plays, 2])),
    ]);
    const tail = riffChunk(WEBP_STAMP_CHUNK, Buffer.from(stamp()));
    const files = parts.map(({ folder }) => join(folder, PART_FILE));
    const length = files.reduce((sum, file) => sum + statSync(file).size, head.length + tail.length);
    if (length > LARGEST_FILE) throw new MotionsimError("A WebP file holds 4 GB at most. Use WebM for this one.");
    writeFileSync(target, Buffer.concat([Buffer.from("RIFF"), fields([length, 4]), head]));
    for (const file of files) await appendFile(target, file);
    appendFileSync(target, tail);
  },
};
