// Workers import these at once, though a job needs one. The bundler wraps a module that is imported late in a function,
// and V8 then no longer takes its helpers and tables as constants, which slows the loops over pixels.
import type { FormatName } from "./encoding.js";
import type { Encoder } from "./format.js";
import { gif } from "./gif/gif.js";
import { apng } from "./png/apng.js";
import { pngSequence, pngStill } from "./png/files.js";
import { sprites } from "./sprites/sprites.js";
import { mov } from "./video/mov.js";
import { mp4 } from "./video/mp4.js";
import { webm } from "./video/webm.js";
import { wav } from "./wav.js";
import { webp } from "./webp/webp.js";
import { wholeFile } from "./whole-file.js";

export const ENCODERS: Record<FormatName, Encoder> = {
  mp4,
  gif,
  webp,
  apng,
  webm,
  mov,
  png: pngSequence,
  still: pngStill,
  sprites,
  wav,
  csv: wholeFile,
  svg: wholeFile,
  pdf: wholeFile,
};
