import { join } from "node:path";
import { expect, test } from "vitest";
import { trueFrames } from "../encode/support.js";
import { succeed, tempFolder } from "../support/cli.js";
import { pixelAt } from "../support/decode.js";

const scenes = {
  // Its red tells the frame's place on the timeline, two levels to a frame.
  clock: `export default { size: [4, 4], draw(ctx, _, { time }) {
    ctx.fillStyle = "rgb(" + time * 60 + ", 0, 0)";
    ctx.fillRect(0, 0, 4, 4);
  } }`,
  wheel: `export default { size: [48, 48], background: "black", params: { period: 1, trails: 0 },
    period: ({ period }) => period, trails: ({ trails }) => trails,
    draw(ctx, _, { time, params }) {
      const angle = (2 * Math.PI * time) / params.period;
      ctx.fillStyle = "white";
      ctx.beginPath();
      ctx.arc(24 + 14 * Math.cos(angle), 24 + 14 * Math.sin(angle), 8, 0, 2 * Math.PI);
      ctx.fill();
  } }`,
};
const sceneFile = (name) => join(tempFolder({ "scene.js": scenes[name] }), "scene.js");
const places = async (args) => (await trueFrames(args, sceneFile("clock"))).map((frame) => pixelAt(frame, 1, 1)[0] / 2);

/** How much each frame differs from the next; the last is the step across the seam. */
const stepsOf = (frames) =>
  frames.map(({ data }, index) => {
    const next = frames[(index + 1) % frames.length].data;
    return data.reduce((sum, level, i) => sum + Math.abs(level - next[i]), 0);
  });

/** `slack` allows for a moving edge's rasterizing a little differently in each frame. */
function expectSeamless(frames, slack = 1.03) {
  const steps = stepsOf(frames);
  expect(Math.min(...steps)).toBeGreaterThan(0);
  expect(steps.at(-1)).toBeLessThanOrEqual(slack * Math.max(...steps.slice(0, -1)));
  return steps;
}

test.each([
  [[], 30],
  [["--set", "period=1.03"], 31],
  [["--set", "period=0.82", "--duration", "2.5s", "--start", 7], 74],
  [["--set", "trails=0.3"], 30],
  [["--set", "trails=1", "--set", "period=0.71"], 21],
  [["--motion-blur", 4, "--shutter", 360], 30],
])("a scene with a period loops over whole periods: %j", async (args, count) => {
  const frames = await trueFrames(["--loop", ...args], sceneFile("wheel"));
  expect(frames).toHaveLength(count);
  const steps = expectSeamless(frames);
  expect(Math.min(...steps) / Math.max(...steps)).toBeGreaterThan(0.85);
});

test("a length that is no whole number of periods is changed, with a notice", async () => {
  const { stderr } = await succeed(["render", sceneFile("wheel"), "--loop", "--frames", 50, "-o", "a.gif"], {
    cwd: tempFolder(),
  });
  expect(stderr).toContain("60 frames, not 50");
});

test.each([20, 21, 75])("a cross-fade of %i frames starts with the frame that follows its last", async (count) => {
  const shown = await places(["--loop", "--frames", count]);
  const overlap = Math.min(30, count >> 1);
  expect([shown.at(-1), shown[0], shown[overlap]]).toEqual([count - 1, count, overlap]);
  const falls = shown.slice(0, overlap).map((place, index) => place - shown[index + 1]);
  expect(Math.max(...falls) - Math.min(...falls)).toBeLessThanOrEqual(1);
});

test("a cross-fade can be asked for where there is a period", async () => {
  const frames = await trueFrames(["--loop", "fade", "--frames", 41], sceneFile("wheel"));
  expect(frames).toHaveLength(41);
  expectSeamless(frames);
});

test.each([
  [2, [0, 1]],
  [3, [0, 2, 1]],
  [5, [0, 1.5, 3, 2, 1]],
  [8, [0, 1, 2, 3, 4, 3, 2, 1]],
])("back and forth in %i frames shows neither end twice", async (count, expected) => {
  expect(await places(["--loop", "pingpong", "--frames", count])).toEqual(expected);
});

test.each(["auto", "fade", "pingpong"])("%s with trails is the same from any number of workers", async (mode) => {
  const args = ["--loop", mode, "--frames", 51, "--set", "trails=0.2", "--set", "period=0.85"];
  const [one, three] = await Promise.all(
    [1, 3].map((jobs) => trueFrames([...args, "--jobs", jobs], sceneFile("wheel"))),
  );
  expect(three.every(({ data }, index) => data.equals(one[index].data))).toBe(true);
  expectSeamless(one);
});
