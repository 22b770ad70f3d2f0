import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { findFfmpeg } from "../../src/encode/video/ffmpeg-install.js";
import { start, startProgram, succeed, tempFolder, testScene, withOutside } from "./cli.js";

/** Waits for something to become true. The limit only has to catch a hang. */
export const until = (condition) => expect.poll(condition, { timeout: 60_000, interval: 10 }).toBeTruthy();

/** A hash of a file, or of each visible file in a folder. */
export function digest(path) {
  if (!statSync(path).isDirectory()) return createHash("sha256").update(readFileSync(path)).digest("hex");
  const names = readdirSync(path).filter((name) => !name.startsWith("."));
  return Object.fromEntries(names.map((name) => [name, digest(join(path, name))]));
}

/** A folder with chime.ts in it. Its 420 frames are 4 chunks as MP4, and 16 as GIF or PNG. */
export const chimeProject = (files = {}) => tempFolder({ "chime.ts": readFileSync(testScene("chime")), ...files });

export const OUTPUTS = ["out.mp4", "out.gif", "out/"];

const references = new Map();

/** The digest of one plain local render of chime.ts. */
export async function reference(out, ...flags) {
  const key = [out, ...flags].join(" ");
  if (!references.has(key)) {
    const cwd = chimeProject();
    await succeed(["render", "chime.ts", "-o", out, "--jobs", 1, ...flags], { cwd });
    references.set(key, digest(join(cwd, out)));
  }
  return references.get(key);
}

/** Holds chime.ts at step 260, in the third chunk of four, in each process that is given `env`. */
export function closedGate() {
  const file = join(tempFolder({ gate: "" }), "gate");
  return {
    env: { CHIME_GATE: file, ...withOutside() },
    reached: () => until(() => existsSync(`${file}.reached`)),
    open: () => rmSync(file),
  };
}

/** The environment for an ffmpeg that first runs `script`, where `$FFMPEG` is the real one. */
export function wrappedFfmpeg(script) {
  const folder = tempFolder();
  const path = join(folder, "ffmpeg");
  writeFileSync(
    path,
    `#!/bin/sh\nFFMPEG='${findFfmpeg()}'\necho $$ >> '${folder}/pids'\n${script}\nexec "$FFMPEG" "$@"\n`,
  );
  chmodSync(path, 0o755);
  const pids = () => readFileSync(join(folder, "pids"), "utf8").trim().split("\n").map(Number);
  return { env: { FFMPEG_PATH: path }, pids: () => (existsSync(join(folder, "pids")) ? pids() : []) };
}

/** An ffmpeg that is the real one, but claims another version. */
export const otherFfmpeg = () =>
  wrappedFfmpeg('[ "$1" = -encoders ] && { echo "ffmpeg version 99.0" >&2; exec "$FFMPEG" -hide_banner -encoders; }');

/** Whether a process has ended, even if nobody has collected its exit status yet. */
export const hasEnded = (pid) =>
  /^\s*(Z|$)/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toString());

/** Ends a started program when the test does. */
export function owned(program) {
  onTestFinished(async () => {
    program.child.kill("SIGKILL");
    await program.finished;
  });
  return program;
}

/** A loopback port that was open a moment ago, and that nothing listens on now. */
export async function closedPort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a Redis of the test's own. It keeps nothing on disk, so a restart loses every job. */
export async function startRedis(...settings) {
  const [port, cwd] = [await closedPort(), tempFolder()];
  let server: ReturnType<typeof startProgram>;
  const launch = async () => {
    server = startProgram("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", "", ...settings], { cwd });
    await Promise.race([
      until(() => server.output().stdout.includes("Ready to accept connections")),
      server.finished.then(({ stdout }) => Promise.reject(new Error(stdout))),
    ]);
  };
  const stop = async () => {
    server.child.kill("SIGKILL");
    await server.finished;
  };
  onTestFinished(stop);
  await launch();
  return { port, url: `redis://127.0.0.1:${port}`, stop, launch };
}

/** Starts `motionsim worker`, and waits until it is ready. */
export async function startWorker(url, parts, options, ...flags) {
  const worker = owned(start(["worker", "--queue", url, "--parts", parts, "--jobs", 1, ...flags], options));
  await until(() => worker.output().stdout.includes("Ready") || worker.child.exitCode !== null);
  expect(worker.output().stdout, worker.output().stderr).toContain("Ready");
  return worker;
}
