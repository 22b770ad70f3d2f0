import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { FfmpegCommand } from "fluent-ffmpeg";
import { MotionsimError } from "../../base/errors.js";
import { requirePackage } from "../../base/package.js";
import { ffmpegEnvironment, requireFfmpeg } from "./ffmpeg-install.js";

export interface FfmpegRun {
  /** Each input's options, then its name: a plain file name in `folder`, a `file:` URL, or "pipe:0". */
  inputs: [options: string[], name: string][];
  outputOptions: string[];
  /** A plain file name in `folder`. Users' paths are kept out of it, since ffmpeg reads meaning into `:`, `%` and `-`. */
  output: string;
  folder: string;
  signal?: AbortSignal;
}

/** A running ffmpeg. */
export interface Ffmpeg {
  /** Resolves once the process exists. Until then it needs this thread. */
  started: Promise<unknown>;
  /** Resolves once the bytes have been taken, so that the caller may reuse them. */
  write(bytes: Uint8Array): Promise<void>;
  /** Ends the input and waits for a clean exit. */
  finish(): Promise<void>;
  kill(): Promise<void>;
}

/** The members of a fluent-ffmpeg command that its types leave out. */
interface Internals {
  ffmpegProc?: ChildProcessWithoutNullStreams;
  _checkCapabilities(done: () => void): void;
  availableEncoders(done: (error: null, encoders: object) => void): void;
  _getFfmpegPath(done: (error: null, path: string) => void): void;
  _spawnFfmpeg(args: string[], options: object, ...callbacks: unknown[]): void;
}

export const loadFluentFfmpeg = () => requirePackage("fluent-ffmpeg");

const MESSAGE_LINES = 12;

/** Bytes of small frames that may wait for ffmpeg, which takes as long to start as dozens of them do to draw. */
const BACKLOG_BYTES = 4_000_000;
const SMALL_FRAME_BYTES = 500_000;

const STOPPED_EARLY = "ffmpeg stopped before it had read every frame.";

/** After these, some versions of ffmpeg exit with 0 and leave a file that is cut short. */
const CUT_SHORT = /Error (writing trailer|closing file)|Impossible to open/;

export function startFfmpeg({ inputs, outputOptions, output, folder, signal }: FfmpegRun): Ffmpeg {
  signal?.throwIfAborted();
  const path = requireFfmpeg("This output");
  const command: FfmpegCommand & Internals = loadFluentFfmpeg()({ cwd: folder, stdoutLines: MESSAGE_LINES });
  // Left alone, it starts ffmpeg three more times on each thread to learn what `checkFfmpeg` has already checked.
  command._checkCapabilities = (done) => done();
  (command as Internals).availableEncoders = (done) => done(null, {});
  command._getFfmpegPath = (done) => done(null, path);
  const spawn = command._spawnFfmpeg.bind(command);
  command._spawnFfmpeg = (args, options, ...rest) => spawn(args, { ...options, env: ffmpegEnvironment() }, ...rest);
  // Options go as separate arguments: those in an array would be split at spaces.
  for (const [options, name] of inputs) command.input(name).inputOptions("-v", "error", ...options);
  command.output(output).outputOptions("-nostdin", "-fflags", "+bitexact", "-flags", "+bitexact", ...outputOptions);

  const exited = new Promise<void>((resolve, reject) => {
    command.on("end", (_stdout, stderr) => {
      if (stderr && CUT_SHORT.test(stderr)) reject(new MotionsimError(`ffmpeg did not finish:\n${stderr.trim()}`));
      else resolve();
    });
    command.on("error", (error, _stdout, stderr) => {
      const status = error.message.split(/:|\n/)[0];
      reject(new MotionsimError(stderr?.trim() ? `${status}:\n${stderr.trim()}` : error.message.trim()));
    });
  });
  const spawned = new Promise<ChildProcessWithoutNullStreams>((resolve, reject) => {
    exited.catch(reject);
    command.on("start", () => {
      const child = command.ffmpegProc as ChildProcessWithoutNullStreams;
      // A broken pipe shows in `write`, and is reported there with ffmpeg's own message.
      child.stdin.on("error", () => {});
      resolve(child);
    });
  });
  const kill = async () => {
    // The command's own `kill` does nothing before the process exists.
    await spawned.then((child) => child.kill("SIGKILL")).catch(() => {});
    await exited.catch(() => {});
  };
  spawned.catch(() => {});
  signal?.addEventListener("abort", kill);
  exited.catch(() => {}).then(() => signal?.removeEventListener("abort", kill));
  command.run();

  return {
    started: spawned,
    async write(bytes) {
      const { stdin } = await spawned;
      if (bytes.length < SMALL_FRAME_BYTES && stdin.writableLength < BACKLOG_BYTES && stdin.writable) {
        stdin.write(Buffer.from(bytes));
        return;
      }
      const failure = await new Promise((resolve) => stdin.write(bytes, resolve));
      if (!failure) return;
      await exited;
      throw new MotionsimError(STOPPED_EARLY);
    },
    async finish() {
      const { stdin } = await spawned;
      stdin.end();
      await exited.finally(() => signal?.throwIfAborted());
      if (stdin.errored) throw new MotionsimError(STOPPED_EARLY);
    },
    kill,
  };
}
