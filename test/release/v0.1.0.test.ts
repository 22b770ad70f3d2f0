import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readStamp } from "../../src/features/reproduce/stamp-readers.js";
import { root, run, succeed, tempFolder } from "../support/cli.js";
import { decodeFrames } from "../support/decode.js";
import { digest } from "../support/farm.js";

/** A copy of the project that release 0.1.0 made. */
function oldProject() {
  const cwd = tempFolder();
  cpSync(join(root, "fixtures/v0.1.0"), cwd, { recursive: true });
  return cwd;
}

const json = async (args, cwd) => JSON.parse((await run([...args, "--json"], { cwd })).stdout);

test("its goldens pass, with the state hashes and the names that they were recorded under", async () => {
  expect(await json(["golden", "check"], oldProject())).toMatchObject({ ok: true, passed: 3, stale: [] });
});

test("its lock is read, and a batch finds the same frames, so it rewrites none of them", async () => {
  const cwd = oldProject();
  const before = digest(join(cwd, "media"));
  const { outputs } = await json(["batch"], cwd);
  const ofBall = outputs.slice(0, -1);
  expect(new Set(ofBall.map(({ reason }) => reason))).toEqual(new Set(["new version"]));
  expect(new Set(ofBall.map(({ status }) => status))).toEqual(new Set(["unchanged"]));
  expect(outputs.at(-1)).toMatchObject({ name: "media/rain.gif", status: "built" });
  expect(digest(join(cwd, "media"))).toMatchObject(before);
});

test.each(["ball.mp4", "ball.webm", "ball.mov", "ball.gif", "ball.webp", "ball.apng", "sprites.png", "still.png"])(
  "the stamp of %s is read whole",
  (name) => {
    const { motionsim, recipe } = readStamp(join(root, "fixtures/v0.1.0/media", name));
    expect([motionsim, recipe.version, recipe.seed, recipe.params]).toEqual(["0.1.0", 1, "7", { gravity: 1.5 }]);
    expect(recipe.input?.length).toBe(name.startsWith("ball") ? 4 : undefined);
  },
);

test("its files are reproduced with the same pixels, input script included", async () => {
  const cwd = oldProject();
  expect(await json(["reproduce", "media/frames", "--scene", "ball.ts"], cwd)).toMatchObject({ samePixels: true });
  const { out } = await json(["reproduce", "media/ball.apng", "--scene", "ball.ts"], cwd);
  expect(decodeFrames(out)).toEqual(decodeFrames(join(cwd, "media/ball.apng")));
});

test("its parts merge into the bytes that it merged them into", async () => {
  const cwd = oldProject();
  await succeed(["merge", "parts"], { cwd });
  expect(readFileSync(join(cwd, "out/ball.gif"))).toEqual(readFileSync(join(cwd, "merged.gif")));
});
