import { relative, sep } from "node:path";
import type { Progress, RunContext } from "../base/run-context.js";
import { formatBytes, formatSeconds } from "../base/units.js";
import { FORMATS } from "../encode/formats.js";
import type { RenderResult } from "../render/render-outputs.js";
import { interruptSignal } from "./failure.js";

const BAR_CELLS = 24;
/** Without a terminal, a line goes out at each quarter, but no sooner than this after the last. */
const PLAIN_LINE_MS = 1000;

/** A path as short as it can be from here, with slashes on every platform. */
export function shortPath(path: string): string {
  const near = relative(".", path) || ".";
  return (near.startsWith("..") ? path : near).replaceAll(sep, "/");
}

/** Rows as columns that line up. */
export function table(rows: string[][]): string {
  const widths = rows[0]?.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** A command's output: results on stdout, progress and notices on stderr. */
export class Reporter {
  readonly #flags: { json?: boolean; quiet?: boolean };
  #began: { ms: number; done: number } | undefined;
  #lastLine = { ms: performance.now(), quarter: 0 };
  #barShown = false;

  constructor(flags: { json?: boolean; quiet?: boolean }) {
    this.#flags = flags;
  }

  readonly notify = (message: string): void => {
    this.clear();
    if (!this.#flags.quiet) process.stderr.write(`note: ${message}\n`);
  };

  readonly progress = ({ done, total }: Progress): void => {
    if (this.#flags.quiet || !total) return;
    const ms = performance.now();
    if (!this.#began || done < this.#began.done) this.#began = { ms, done };
    const fps = ((done - this.#began.done) * 1000) / (ms - this.#began.ms);
    const pace = fps > 0 ? `, ${fps.toFixed(fps < 10 ? 1 : 0)} fps, ${formatSeconds((total - done) / fps)} left` : "";
    const text = `${done}/${total} frames${pace}`;
    const quarter = Math.floor((4 * done) / total);
    if (process.stderr.isTTY) {
      const filled = Math.floor((BAR_CELLS * done) / total);
      const line = `${"█".repeat(filled)}${"░".repeat(BAR_CELLS - filled)} ${text}`;
      process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
      this.#barShown = true;
    } else if (quarter !== this.#lastLine.quarter && ms - this.#lastLine.ms >= PLAIN_LINE_MS) {
      process.stderr.write(`${text}\n`);
      this.#lastLine = { ms, quarter };
    }
  };

  /** What a command's work reports to, and is stopped by. */
  get context(): RunContext & { signal: AbortSignal } {
    return { signal: interruptSignal(), notify: this.notify, onProgress: this.progress };
  }

  /** Removes the progress bar. */
  clear(): void {
    if (this.#barShown) process.stderr.write("\r\x1b[K");
    this.#barShown = false;
  }

  /** Prints a command's result: `data` under `--json`, and otherwise `text`. */
  result(data: unknown, text: string, stream: NodeJS.WriteStream = process.stdout): void {
    this.clear();
    if (this.#flags.json) stream.write(`${JSON.stringify(data, null, 2)}\n`);
    else if (!this.#flags.quiet) stream.write(`${text}\n`);
  }

  /** The closing line of a command that wrote one output. */
  wrote(result: RenderResult): void {
    const { out, format, width, height, frames, fps, duration, bytes } = result;
    const { folder, holds } = FORMATS[format];
    const seconds = performance.now() / 1000;
    const facts = [
      formatBytes(bytes),
      ...(holds === "sound" || holds === "state" ? [] : [`${width}x${height}`]),
      format === "still" || holds === "vectors"
        ? `frame ${result.recipe.start}`
        : `${frames} frames at ${+fps.toFixed(3)} fps, ${formatSeconds(duration)} long`,
    ];
    const name = out === "-" ? "to stdout" : shortPath(out) + (folder ? "/" : "");
    const text = `Wrote ${name} (${facts.join(", ")}) in ${formatSeconds(seconds)}`;
    this.result({ ...result, seconds }, text, out === "-" ? process.stderr : process.stdout);
  }
}
