import { expect, test } from "vitest";
import { builtinScenes } from "../../../src/scene/load.js";
import { run } from "../../support/cli.js";

test("every built-in scene matches its five frames in fixtures/golden", async () => {
  const { code, stdout, stderr } = await run(["golden", "check", "--json"]);
  expect(stdout, stderr).not.toBe("");
  const { entries, stale, report } = JSON.parse(stdout);
  expect(
    entries.map(({ scene, message }) => `${scene}: ${message}`),
    `See ${report}. To accept a change: node bin/motionsim.js golden update`,
  ).toEqual(builtinScenes().map((scene) => `${scene}: 5 frames`));
  expect([code, stale]).toEqual([0, []]);
});
