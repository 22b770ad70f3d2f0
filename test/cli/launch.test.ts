import { cpSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, startProgram, tempFolder } from "../support/cli.js";

/** A copy of the built package that has never been run. */
function freshInstall() {
  const folder = tempFolder();
  const filter = (path) => !path.endsWith(".cache");
  for (const name of ["bin", "dist", "package.json"])
    cpSync(join(root, name), join(folder, name), { recursive: true, filter });
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));
  const help = async (...nodeFlags) => {
    const { code, stdout, stderr } = await startProgram(process.execPath, [
      ...nodeFlags,
      join(folder, "bin/motionsim.js"),
      "--help",
    ]).finished;
    expect([code, stderr]).toEqual([0, ""]);
    return stdout;
  };
  return { help, bundle: join(folder, "dist/main.cjs"), cache: join(folder, "dist/main.cjs.cache") };
}

test("the first run leaves a cache that the next one accepts", async () => {
  const { help, cache } = freshInstall();
  const text = await help();
  const written = statSync(cache).mtimeMs;
  expect([await help(), statSync(cache).mtimeMs]).toEqual([text, written]);
});

test("a damaged cache is replaced", async () => {
  const { help, cache } = freshInstall();
  const text = await help();
  const damaged = readFileSync(cache).fill(0, 4096, 65_536);
  writeFileSync(cache, damaged);
  expect([await help(), readFileSync(cache).equals(damaged)]).toEqual([text, false]);
});

test("a cache from another kind of CPU is replaced", async () => {
  const { help, cache } = freshInstall();
  const folder = tempFolder({ "arch.cjs": 'Object.defineProperty(process, "arch", { value: "s390x" });' });
  await help("--require", join(folder, "arch.cjs"));
  const foreign = readFileSync(cache);
  await help();
  expect(readFileSync(cache).equals(foreign)).toBe(false);
});

test("new code of the same length runs in place of the cached code", async () => {
  const { help, bundle } = freshInstall();
  await help();
  writeFileSync(bundle, readFileSync(bundle, "utf8").replace("Render seeded", "Render random"));
  expect(await help()).toContain("Render random");
});

test("it runs where the cache can be neither read nor written", async () => {
  const { help, cache } = freshInstall();
  mkdirSync(cache);
  expect(await help()).toContain("Usage: motionsim");
});
