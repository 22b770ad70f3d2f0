import { join } from "node:path";
import { linkOrCopy } from "../base/files.js";
import type { Encoder } from "./format.js";

export const WHOLE_FILE = "whole";

/** For a format that takes no pixels: its only part is written by other code, as the finished file `WHOLE_FILE`. */
export const wholeFile: Encoder = {
  openPart: () => ({ write() {}, close() {}, abort() {} }),
  join: (_settings, { parts, target }) => linkOrCopy(join(parts[0].folder, WHOLE_FILE), target),
};
