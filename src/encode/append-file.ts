import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

/** Adds one file to the end of another, a block at a time: a part of a lossless format can take gigabytes. */
export const appendFile = (target: string, source: string): Promise<void> =>
  pipeline(createReadStream(source, { highWaterMark: 1 << 20 }), createWriteStream(target, { flags: "a" }));
