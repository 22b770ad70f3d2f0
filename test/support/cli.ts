import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const launcher = join(root, "bin/motionsim.js");

/** The path of a scene in test/scenes. */
export const testScene = (name) => join(root, "test/scenes", `${name}.ts`);

/** The environment in which a scene has the global `outside` of outside.cjs. `more` are further options for Node. */
export const withOutside = (more = "") => ({
  NODE_OPTIONS: `--require ${JSON.stringify(join(root, "test/support/outside.cjs"))} ${more}`,
});

/** A folder holding `files`, removed when the test ends. */
export function tempFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "motionsim-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** Starts any program. `finished` gives its exit and output, and `output()` what it has printed so far. */
export function startProgram(program, args, { cwd = root, env = {} } = {}) {
  const child = spawn(program, args.map(String), { cwd, env: { ...process.env, ...env } });
  const [out, err] = [[], []];
  child.stdout.on("data", (data) => out.push(data));
  child.stderr.on("data", (data) => err.push(data));
  const output = () => ({ stdout: Buffer.concat(out).toString(), stderr: Buffer.concat(err).toString() });
  const finished = new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code, signal) => resolve({ code, signal, bytes: Buffer.concat(out), ...output() }));
  });
  return { child, finished, output };
}

export const start = (args, options) => startProgram(process.execPath, [launcher, ...args], options);

/** Runs the real CLI to its end. */
export const run = (args, options) => start(args, options).finished;

/** Runs the real CLI and expects it to succeed. */
export async function succeed(args, options) {
  const result = await run(args, options);
  expect(result.code, `motionsim ${args.join(" ")}\n${result.stderr}`).toBe(0);
  return result;
}

/** Runs the real CLI, expects it to fail with `code` and without a stack trace, and returns its stderr. */
export async function fail(code, args, options) {
  const result = await run(args, options);
  expect(result.code, `motionsim ${args.join(" ")}\n${result.stdout}${result.stderr}`).toBe(code);
  expect(result.stderr).not.toMatch(/^\s+at .*:\d+:\d+/m);
  return result.stderr;
}

/** The lines of `motionsim trace`, parsed. */
export async function trace(args, options) {
  const { stdout } = await succeed(["trace", ...args], options);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
