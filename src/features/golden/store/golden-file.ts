import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { messageOf } from "../../../base/errors.js";
import { readingFile } from "../../../base/files.js";
import { decodePng, hashBytes, hashImage, type Image } from "../image.js";
import type { Golden } from "./manifest.js";

const isFile = (path: string) => !!statSync(path, { throwIfNoEntry: false })?.isFile();

/** Whether a file has some text near its start, by which we know a kind of file that we write. */
export const startsWithMark = (path: string, mark: string): boolean =>
  isFile(path) && readingFile(path, (read) => read(0, 512)).includes(mark);

/** Whether a PNG was written as a golden frame, or as a failed check's actual one. */
export const hasGoldenStamp = (path: string): boolean => startsWithMark(path, '"golden":true');

/** Whether a golden's file has the very bytes that were recorded. */
export const isUntouched = (path: string, golden: Golden): boolean =>
  isFile(path) && hashBytes(readFileSync(path)) === golden.fileHash;

/** A golden's pixels, and what is wrong with its file. A file that was only compressed again is as good as the first. */
export function readExpected(path: string, golden: Golden): { expected?: Image; fault?: string } {
  if (!isFile(path)) return { fault: `${basename(path)} is in the manifest, but the file is missing.` };
  try {
    const expected = decodePng(readFileSync(path));
    if (hashImage(expected) === golden.pixelHash) return { expected };
    return { expected, fault: `${basename(path)} is not the image in the manifest: it was edited or replaced.` };
  } catch (error) {
    return { fault: `${basename(path)} is damaged: ${messageOf(error)}.` };
  }
}

/** Whether a file still holds the recorded picture, and so nothing of the user's. */
export const isAsRecorded = (path: string, golden: Golden): boolean =>
  isUntouched(path, golden) || !readExpected(path, golden).fault;
