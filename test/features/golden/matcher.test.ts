import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { installedProject } from "./project.js";

const HEAD = `import { still } from "motionsim";
import "motionsim/vitest";
import { expect, test } from "vitest";
const [first, fifth] = await Promise.all([0, 5].map((frame) => still("./dot.js", { frame })));
`;

const GOLDENS = "__goldens__/dot.test.js";

/** A user's project with motionsim and vitest installed. `vitest()` runs its one test file. */
function setUp(tests) {
  const project = installedProject({ "dot.test.js": HEAD + tests });
  async function vitest({ ci = false, args = [] } = {}) {
    const command = [project.path("node_modules/vitest/vitest.mjs"), "run", "--reporter=json", ...args];
    const { stdout, stderr } = await project.node(command, ci && { CI: "true" });
    const [{ assertionResults }] = JSON.parse(stdout).testResults;
    expect(assertionResults.length, stdout + stderr).toBeGreaterThan(0);
    return assertionResults.map(({ status, failureMessages }) => (status === "passed" ? status : failureMessages[0]));
  }
  return { ...project, vitest };
}

test("it follows vitest: CI records nothing, a first run does, a change fails, and --update accepts it", async () => {
  const { vitest, path, edit } = setUp(`
    test("the dot moves", async () => {
      await expect(first).toMatchGolden();
      await expect(fifth).toMatchGolden();
    });
    test("loosely", () => expect(fifth).toMatchGolden({ name: "Loose dot", tolerance: 1 }));`);
  expect(await vitest({ ci: true })).toEqual(Array(2).fill(expect.stringContaining("No golden is recorded")));
  expect(existsSync(path("__goldens__"))).toBe(false);

  expect(await vitest()).toEqual(["passed", "passed"]);
  const names = readdirSync(path(GOLDENS)).map((name) => name.replace(/-[\da-f]{4}-/, "-"));
  expect(names).toEqual(["golden-manifest.json", "loose-dot.png", "the-dot-moves-1.png", "the-dot-moves-2.png"]);

  edit("dot.js", "rgb(100", "rgb(101");
  expect(await vitest()).toEqual([expect.stringContaining("Only the drawing changed: 1 pixel differs"), "passed"]);
  const left = () => readdirSync(path("out/golden/dot.test.js")).map((name) => name.replace(/^[^.]*/, ""));
  expect(left()).toEqual([".actual.png", ".diff.png", ".expected.png", ".html"]);

  expect(await vitest({ args: ["--update"] })).toEqual(["passed", "passed"]);
  expect(await vitest({ ci: true })).toEqual(["passed", "passed"]);
  expect(left()).toEqual([]);

  edit("dot.js", "params.speed;", "tick === 2 ? 2 : 1;");
  expect((await vitest())[1]).toMatch(/the simulation changed in step 2.*x: 5 → 6.*the file dot.js changed/s);
});

test("a retry meets the same golden, and misuse is refused", async () => {
  const { vitest } = setUp(`
    let tries = 0;
    test("retried", { retry: 2 }, async () => {
      await expect(tries++ ? fifth : first).toMatchGolden();
      if (tries === 1) throw new Error("once more");
    });
    test("owner", () => expect(first).toMatchGolden("shared"));
    test("rival", () => expect(fifth).toMatchGolden("shared"));
    test("negated", () => expect(first).not.toMatchGolden());
    test("not awaited", () => expect(Promise.resolve(first)).toMatchGolden());
    test("misspelled", () => expect(first).toMatchGolden({ tolerence: 1 }));`);
  const outcomes = ["once more", "passed", "would share", ".not", "Await it first", 'Did you mean "tolerance"'];
  expect(await vitest()).toEqual(outcomes.map((words) => expect.stringContaining(words)));
});

test("concurrent tests keep their own goldens", async () => {
  const { vitest, read } = setUp(`
    for (const [name, frame] of Object.entries({ first, fifth })) {
      test.concurrent(name, async ({ expect }) => {
        for (const _ of [1, 2]) await expect(await Promise.resolve(frame)).toMatchGolden();
      });
    }`);
  expect(await vitest()).toEqual(["passed", "passed"]);
  const { goldens } = JSON.parse(read(`${GOLDENS}/golden-manifest.json`));
  expect(Object.values(goldens).map(({ name, frame }) => `${name} ${frame}`)).toEqual([
    "fifth 5",
    "fifth 5",
    "first 0",
    "first 0",
  ]);
});
