import { appendFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { MotionsimError } from "../../base/errors.js";
import { appendFile } from "../../base/files.js";
import { createPixels } from "../../raster/pixels.js";
import type { Pixels } from "../../sim/scene.js";
import type { Encoder, EncoderSettings, Part, PartWriter } from "../format.js";
import { endsPart, frameDelay } from "../patches.js";
import { restartingAtSeams } from "../seams.js";
import { fields, frameChunk, type Picture, riffChunk, WEBP_STAMP_CHUNK } from "./chunks.js";
import { WebpFrames } from "./frames.js";

const PART_FILE = "frames";
/**
 * A part does not know how the next will start, and pixels must not be drawn over blocks. So one that ends in blocks
 * stores its last frame in both ways, and the join picks one, by an empty file in the next part.
 */
const [LAST_IN_BLOCKS, LAST_IN_PIXELS, STARTS_IN_BLOCKS] = ["last-in-blocks", "last-in-pixels", "starts-in-blocks"];
const [HAS_ALPHA, IS_ANIMATED] = [0x10, 0x02];
const LARGEST_FILE = 2 ** 32 - 10;

/** Settles the last frame before a seam if that is in this folder, and otherwise leaves word for the join. */
function noteStart(folder: string, isInBlocks: boolean): void {
  const [frames, inBlocks, inPixels] = [PART_FILE, LAST_IN_BLOCKS, LAST_IN_PIXELS].map((name) => join(folder, name));
  if (isInBlocks && !existsSync(frames)) writeFileSync(join(folder, STARTS_IN_BLOCKS), "");
  if (!existsSync(inPixels)) return;
  appendFileSync(frames, readFileSync(isInBlocks ? inBlocks : inPixels));
  for (const file of [inBlocks, inPixels]) rmSync(file);
}

function openPart(settings: EncoderSettings, part: Part): PartWriter {
  const frames = new WebpFrames(settings);
  const before = createPixels(settings.width, settings.height);
  let index = part.first;
  let saving: Promise<void> | undefined;
  // One frame's blocks are encoded while the next frame is drawn.
  const save = async (frame: number, picture: Picture | Promise<Picture>, name = PART_FILE) => {
    const previous = saving;
    saving = Promise.all([picture, previous]).then(([done]) =>
      appendFileSync(join(part.folder, name), frameChunk(done, frameDelay(frame, settings))),
    );
    saving.catch(() => {});
    await previous;
  };
  const add = async (frame: Pixels) => {
    const isLast = endsPart(index, part, settings);
    const opening = index === 1 && part.first === 0 ? frames.pixels.whole(before) : undefined;
    const { picture } = await frames.encode(index, frame, before, isLast ? "careful" : "usual");
    // The clip's first frame has waited for the second, which shows what kind of motion there is.
    if (opening) await save(0, frames.showsBlocks ? frames.compact(before) : opening);
    if (index === part.first) noteStart(part.folder, frames.showsBlocks);
    if (!isLast || !frames.showsBlocks) return save(index, picture);
    await save(index, picture, LAST_IN_BLOCKS);
    await save(index, frames.pixels.whole(frame), LAST_IN_PIXELS);
  };
  return {
    follow(frame) {
      before.data.set(frame.data);
      frames.pixels.follow(frame);
    },
    async write(frame) {
      if (index > 0) await add(frame);
      before.data.set(frame.data);
      index++;
    },
    async close() {
      if (index === 1) await save(0, frames.compact(before));
      await saving;
      frames.pixels.release();
    },
    abort: () => saving,
  };
}

/** The files that hold the frames of some parts, in order. */
function frameFiles(parts: Part[]): string[] {
  const files = parts.flatMap(({ folder }, i) => {
    const goesOnInBlocks = i + 1 < parts.length && existsSync(join(parts[i + 1].folder, STARTS_IN_BLOCKS));
    return [PART_FILE, goesOnInBlocks ? LAST_IN_BLOCKS : LAST_IN_PIXELS].map((name) => join(folder, name));
  });
  return files.filter((file) => basename(file) === PART_FILE || existsSync(file));
}

export const webp: Encoder = {
  openPart: restartingAtSeams(openPart),

  async join({ width, height, encoding, stamp }, { parts, target }) {
    const head = Buffer.concat([
      Buffer.from("WEBP"),
      riffChunk("VP8X", fields([HAS_ALPHA | IS_ANIMATED, 4], [width - 1, 3], [height - 1, 3])),
      riffChunk("ANIM", fields([0, 4], [encoding.plays, 2])),
    ]);
    const tail = riffChunk(WEBP_STAMP_CHUNK, Buffer.from(stamp()));
    const files = frameFiles(parts);
    const length = files.reduce((sum, file) => sum + statSync(file).size, head.length + tail.length);
    if (length > LARGEST_FILE) throw new MotionsimError("A WebP file holds 4 GB at most. Use WebM for this one.");
    writeFileSync(target, Buffer.concat([Buffer.from("RIFF"), fields([length, 4]), head]));
    for (const file of files) await appendFile(target, file);
    appendFileSync(target, tail);
  },
};
