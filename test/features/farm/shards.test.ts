import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shareOf } from "../../../src/features/farm/shard.js";
import { fail, start, succeed, tempFolder } from "../../support/cli.js";
import { decodeSound } from "../../support/decode.js";
import { chimeProject, closedGate, digest, OUTPUTS, owned, reference } from "../../support/farm.js";

const shardArgs = (share, ...flags) => [
  "render",
  "chime.ts",
  "--shard",
  share,
  "--parts",
  "parts",
  "--jobs",
  1,
  ...flags,
];
const shard = (cwd, share, ...flags) => succeed(shardArgs(share, ...flags), { cwd });
const partsIn = (cwd) => readdirSync(join(cwd, "parts")).filter((name) => name.startsWith("part-"));

test("shares follow each other, cover every chunk once, and differ by one chunk at most", () => {
  const property = fc.property(fc.integer({ min: 1, max: 500 }), fc.integer({ min: 1, max: 120 }), (length, count) => {
    const chunks = Array.from({ length }, (_, index) => index);
    const shares = Array.from({ length: count }, (_, i) => shareOf(chunks, { number: i + 1, count }));
    const sizes = shares.map((share) => share.length);
    expect(shares.flat()).toEqual(chunks);
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 7 });
});

test.each(OUTPUTS)(
  "shards from three folders merge, without the scene, into the bytes of one render: %s",
  async (out) => {
    const cwd = tempFolder();
    for (const share of ["3/3", "1/3", "2/3"]) {
      const machine = chimeProject();
      await shard(machine, share, "-o", out);
      expect(readdirSync(machine).sort()).toEqual(["chime.ts", "parts"]);
      cpSync(join(machine, "parts"), join(cwd, "it's 100%: parts"), { recursive: true });
    }
    const before = digest(join(cwd, "it's 100%: parts"));
    await succeed(["merge", "it's 100%: parts", "-o", out], { cwd });
    expect(digest(join(cwd, out))).toEqual(await reference(out));
    expect(digest(join(cwd, "it's 100%: parts"))).toEqual(before);
    if (out === "out.mp4") expect(decodeSound(join(cwd, out)).some((sample) => sample > 0.1)).toBe(true);
  },
);

test("with more shards than chunks, some have nothing to do", async () => {
  const cwd = chimeProject();
  const flags = ["--frames", 20, "--start", 5, "--fps", 30, "--format", "gif"];
  expect((await shard(cwd, "2/2", ...flags)).stdout).toContain("Nothing to draw in shard 2/2");
  expect(await fail(1, ["merge", "parts"], { cwd })).toContain("part-0000 (frames 5-24) is missing");
  expect(JSON.parse((await shard(cwd, "1/2", ...flags, "--json")).stdout)).toMatchObject({
    frames: 20,
    totalChunks: 1,
  });
  await succeed(["merge", "parts"], { cwd });
  expect(digest(join(cwd, "out/chime.gif"))).toEqual(await reference("out.gif", ...flags));
});

test("merge names every bad part and writes nothing; --resume draws only those again", async () => {
  const [cwd, other] = [chimeProject({ "out.mp4": "older" }), chimeProject()];
  await shard(cwd, "1/1");
  await shard(other, "4/4", "--seed", 2);
  rmSync(join(cwd, "parts/part-0001"), { recursive: true });
  appendFileSync(join(cwd, "parts/part-0002/sound.f32"), "x");
  cpSync(join(other, "parts"), join(cwd, "parts"), { recursive: true });

  const message = await fail(1, ["merge", "parts", "-o", "out.mp4"], { cwd });
  expect(message).toContain("part-0001 (frames 105-209) is missing");
  expect(message).toContain("part-0002 (frames 210-314) is damaged");
  expect(message).toContain("part-0003 (frames 315-419) is from another recipe, which differs in seed");
  expect(message).not.toContain("part-0000");
  expect(readdirSync(cwd).sort()).toEqual(["chime.ts", "out.mp4", "parts"]);
  expect(readFileSync(join(cwd, "out.mp4"), "utf8")).toBe("older");

  expect((await shard(cwd, "1/1", "--resume")).stderr).toContain("1 of 4 chunks already finished");
  await succeed(["merge", "parts", "-o", "out.mp4"], { cwd });
  expect(digest(join(cwd, "out.mp4"))).toEqual(await reference("out.mp4"));
});

test("merge notices a changed record, a stray frame, a changed recipe and a wrong name", async () => {
  const cwd = chimeProject();
  await shard(cwd, "1/1", "--format", "png", "--frames", 48);
  expect(await fail(2, ["merge", "parts", "-o", "out.gif"], { cwd })).toContain("The parts are PNG sequence");
  const edit = (file, from, to) =>
    writeFileSync(join(cwd, "parts", file), readFileSync(join(cwd, "parts", file), "utf8").replace(from, to));
  edit("part-0001/part.json", '"first":12', '"first":13');
  writeFileSync(join(cwd, "parts/part-0002/frame-000999.png"), "");
  writeFileSync(join(cwd, "parts/part-0003/.DS_Store"), "");
  const message = await fail(1, ["merge", "parts"], { cwd });
  expect(message.match(/part-\d+ .* is \w+/g)).toEqual([
    "part-0001 (frames 12-23) is damaged",
    "part-0002 (frames 24-35) is damaged",
  ]);

  const manifest = readdirSync(join(cwd, "parts")).find((name) => name.startsWith("recipe-"));
  edit(manifest, '"frames":48', '"frames":47');
  expect(await fail(1, ["merge", "parts"], { cwd })).toContain("has been changed");
  edit(manifest, '"width":64', '"width":1e9');
  expect(await fail(2, ["merge", "parts"], { cwd })).toContain("recipe.width");
  rmSync(join(cwd, "parts", manifest));
  expect(await fail(1, ["merge", "parts"], { cwd })).toContain(`${manifest} is missing`);
  expect(existsSync(join(cwd, "out"))).toBe(false);
});

test("an older render in the folder is never taken for the new one, and running every shard replaces it", async () => {
  const cwd = chimeProject();
  await shard(cwd, "1/1", "--format", "gif", "--frames", 100);
  expect((await shard(cwd, "4/4", "--format", "gif")).stderr).toContain("parts of another recipe");
  expect(await fail(1, ["merge", "parts"], { cwd })).toContain("part-0015 is from another recipe");
  await shard(cwd, "1/1", "--format", "gif", "--frames", 20, "--fps", 30);
  expect(partsIn(cwd)).toEqual(["part-0000"]);
  expect(JSON.parse((await succeed(["merge", "parts", "--json"], { cwd })).stdout).frames).toBe(20);
});

test("the same chunk done twice at once leaves one whole part, and a killed shard's scraps are cleared", async () => {
  const cwd = chimeProject();
  const [slow, killed] = [closedGate(), closedGate()].map((gate) => ({
    gate,
    ...owned(start(shardArgs("1/1"), { cwd, env: gate.env })),
  }));
  await Promise.all([slow.gate.reached(), killed.gate.reached()]);
  killed.child.kill("SIGKILL");
  await killed.finished;
  await shard(cwd, "2/2");
  slow.gate.open();
  expect((await slow.finished).code).toBe(0);
  expect(partsIn(cwd)).toEqual(["part-0000", "part-0001", "part-0002", "part-0003"]);
  await succeed(["merge", "parts", "-o", "out.mp4"], { cwd });
  expect(digest(join(cwd, "out.mp4"))).toEqual(await reference("out.mp4"));
});

test.each([
  [shardArgs("0/8"), "counted from 1"],
  [shardArgs("9/8"), "such as 2/8"],
  [shardArgs("1/2", "--max-size", "1MB"), "--max-size"],
  [shardArgs("1/2", "--queue", "x"), "not both"],
  [["render", "chime.ts", "--shard", "1/2"], "needs --parts"],
  [["render", "chime.ts", "--shard", "1/2", "--parts", "chime.ts/parts"], "Cannot write parts"],
  [["render", "chime.ts", "--parts", "parts"], "no use without"],
  [["merge", "nowhere"], "There is no folder"],
  [["merge", "."], "holds no parts"],
])("%j is a usage error", async (args, message) => {
  expect(await fail(2, args, { cwd: chimeProject() })).toContain(message);
});
