import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../support/cli.js";
import { installedProject } from "./project.js";

const TESTS = `import { frames, still } from "motionsim";
import { assertGolden } from "motionsim/assert";
test("the dot moves", async () => {
  for await (const frame of frames("./dot.js", { start: 4, frames: 2 })) await assertGolden(frame, "dot " + frame.frame);
});`;

const RUNNERS = {
  "node:test": { head: 'import { test } from "node:test";\n', command: ["--test", "dot.test.js"] },
  jest: { head: "", command: ["--experimental-vm-modules", join(root, "node_modules/jest/bin/jest.js"), "--no-cache"] },
};

function setUp(runner) {
  const { head, command } = RUNNERS[runner];
  const project = installedProject({ "dot.test.js": head + TESTS, "jest.config.json": '{ "transform": {} }' });
  async function runTests(env, ...args) {
    const { code, stdout, stderr } = await project.node([...command, ...args], env);
    return code ? stdout + stderr : "passed";
  }
  return { ...project, runTests };
}

test.each(Object.keys(RUNNERS))("under %s it records, explains a change, and accepts it", async (runner) => {
  const { runTests, path, edit, bytes } = setUp(runner);
  expect(await runTests()).toBe("passed");
  expect(readdirSync(path("__goldens__/dot.test.js"))).toEqual(["dot-4.png", "dot-5.png", "golden-manifest.json"]);
  const before = bytes("__goldens__/dot.test.js/dot-5.png");

  edit("dot.js", "params.speed;", "tick === 4 ? 2 : 1;");
  expect(await runTests()).toMatch(/dot 5: the simulation changed in step 4.*x: 5 → 6.*the file dot.js changed/s);
  const accepted = runner === "jest" ? runTests({}, "-u") : runTests({ MOTIONSIM_UPDATE_GOLDENS: "1" });
  expect(await accepted).toBe("passed");
  expect(bytes("__goldens__/dot.test.js/dot-5.png")).not.toEqual(before);
});

test("CI records nothing, and misuse is refused", async () => {
  const script = `import { still } from "motionsim";
    import { assertGolden } from "motionsim/assert";
    const [first, second] = [await still("./dot.js"), await still("./dot.js", { frame: 1 })];
    for (const args of [[first, "a"], [second, "A"], [first], [Promise.resolve(), "b"], [first, { nme: "c" }]]) {
      await assertGolden(...args).catch(({ message }) => console.log(message));
    }`;
  const { node, path } = installedProject({ "misuse.js": script });
  const { stdout } = await node(["misuse.js"], { CI: "true" });
  expect(stdout).toMatch(/No golden is recorded.*would share.*needs a name.*Await it first.*Did you mean "name"/s);
  expect(existsSync(path("__goldens__"))).toBe(false);
});
