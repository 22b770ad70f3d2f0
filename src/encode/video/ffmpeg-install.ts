import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { MotionsimError, messageOf } from "../../base/errors.js";

export const FFMPEG_INSTALL_COMMAND: string =
  { darwin: "brew install ffmpeg", win32: "winget install ffmpeg" }[process.platform as string] ??
  "sudo apt-get install ffmpeg";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The system's ffmpeg: `FFMPEG_PATH` if that is set, or else the first on `PATH`. */
export function findFfmpeg(): string | undefined {
  const { FFMPEG_PATH, PATH = "" } = process.env;
  const name = FFMPEG_PATH || (process.platform === "win32" ? "ffmpeg.exe" : "ffmpeg");
  const candidates = /[\\/]/.test(name) ? [name] : PATH.split(delimiter).map((folder) => join(folder, name));
  return candidates.map((path) => resolve(path)).find(isProgram);
}

/** Why there is no ffmpeg, and what to do about it. */
export function ffmpegAdvice(): string {
  const { FFMPEG_PATH } = process.env;
  const cause = FFMPEG_PATH ? `FFMPEG_PATH is ${FFMPEG_PATH}, which is not a program` : "ffmpeg is not on PATH";
  return `${cause}. Install it with: ${FFMPEG_INSTALL_COMMAND}`;
}

export function requireFfmpeg(purpose: string): string {
  const path = findFfmpeg();
  if (!path) throw new MotionsimError(`${purpose} needs ffmpeg, but ${ffmpegAdvice()}`);
  return path;
}

/** Debian's ffmpeg can load OpenBLAS for a speech filter, and its idle threads then spin on every core. */
export const ffmpegEnvironment = (): NodeJS.ProcessEnv => ({ ...process.env, OPENBLAS_NUM_THREADS: "1" });

export interface FfmpegBuild {
  version: string;
  encoders: string[];
}

const builds = new Map<string, Promise<FfmpegBuild>>();

/** Asks an ffmpeg what it is, once for each path. */
export function probeFfmpeg(path: string): Promise<FfmpegBuild> {
  const build =
    builds.get(path) ??
    promisify(execFile)(path, ["-encoders"], { timeout: 30_000, env: ffmpegEnvironment() }).then(
      ({ stdout, stderr }) => ({
        version: /version (\S+)/.exec(stderr)?.[1] ?? "unknown",
        encoders: [...stdout.matchAll(/^ [VAS][A-Z.]{5} (\w\S*)/gm)].map(([, name]) => name),
      }),
      (error) => {
        builds.delete(path);
        throw new MotionsimError(`ffmpeg does not run: ${error.stderr?.trim() || messageOf(error)}`);
      },
    );
  builds.set(path, build);
  return build;
}

/** The installed ffmpeg's version, once it is known to have the encoders that a format needs. */
export async function checkFfmpeg(title: string, needed: readonly string[]): Promise<string> {
  const path = requireFfmpeg(title);
  const { version, encoders } = await probeFfmpeg(path);
  const missing = needed.filter((name) => !encoders.includes(name));
  if (!missing.length) return version;
  const advice = `Install a full build (${FFMPEG_INSTALL_COMMAND}), or point FFMPEG_PATH at one.`;
  throw new MotionsimError(`${title} needs the encoder ${missing.join(" and ")}, which ${path} lacks. ${advice}`);
}
