import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, succeed, tempFolder, testScene } from "../../support/cli.js";
import { probe } from "../../support/decode.js";
import { chimeProject, closedGate, digest, OUTPUTS, reference } from "../../support/farm.js";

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
  for (const out of ["Zoë's #1.mp4", "-a.gif", "100%d done/", "a/b/c.gif"])
    await succeed(ball("-o", out, "--frames", 3), { cwd });
  expect(readdirSync(cwd).sort()).toEqual(["-a.gif", "100%d done", "Zoë's #1.mp4", "a"]);
  expect(readdirSync(join(cwd, "100%d done"))).toEqual(frameNames(3));
  for (const file of ["Zoë's #1.mp4", "-a.gif", "a/b/c.gif"])
    expect(probe(join(cwd, file)).streams[0].nb_read_frames).toBe("3");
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
