import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { MotionsimError, messageOf } from "../../base/errors.js";
import type { Format } from "../format.js";

/** There is no ffmpeg, or it lacks what a format needs. */
export class MissingEncoderError extends MotionsimError {}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findProgram(name: string): string | undefined {
  const { PATH, Path } = process.env;
  const candidates = /[\\/]/.test(name)
    ? [name]
    : (PATH ?? Path ?? "").split(delimiter).map((folder) => join(folder, name));
  return candidates.map((path) => resolve(path)).find(isProgram);
}

/** The system's ffmpeg: `FFMPEG_PATH` if that is set, or else the first on `PATH`. */
export const findFfmpeg = (): string | undefined =>
  findProgram(process.env.FFMPEG_PATH || (process.platform === "win32" ? "ffmpeg.exe" : "ffmpeg"));

const LINUX_INSTALLERS = {
  "apt-get": "sudo apt-get install ffmpeg",
  dnf: "sudo dnf install ffmpeg (a full build is in RPM Fusion)",
  pacman: "sudo pacman -S ffmpeg",
  zypper: "sudo zypper install ffmpeg",
  apk: "apk add ffmpeg",
};

function installCommand(): string {
  if (process.platform === "darwin") return "brew install ffmpeg";
  if (process.platform === "win32") return "winget install ffmpeg";
  const installer = Object.entries(LINUX_INSTALLERS).find(
    ([name]) => isProgram(`/usr/bin/${name}`) || isProgram(`/sbin/${name}`),
  );
  return installer?.[1] ?? "your package manager";
}

/** Why there is no ffmpeg, and what to do about it. */
function ffmpegAdvice(): string {
  const { FFMPEG_PATH } = process.env;
  const cause = FFMPEG_PATH ? `FFMPEG_PATH is ${FFMPEG_PATH}, which is not a program` : "ffmpeg is not on PATH";
  return `${cause}. Install it with: ${installCommand()}`;
}

export function requireFfmpeg(purpose: string): string {
  const path = findFfmpeg();
  if (!path) throw new MissingEncoderError(`${purpose} needs ffmpeg, but ${ffmpegAdvice()}`);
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

/**
 * The installed ffmpeg's version, once it is known to have the encoders that a format needs. Where the format's `standIn`
 * has to take the place of the first of them, `encoder` names it.
 */
export async function checkFfmpeg({
  title,
  ffmpeg: needed = [],
  standIn,
}: Format): Promise<{ ffmpeg: string; encoder?: string }> {
  const path = requireFfmpeg(title);
  const { version, encoders } = await probeFfmpeg(path);
  const isReplaced = !!standIn && !encoders.includes(needed[0]) && encoders.includes(standIn);
  const missing = needed.slice(isReplaced ? 1 : 0).filter((name) => !encoders.includes(name));
  if (!missing.length) return { ffmpeg: version, ...(isReplaced && { encoder: standIn }) };
  const advice = `Install a full build with ${installCommand()}, or point FFMPEG_PATH at one.`;
  throw new MissingEncoderError(`${title} needs the encoder ${missing.join(" and ")}, which ${path} lacks. ${advice}`);
}
