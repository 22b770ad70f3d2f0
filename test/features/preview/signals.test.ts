import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../support/cli.js";
import { ask } from "./ask.js";
import { startPreview } from "./start-preview.js";

test("a scene stuck in a loop leaves the server answering, and a save frees it", async () => {
  const scene = (step) => `export default { size: [8, 8], step() { ${step} }, draw() {} }`;
  const cwd = tempFolder({ "scene.js": scene("for (;;);") });
  const { url, child, finished } = await startPreview(["scene.js", "--time-limit", "1h"], { cwd });
  const frame = () => ask(url, "/frame", { body: { options: {}, frame: 1 } });
  const stuck = frame();
  expect(await Promise.race([stuck, new Promise((resolve) => setTimeout(resolve, 300, "waiting"))])).toBe("waiting");
  expect((await ask(url, "/")).status).toBe(200);
  writeFileSync(join(cwd, "scene.js"), scene(""));
  expect((await stuck).status).toBe(409);
  expect((await frame()).status).toBe(200);

  child.kill("SIGINT");
  expect((await finished).code).toBe(130);
});
