import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, run, start, succeed, tempFolder } from "../../support/cli.js";
import {
  chimeProject,
  closedGate,
  digest,
  hasEnded,
  otherFfmpeg,
  reference,
  until,
  wrappedFfmpeg,
} from "../../support/farm.js";

const older = (cwd) => readFileSync(join(cwd, "out.mp4"), "utf8");

test.each([
  ["at once", "*pipe:0*", 'echo "no such knob" >&2; exit 1', "no such knob"],
  ["midway", "*pipe:0*", 'head -c 20000 >/dev/null; echo "no such knob" >&2; exit 3', "no such knob"],
  ["midway, with code 0", "*pipe:0*", "head -c 20000 >/dev/null; exit 0", "ffmpeg"],
  ["while joining", "*concat*", 'echo "no such knob" >&2; exit 1', "no such knob"],
])("ffmpeg exits %s: its message is shown, with no trace", async (_, pattern, script, message) => {
  const cwd = chimeProject({ "out.mp4": "older" });
  const { env } = wrappedFfmpeg(`case "$*" in ${pattern}) ${script};; esac`);
  const stderr = await fail(1, ["render", "chime.ts", "-o", "out.mp4", "--scale", 4], { cwd, env });
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("EPIPE");
  expect(older(cwd)).toBe("older");
});

test.each(["SIGKILL", "SIGTERM"])(
  "ffmpeg ended by %s mid-chunk fails the render, which can be resumed",
  async (signal) => {
    const [cwd, gate, ffmpeg] = [chimeProject({ "out.mp4": "older" }), closedGate(), wrappedFfmpeg("")];
    const args = ["render", "chime.ts", "-o", "out.mp4", "--jobs", 1];
    const { finished } = start(args, { cwd, env: { ...gate.env, ...ffmpeg.env } });
    await gate.reached();
    // One to ask its version, and one for each chunk so far.
    await until(() => ffmpeg.pids().length === 4);
    process.kill(ffmpeg.pids()[3], signal);
    gate.open();
    expect(await finished).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/^error: ffmpeg/m) });
    expect(older(cwd)).toBe("older");
    expect((await succeed([...args, "--resume"], { cwd })).stderr).toContain("2 of 4");
    expect(digest(join(cwd, "out.mp4"))).toEqual(await reference("out.mp4"));
  },
);

/** Renders a scene that misbehaves at step 55, over an older output, and checks all that any such failure promises. */
async function misbehave(statement, flags = [], env = {}) {
  const scene = `export default {\n  size: [32, 32],\n  init: () => [],\n  step(list, { tick }) {\n    if (tick === 55) ${statement}\n  },\n  draw() {},\n};`;
  const [cwd, ffmpeg] = [tempFolder({ "bad.js": scene, "out.mp4": "older" }), wrappedFfmpeg("")];
  const args = ["render", "bad.js", "-o", "out.mp4", "--frames", 100, "--jobs", 1, ...flags];
  const { code, stdout, stderr } = await run(args, { cwd, env: { ...env, ...ffmpeg.env } });
  expect([code, stdout], stderr).toEqual([1, ""]);
  expect(stderr).not.toMatch(/^\s+at |Wrote|done/m);
  expect(older(cwd)).toBe("older");
  await until(() => ffmpeg.pids().every(hasEnded));
  return { cwd, stderr };
}

test("a scene that throws at step 55 is named with its file, line and step, and leaves no scraps", async () => {
  const { cwd, stderr } = await misbehave('throw new Error("boom");');
  expect(stderr).toMatch(/bad\.js:5:\d+, in step 55: boom/);
  expect(readdirSync(cwd).sort()).toEqual(["bad.js", "out.mp4"]);
});

test("a step that never returns is named by the time limit, and the chunks before it are kept", async () => {
  const { stderr } = await misbehave("for (;;);", ["--time-limit", "2s"]);
  expect(stderr).toContain("bad.js ran past the time limit of 2 s in step 55");
  expect(stderr).toContain("1 of 2 chunks are kept");
});

// Each stops growing at about twice the limit, so that a broken guard cannot take the machine with it.
test.each([
  ["objects", "for (;;) if (list.length < 800) list.push(new Array(1e5).fill(0.5));"],
  ["typed arrays", "for (;;) if (list.length < 60) list.push(new Uint8Array(1e7).fill(1));"],
])("a scene that eats memory with %s is stopped", async (_, statement) => {
  const { stderr } = await misbehave(statement, [], { MOTIONSIM_MEMORY_MB: "300" });
  expect(stderr).toContain("ran out of memory, at the limit of 300 MB");
});

test("a scene that calls process.exit is a failure", async () => {
  expect((await misbehave("process.exit(0);")).stderr).toMatch(/bad\.js:5.* cannot call process\.exit/);
});

test("a memory limit that is no number is refused", async () => {
  const options = { cwd: chimeProject(), env: { MOTIONSIM_MEMORY_MB: "lots" } };
  expect(await fail(2, ["render", "chime.ts"], options)).toContain("MOTIONSIM_MEMORY_MB must be");
});

test("an encoder that fails behind the queue fails the render", async () => {
  const cwd = tempFolder({ "s.js": "export default { size: [48, 32], persist: true, draw() {} };" });
  const { env } = wrappedFfmpeg('case "$*" in *pipe:0*) echo "no such knob" >&2; exit 1;; esac');
  expect(await fail(1, ["render", "s.js", "-o", "a.mp4", "--jobs", 2], { cwd, env })).toContain("no such knob");
  expect(Object.keys(digest(cwd))).toEqual(["s.js"]);
});

test("parts from two ffmpeg builds are refused, and a merge by another build says so", async () => {
  const [cwd, { env }] = [chimeProject(), otherFfmpeg()];
  const shard = (share, flags = [], env = {}) =>
    succeed(["render", "chime.ts", "--shard", share, "--parts", "parts", "--jobs", 1, ...flags], { cwd, env });
  await shard("1/2");
  await shard("2/2", [], env);
  expect(await fail(1, ["merge", "parts"], { cwd })).toMatch(/part-0000 was made on .*, but part-0002 .* ffmpeg 99\.0/);
  expect((await shard("2/2", ["--resume"])).stderr).toContain("0 of 2 chunks");
  expect((await succeed(["merge", "parts", "-o", "out.mp4"], { cwd, env })).stderr).toContain("this is 99.0");
  // The stamp names what encoded the frames, not what joined them.
  expect(digest(join(cwd, "out.mp4"))).toEqual(await reference("out.mp4"));
});
