import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, launcher, startProgram, succeed, tempFolder, testScene } from "../../support/cli.js";
import { probe } from "../../support/decode.js";
import { chimeProject, digest, OUTPUTS, reference, wrappedFfmpeg } from "../../support/farm.js";

const ball = (...flags) => ["render", testScene("ball"), "--scale", 0.2, "--jobs", 1, ...flags];

test("a colon in a name is not taken for one of ffmpeg's protocols", async () => {
  const cwd = tempFolder();
  await succeed(ball("-o", "12:30.mp4", "--frames", 3), { cwd });
  expect(readdirSync(cwd)).toEqual(["12:30.mp4"]);
  expect(probe(join(cwd, "12:30.mp4")).streams[0].nb_read_frames).toBe("3");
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
