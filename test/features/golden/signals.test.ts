import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { run, start, withOutside } from "../../support/cli.js";
import { DOT, recordedProject, TWO } from "./project.js";

test.each(["SIGINT", "SIGKILL"])(
  "an update stopped by %s leaves the old set whole, and no scraps after the next",
  async (signal) => {
    const { cwd, path, snapshot, edit, write, update } = await recordedProject(TWO, { "other.js": DOT });
    const before = snapshot();
    edit("dot.js", "#fff", "#ff0");
    edit("other.js", "params.speed;", 'params.speed; outside.write("stuck"); for (;;);');
    const { child, finished } = start(["golden", "update", "--jobs", 1], { cwd, env: withOutside() });
    await expect.poll(() => existsSync(path("stuck")), { timeout: 60_000 }).toBe(true);
    child.kill(signal);
    expect((await finished).code).toBe(signal === "SIGINT" ? 130 : null);
    expect(snapshot()).toMatchObject(before);

    for (const scene of ["dot.js", "other.js"]) write(scene, DOT);
    await update();
    expect(snapshot()).toEqual(before);
  },
);

test.each([
  [1, "old", 1],
  [3, "new", 0],
])("an update killed at rename %i leaves the %s set, never a mixture", async (rename, _set, code) => {
  const killer = `const fs = require("node:fs");
    const { renameSync } = fs;
    let count = 0;
    fs.renameSync = (...paths) => (++count === ${rename} ? process.kill(process.pid, "SIGKILL") : renameSync(...paths));
    require("node:module").syncBuiltinESMExports();`;
  const { cwd, edit, check } = await recordedProject(undefined, { "killer.cjs": killer });
  edit("dot.js", "#fff", "#ff0");
  const { signal } = await run(["golden", "update"], { cwd, env: { NODE_OPTIONS: "--require ./killer.cjs" } });
  expect(signal).toBe("SIGKILL");
  expect(await check()).toMatchObject({ code, statuses: Array(3).fill(code ? "drawing" : "pass") });
});
