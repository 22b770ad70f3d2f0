import { readdirSync } from "node:fs";
import fc from "fast-check";
import { still } from "motionsim";
import { expect, test } from "vitest";
import { spread } from "../../../src/render/recipe/variations.js";
import { fail, succeed, tempFolder, testScene } from "../../support/cli.js";
import { readPng } from "../../support/decode.js";
import { sceneFolder } from "../../support/scene.js";

const ball = testScene("ball");

async function sheet(args, cwd = tempFolder()) {
  const result = JSON.parse((await succeed(["sheet", ...args, "--json"], { cwd })).stdout);
  return { ...result, labels: result.cells.map(({ label }) => label) };
}

/** Each `[x, y]` at which `picture` lies in `whole`, pixel for pixel. */
function placesOf(picture, whole) {
  const row = ({ width, data }, x, y) =>
    Buffer.from(data.buffer, data.byteOffset + 4 * (y * width + x), 4 * picture.width);
  const rows = Array.from({ length: picture.height }, (_, y) => row(picture, 0, y));
  const places = [];
  for (let y = 0; y <= whole.height - picture.height; y++) {
    for (let x = 0; x <= whole.width - picture.width; x++) {
      if (rows.every((wanted, i) => wanted.equals(row(whole, x, y + i)))) places.push([x, y]);
    }
  }
  return places;
}

test("each picture is the still of its seed and frame, in its row and column", async () => {
  const { out, cells, labels, columns } = await sheet([
    ball,
    "--seeds",
    "plum, 7",
    "--frame",
    "20,0.5s",
    "--scale",
    0.25,
  ]);
  expect(out).toMatch(/out.ball-sheet\.png$/);
  expect([columns, labels]).toEqual([
    2,
    ["seed plum · frame 20", "seed plum · frame 15", "seed 7 · frame 20", "seed 7 · frame 15"],
  ]);
  const stills = await Promise.all(cells.map(({ seed, frame }) => still(ball, { seed, frame, scale: 0.25 })));
  expect(cells.map(({ hash }) => hash)).toEqual(stills.map(({ hash }) => hash));
  const places = stills.flatMap((picture) => placesOf(picture, readPng(out)));
  const [[left, top], , , [right, bottom]] = places;
  expect(places).toEqual([
    [left, top],
    [right, top],
    [left, bottom],
    [right, bottom],
  ]);
  expect(right > left && bottom > top).toBe(true);
});

test("frames spread over the length, and values over a range", async () => {
  const cwd = sceneFolder(`size: ({ side }) => [side, 20], duration: 2, draw() {},
    params: { side: { default: 11, min: 10, max: 13, integer: true }, on: true, ink: "red", mode: { default: "a", choices: ["a", "b"] } }`);
  const labelsOf = async (...args) =>
    (await sheet(["scene.ts", "--set", "side=12", "-o", `${args.length}.png`, ...args], cwd)).labels;
  const [frames, range, pair, colors] = await Promise.all([
    labelsOf("--start", "1s", "--frames", 31, "--count", 3),
    labelsOf("--vary", "Side"),
    labelsOf("--vary", "on", "--vary", "mode"),
    labelsOf("--vary", "ink=rgb(1, 2, 3),blue", "--transparent"),
  ]);
  expect(frames).toEqual(["frame 30", "frame 45", "frame 60"]);
  expect(range).toEqual(["side = 10", "side = 11", "side = 12", "side = 13"]);
  expect(pair).toEqual([
    "on = false · mode = a",
    "on = false · mode = b",
    "on = true · mode = a",
    "on = true · mode = b",
  ]);
  expect(colors).toEqual(["ink = rgb(1, 2, 3)", "ink = blue"]);
});

test.each([
  [["--vary", "gravty=1,2"], 'Did you mean "gravity"'],
  [["--vary", "gravity"], "no range of its own"],
  [["--vary", "radius=1,900"], "from 1 to 80"],
  [["--seeds", "99999999999"], "over the limit of 256"],
  [["--seeds", "0"], "names no seed"],
  [["--seeds", "2", "--vary", "radius", "--frame", "1,2"], "two things at most"],
  [["--size", "4k"], "smaller --size"],
  [["-o", "a.gif"], "must end in .png"],
])("refuses %j", async (args, cause) => {
  const cwd = tempFolder();
  expect(await fail(2, ["sheet", ball, ...args], { cwd })).toContain(cause);
  expect(readdirSync(cwd)).toEqual([]);
});

test("a spread has both ends and rises in near-equal steps", () => {
  const end = fc.integer({ min: -1e6, max: 1e6 }).map((number) => number / 1000);
  const property = fc.property(
    end,
    fc.integer({ min: 1, max: 1e6 }),
    fc.integer({ min: 2, max: 256 }),
    (from, span, count) => {
      const to = from + span / 1000;
      const values = spread(from, to, count);
      expect([values.length, values[0], values.at(-1)]).toEqual([count, from, to]);
      const step = (to - from) / (count - 1);
      expect(values.every((value, i) => Math.abs(value - from - i * step) < step / 100)).toBe(true);
    },
  );
  fc.assert(property, { seed: 6 });
});
