import { expect, test } from "vitest";
import { fail } from "../../support/cli.js";
import { DOT, MANIFEST, recordedProject, TWO } from "./project.js";

test("an update touches no file when nothing changed, though the scene gained a comment, a parameter and CRLF", async () => {
  const { update, check, snapshot, write, read } = await recordedProject();
  write("dot.js", `// A dot.\n${DOT.replace("speed: 1", "speed: 1, glow: true")}`.replaceAll("\n", "\r\n"));
  write(MANIFEST, `\uFEFF${read(MANIFEST).replaceAll("\n", "\r\n")}`);
  const before = snapshot();
  expect((await check()).code).toBe(0);
  expect(await update()).toMatchObject({ added: [], changed: [], removed: [] });
  expect(snapshot()).toEqual(before);
});

test("an update rewrites only the frames that changed, and a filter keeps it to its entries", async () => {
  const { update, check, snapshot, edit } = await recordedProject(TWO, { "other.js": DOT });
  const before = snapshot();
  for (const scene of ["dot.js", "other.js"]) edit(scene, "speed: 1", "speed: 1.5");
  edit("motionsim.yaml", "second, at: [0, 5]", "second, at: [5], set: { speed: 1 }");
  edit("other.js", "+= params.speed", "+= 2");
  expect(await update("second")).toMatchObject({ changed: ["second-000005.png"], removed: ["second-000000.png"] });
  expect(snapshot()["dot-000005.png"]).toEqual(before["dot-000005.png"]);
  expect((await check("other")).statuses).toEqual(["pass"]);
  expect((await check()).statuses).toEqual(["pass", "simulation", "pass"]);
});

test("goldens that the project file no longer names are reported, then removed, and other files stay", async () => {
  const mine = { "goldens/notes.txt": "", "goldens/mine-000001.png": "" };
  const { update, run: golden, snapshot, write, read } = await recordedProject(TWO, { "other.js": DOT, ...mine });
  write("motionsim.yaml", "goldens: [{ scene: dot.js, at: 5 }]");
  const { code, stderr } = await golden("check");
  expect(code).toBe(0);
  expect(stderr).toContain("no longer names dot-000000.png, second-000000.png, second-000005.png");
  expect((await update()).removed).toHaveLength(3);
  expect(Object.keys(snapshot())).toEqual(["dot-000005.png", "golden-manifest.json", "mine-000001.png", "notes.txt"]);
  expect(Object.keys(JSON.parse(read(MANIFEST)).goldens)).toEqual(["dot-000005.png"]);
});

test("an update whose last scene fails leaves the old set whole", async () => {
  const { cwd, snapshot, edit } = await recordedProject(TWO, { "other.js": DOT });
  const before = snapshot();
  edit("dot.js", "#fff", "#ff0");
  edit("other.js", "params.speed;", "params.speed.no.such;");
  expect(await fail(1, ["golden", "update", "--jobs", 1], { cwd })).toContain("other.js:6");
  expect(snapshot()).toEqual(before);
});
