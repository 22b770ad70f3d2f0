import { linkSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, root, succeed, tempFolder } from "../../support/cli.js";
import { digest } from "../../support/farm.js";

const ours = (name) => readFileSync(join(root, "fixtures/v0.1.0/media", name));

function project() {
  const cwd = tempFolder({
    "logo.ts": `import atlas from "./sheet.json";
      export default { size: [8, 8], assets: { logo: "logo.png", old: "frames/frame-000007.png" }, init: () => atlas.meta.rows, draw() {} };`,
    "logo.png": ours("still.png"),
    "frames/frame-000007.png": ours("still.png"),
    "sheet.json": ours("sprites.json"),
    "song.wav": ours("ball.wav"),
    "play.yaml": "[]",
    "motionsim.yaml": "outputs: [{ scene: ./logo.ts, out: a.gif }, { scene: circle, frame: 0, out: logo.png }]",
    "theirs/frame-000050.png": "a frame from another program",
    "data/part-0000/notes.csv": "mine",
  });
  symlinkSync("logo.png", join(cwd, "link.png"));
  linkSync(join(cwd, "logo.png"), join(cwd, "twin.png"));
  return cwd;
}

const short = ["--frames", 2];

test.each([
  [["still", "logo.ts", "-o", "logo.png"], "write over logo.png, which this command reads"],
  [["still", "logo.ts", "-o", "link.png"], "write over link.png, which this command reads, as logo.png"],
  [["sheet", "logo.ts", "-o", "twin.png"], "write over twin.png"],
  [["render", "logo.ts", ...short, "--format", "gif", "-o", "logo.ts"], "write over logo.ts"],
  [
    ["render", "circle", ...short, "--format", "gif", "--input", "play.yaml", "-o", "play.yaml"],
    "write over play.yaml",
  ],
  [["render", "circle", ...short, "--audio", "song.wav", "-o", "song.wav"], "write over song.wav"],
  [["render", "logo.ts", ...short, "-o", "frames/"], "frame-000007.png, which this command reads"],
  [["render", "logo.ts", ...short, "--format", "sprites", "-o", "sheet.png"], "write over sheet.json"],
  [["batch", "logo.png"], "write over logo.png"],
  [["render", "circle", ...short, "-o", "theirs/"], "frame-000050.png, which motionsim did not write"],
  [["render", "bounce", ...short, "--format", "gif", "--shard", "1/1", "--parts", "data"], "motionsim did not write"],
])("%j is refused, and nothing is touched", async (args, message) => {
  const cwd = project();
  const before = digest(cwd);
  expect(await fail(2, args, { cwd })).toContain(message);
  expect(digest(cwd)).toEqual(before);
});

test("a scene in an index file is named after its folder, by a merge too", async () => {
  const cwd = tempFolder({ "rain/index.ts": "export default { size: [8, 8], draw() {} };" });
  await succeed(["still", "./rain/index.ts"], { cwd });
  await succeed(["render", "./rain/index.ts", ...short, "--format", "gif", "--shard", "1/1", "--parts", "parts"], {
    cwd,
  });
  await succeed(["merge", "parts"], { cwd });
  expect(Object.keys(digest(join(cwd, "out")))).toEqual(["rain.gif", "rain.png"]);
});
