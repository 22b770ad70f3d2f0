import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, launcher, startProgram, succeed, tempFolder, testScene } from "../../support/cli.js";
import { probe } from "../../support/decode.js";
import { chimeProject, closedGate, digest, OUTPUTS, reference, wrappedFfmpeg } from "../../support/farm.js";

const ball = (...flags) => ["render", testScene("ball"), "--scale", 0.2, "--jobs", 1, ...flags];
const frameNames = (count) => Array.from({ length: count }, (_, i) => `frame-${String(i).padStart(6, "0")}.png`);

test("30 frames, then 10, into a folder with notes.txt leave 10 frames and notes.txt", async () => {
  const cwd = tempFolder({ "frames/notes.txt": "mine" });
  const { ino } = statSync(join(cwd, "frames"));
  for (const frames of [30, 10]) await succeed(ball("-o", "frames/", "--frames", frames), { cwd });
  expect(readdirSync(join(cwd, "frames")).sort()).toEqual([...frameNames(10), "notes.txt"]);
  expect(readFileSync(join(cwd, "frames/notes.txt"), "utf8")).toBe("mine");
  expect(statSync(join(cwd, "frames")).ino).toBe(ino);
});

test("outputs are written under exactly their names, and missing folders are made", async () => {
  const cwd = tempFolder();
  for (const out of ["12:30.mp4", "-a.gif", "100%d done/", "a/b/c.gif"])
    await succeed(ball("-o", out, "--frames", 3), { cwd });
  expect(readdirSync(cwd).sort()).toEqual(["-a.gif", "100%d done", "12:30.mp4", "a"]);
  expect(readdirSync(join(cwd, "100%d done"))).toEqual(frameNames(3));
  for (const file of ["12:30.mp4", "-a.gif", "a/b/c.gif"])
    expect(probe(join(cwd, file)).streams[0].nb_read_frames).toBe("3");
});

test("an output that is a link stays a link, and keeps its permissions", async () => {
  const cwd = tempFolder({ "real/a.gif": "older" });
  chmodSync(join(cwd, "real/a.gif"), 0o640);
  symlinkSync("real/a.gif", join(cwd, "link.gif"));
  await succeed(ball("-o", "link.gif", "--frames", 3), { cwd });
  expect(lstatSync(join(cwd, "link.gif")).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, "real/a.gif")).mode & 0o777).toBe(0o640);
  expect(probe(join(cwd, "real/a.gif")).streams[0].nb_read_frames).toBe("3");
});

test.each(["file/a.gif", "file/", "folder.gif"])(
  "%s cannot be written, and is refused before the first frame",
  async (out) => {
    const scene = 'export default { draw() { throw new Error("drew"); } };';
    const cwd = tempFolder({ "scene.js": scene, file: "", "folder.gif/a": "" });
    expect(await fail(2, ["render", "scene.js", "-o", out], { cwd })).toContain("Cannot write");
  },
);

test.each([
  [["--size", "0x100"], "--size must be"],
  [["--frames", 0], "--frames must be"],
  [["--set", "gravty=1"], 'Did you mean "gravity"?'],
])("%j is a usage error", async (flags, message) => {
  const cwd = tempFolder();
  expect(await fail(2, ["render", testScene("ball"), ...flags], { cwd })).toContain(message);
  expect(readdirSync(cwd)).toEqual([]);
});

// A limit on the size of files makes writes fail as a full disk does, and needs no privileges.
test.each(OUTPUTS)("a full disk leaves the older %s whole, and the next run clears what is left", async (out) => {
  const cwd = chimeProject();
  await succeed(["render", "chime.ts", "-o", out, "--frames", 3], { cwd });
  const older = digest(join(cwd, out));
  const limited = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, launcher, "render", "chime.ts", "-o", out];
  const { code, stdout, stderr } = await startProgram("sh", limited, { cwd }).finished;
  expect([code, stdout, stderr]).toEqual([1, "", expect.stringMatching(/^error: .*(EFBIG|SIGXFSZ)/m)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(digest(join(cwd, out))).toEqual(older);
  await succeed(["render", "chime.ts", "-o", out, "--frames", 3], { cwd });
  expect(readdirSync(cwd, { recursive: true }).filter((name) => name.includes("motionsim"))).toEqual([]);
});

test.each([
  ["a part", "*pipe:0*", 2],
  ["the joined file", "*concat*", 40],
])("a disk that fills while ffmpeg writes %s is a failure, whatever ffmpeg's exit code", async (_, pattern, blocks) => {
  const cwd = chimeProject({ "out.mp4": "older" });
  const { env } = wrappedFfmpeg(`case "$*" in ${pattern}) trap '' XFSZ; ulimit -f ${blocks};; esac`);
  const message = await fail(1, ["render", "chime.ts", "-o", "out.mp4"], { cwd, env });
  expect(message).toContain("File too large");
  expect(readFileSync(join(cwd, "out.mp4"), "utf8")).toBe("older");
  const { stderr } = await succeed(["render", "chime.ts", "-o", "out.mp4", "--resume"], { cwd });
  expect(stderr).toContain(`Resuming with ${pattern === "*concat*" ? 4 : 0} of 4`);
  expect(digest(join(cwd, "out.mp4"))).toEqual(await reference("out.mp4"));
});

test.each(OUTPUTS)("two renders to %s at once both succeed, and the later one stands whole", async (out) => {
  const [cwd, gate] = [chimeProject(), closedGate()];
  const args = ["render", "chime.ts", "-o", out, "--jobs", 1];
  const slow = succeed(args, { cwd, env: gate.env });
  await gate.reached();
  expect(existsSync(join(cwd, out))).toBe(false);
  await succeed([...args, "--seed", 2, "--start", 200, "--frames", 20], { cwd }).finally(gate.open);
  await slow;
  expect(digest(join(cwd, out))).toEqual(await reference(out));
  expect(readdirSync(cwd, { recursive: true }).filter((name) => name.includes("motionsim"))).toEqual([]);
});
