import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { still } from "motionsim";
import { expect, test } from "vitest";
import { newScene } from "../../../src/features/starter/new-scene.js";
import { STARTER } from "../../../src/features/starter/starter.js";
import { builtinScenes, compileScene } from "../../../src/scene/load.js";
import { fail, succeed, tempFolder } from "../../support/cli.js";

test.each([
  ["ripples", "ripples.ts", "./ripples.ts"],
  [
    "art/it's mine.js",
    "art/it's mine.js",
    process.platform === "win32" ? `"./art/it's mine.js"` : `'./art/it'\\''s mine.js'`,
  ],
])("new %s writes a scene that draws, and prints the next commands", async (name, file, argument) => {
  const cwd = tempFolder();
  const { stdout } = await succeed(["new", name], { cwd });
  expect(stdout).toContain(`motionsim preview ${argument}\n`);
  expect(stdout).toContain(`motionsim render ${argument} -o `);
  const { data } = await still(join(cwd, file), { frame: 10, scale: 0.5 });
  expect(new Set(new Uint32Array(data.buffer)).size).toBeGreaterThan(500);
});

test("the starter's colours and sizes are no part of its state", async () => {
  const folder = tempFolder({
    "a.ts": STARTER,
    "b.ts": STARTER.replace("#ff6b5e", "#00ff00").replace("0.4 *", "0.6 *"),
  });
  const [a, b] = await Promise.all(["a.ts", "b.ts"].map((file) => still(join(folder, file), { scale: 0.25 })));
  expect(a.stateHash).toBe(b.stateHash);
  expect(a.data).not.toEqual(b.data);
});

test("a copy of each built-in scene compiles to the code that it was made from", async () => {
  const folder = tempFolder({ "package.json": '{ "type": "module" }' });
  // A bundle names each source file in a comment.
  const codeOf = ({ code }) => code.replace(/^\s*\/\/ .*\n/gm, "").replace(/\b\w+_(default|exports)\b/g, "$1");
  for (const name of builtinScenes()) {
    const copy = await compileScene(newScene(join(folder, name), name));
    expect(codeOf(copy), name).toBe(codeOf(await compileScene(name)));
  }
});

test("new --from writes a folder that renders the built-in scene's frames, once", async () => {
  const cwd = tempFolder();
  const { stdout } = await succeed(["new", "mine", "--from", "Fireworks"], { cwd });
  expect(stdout).toContain("motionsim render ./mine/index.ts -o out/mine.gif");
  const options = { frame: 3, scale: 0.1, set: { warmup: 2 } };
  expect((await still(join(cwd, "mine/index.ts"), options)).data).toEqual((await still("fireworks", options)).data);
  expect(() => newScene(join(cwd, "mine"), "snow")).toThrow("mine already exists");
  expect(() => newScene(join(cwd, "other"), "snwo")).toThrow('Did you mean "snow"');
  expect(() => newScene(join(cwd, "other.js"), "snow")).toThrow("TypeScript");
  expect(readdirSync(cwd)).toEqual(["mine"]);
});

test("new never writes over a file, and needs a name", async () => {
  const cwd = tempFolder({ "mine.ts": "my work" });
  const errors = await Promise.all(
    ["mine", "mine.ts", "mine.ts/inner", " ", "art/"].map((name) => fail(2, ["new", name], { cwd })),
  );
  const causes = ["mine.ts already exists", "mine.ts already exists", "Cannot write", "needs a name", "needs a name"];
  expect(errors).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  expect([readdirSync(cwd), readFileSync(join(cwd, "mine.ts"), "utf8")]).toEqual([["mine.ts"], "my work"]);
});
