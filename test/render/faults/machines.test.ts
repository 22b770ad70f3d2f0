import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { timescaleOptions } from "../../../src/encode/video/video.js";
import { quotaOfCores } from "../../../src/render/pool/cores.js";
import { root, startProgram, succeed, tempFolder } from "../../support/cli.js";
import { probe } from "../../support/decode.js";
import { wrappedFfmpeg } from "../../support/farm.js";

const SHORT = ["render", "circle", "--frames", 3, "--size", "32p"];

test("ffmpeg is found where the variable is spelt Path", async () => {
  const cwd = tempFolder();
  await succeed([...SHORT, "-o", "a.mp4"], { cwd, env: { PATH: undefined, Path: process.env.PATH } });
  expect(probe(join(cwd, "a.mp4")).streams[0].nb_read_frames).toBe("3");
});

test.each([
  [{ "cpu.max": "250000 100000\n" }, 3],
  [{ "cpu.max": "max 100000\n" }, Infinity],
  [{ "cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n" }, 1],
  [{ "cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n" }, Infinity],
  [{}, Infinity],
])("the CPU quota %j allows %d workers", (files, cores) => {
  expect(quotaOfCores(tempFolder(files))).toBe(cores);
});

/** An ffmpeg that lists `name` in the place of libx264, and keeps the arguments of an encoding in the file `log`. */
const ffmpegWith = (name, log) =>
  wrappedFfmpeg(`[ "$1" = -encoders ] && { "$FFMPEG" -encoders | grep -v libopenh264 | sed 's/ libx264 / ${name} /'; exit; }
    echo "$@" > '${log}'
    for word; do shift; [ "$word" = libopenh264 ] && word=libx264; set -- "$@" "$word"; done`);

test("without libx264, an MP4 goes through libopenh264, and its stamp says so", async () => {
  const cwd = tempFolder();
  await succeed(SHORT, { cwd, env: ffmpegWith("libopenh264", join(cwd, "log")).env });
  expect(readFileSync(join(cwd, "log"), "utf8")).toContain("-c:v libopenh264");
  expect(JSON.parse(probe(join(cwd, "out/circle.mp4")).format.tags.comment).encoder).toBe("libopenh264");
});

test("with neither, the default output is a GIF", async () => {
  const cwd = tempFolder();
  const { stdout, stderr } = await succeed(SHORT, { cwd, env: ffmpegWith("other", join(cwd, "log")).env });
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("circle.gif"),
    expect.stringContaining("needs the encoder libx264"),
  ]);
});

test("a long MOV's duration fits in 31 bits, and its frames are still whole ticks", async () => {
  const cwd = tempFolder({ "s.js": "export default { size: [2, 2], draw() {} };" });
  await succeed(["render", "s.js", "-o", "a.mov", "--fps", 33.33, "--frames", 1, "--hold", "220s", "--plays", 3], {
    cwd,
  });
  const [{ duration_ts: ticks, nb_read_frames: frames, time_base: base }] = probe(join(cwd, "a.mov")).streams;
  expect([ticks / frames, base, ticks < 2 ** 31]).toEqual([10_000, "1/333300", true]);
  expect(timescaleOptions({ fps: [30, 1], frames: 300 })[1]).toBe("30000");
  expect(timescaleOptions({ fps: [999_983, 99_991], frames: 900_000 })[1] * 89_994).toBeLessThan(2 ** 31);
});

test("a library's caller is not charged for its own memory, keeps V8's flags, and can stop a loop at the top level", async () => {
  const cwd = tempFolder({
    "loop.js": "for (;;);\nexport default { draw() {} };",
    "call.mjs": `import { cachedDataVersionTag } from "node:v8";
      import { frames, render } from ${JSON.stringify(pathToFileURL(join(root, "dist/index.js")))};
      const [held, flags] = [[Buffer.alloc(350e6, 1)], cachedDataVersionTag()];
      await render("circle", { out: "a.gif", frames: 8, size: "720p" });
      for await (const _ of frames("circle", { frames: 8, size: "720p" })) held.push(Buffer.alloc(50e6, 1));
      const stopped = await render("./loop.js", { signal: AbortSignal.timeout(500) }).catch(({ name }) => name);
      console.log(held.length, flags === cachedDataVersionTag(), stopped);`,
  });
  const options = { cwd, env: { MOTIONSIM_MEMORY_MB: "300" } };
  const { stdout, stderr } = await startProgram(process.execPath, ["call.mjs"], options).finished;
  expect(stdout, stderr).toBe("9 true TimeoutError\n");
});
