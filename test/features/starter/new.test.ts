import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { still } from "motionsim";
import { expect, test } from "vitest";
import { fail, succeed, tempFolder } from "../../support/cli.js";

test.each([
  ["ripples", "ripples.ts", "./ripples.ts"],
  ["art/it's mine.js", "art/it's mine.js", `'./art/it'\\''s mine.js'`],
])("new %s writes a scene that draws, and prints the next commands", async (name, file, argument) => {
  const cwd = tempFolder();
  const { stdout } = await succeed(["new", name], { cwd });
  expect(stdout).toContain(`motionsim preview ${argument}\n`);
  expect(stdout).toContain(`motionsim render ${argument} -o `);
  const { data } = await still(join(cwd, file), { frame: 10, scale: 0.5 });
  expect(new Set(new Uint32Array(data.buffer)).size).toBeGreaterThan(500);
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
