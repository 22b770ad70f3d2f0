import { expect, test } from "vitest";
import { PLATFORM_TOLERANCE, ROUNDING_TOLERANCE } from "../../../src/features/golden/compare.js";
import { decodePng, encodeSmallPng, hashBytes, hashImage } from "../../../src/features/golden/image.js";
import { DOT, MANIFEST, recordedProject } from "./project.js";

const BALL = `import { bounce } from "./physics.js";
import { gravity } from "planet";
export default {
  size: [8, 8],
  params: { warmup: 0 },
  warmup: ({ warmup }) => warmup,
  init: () => ({ balls: [{ y: 0, vy: 0 }] }),
  step({ balls: [ball] }) {
    ball.y += ball.vy += gravity;
    if (ball.y > 10 && ball.vy > 0) ball.vy *= -bounce;
  },
  draw() {},
};`;

test("a failure names the step, the values, the files and the packages, in every form", async () => {
  const goldens = `
  - { scene: ball.js, at: [2, 4, 9] }
  - { scene: ball.js, name: warm, at: 0, set: { warmup: 1 } }
  - { scene: fields.js, at: 3 }
  - { scene: long.js, at: 9000 }`;
  const { edit, write, check, run, read } = await recordedProject(goldens, {
    "ball.js": BALL,
    "fields.js": DOT.replace("x: 0", 'x: 0, old: "a"'),
    "long.js": DOT,
    "physics.js": "export const bounce = 0.8;",
    "node_modules/planet/package.json": '{ "version": "1.0.0" }',
    "node_modules/planet/index.js": "export const gravity = 1;",
  });
  edit("physics.js", "0.8", "0.8000001");
  edit("node_modules/planet/package.json", "1.0.0", "1.1.0");
  write("ball.js", `\uFEFF${BALL.replaceAll("\n", "\r\n")}`);
  edit("fields.js", 'old: "a"', "fresh: [1]");
  edit("long.js", "params.speed;", "tick === 7000 ? 2 : 1;");
  write("goldens/ball-000009.png", "damaged");

  const { entries, frames } = await check();
  expect(entries.map(({ message }) => message)).toEqual([
    "the simulation changed in step 4, seen from frame 9",
    "the simulation changed in step -26 (warm-up), seen from frame 0",
    "only the state's fields changed in init, seen from frame 3",
    "the simulation changed in one of the steps 6999 to 7001, seen from frame 9000",
  ]);
  expect(frames[2]).toMatchObject({
    status: "simulation",
    message: expect.stringMatching(/^The simulation changed\. Also, ball-000009.png is damaged/),
    firstDifference: { tick: 5, step: 4, sameAtTick: 4 },
    stateChanges: [{ path: "balls[0].vy", kind: "changed", was: "0" }, { path: "balls[0].y" }],
    changes: [{ file: "physics.js" }, { package: "planet", was: "1.0.0", now: "1.1.0" }],
  });

  const { stdout } = await run("check", "--junit", "junit.xml");
  const unescaped = (name) => read(name).replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  for (const text of [stdout, unescaped("junit.xml"), unescaped("out/golden/golden-report.html")]) {
    expect(text).toContain("changed in step 4");
    expect(text).toMatch(/balls\[0\]\.y: 9 → 8\.99999/);
    expect(text).toMatch(/old: removed \("a"\)\s+fresh: added/);
    expect(text).toContain("the file physics.js changed");
    expect(text).toContain("the package planet was 1.0.0 and is now 1.1.0");
    expect(text).not.toContain("ball.js changed");
  }
});

test("another platform's rounding is allowed for only while the drawing calls are the same", async () => {
  // Each entry has its own scene, and a pixel of its golden is off by so many levels.
  const BEYOND = PLATFORM_TOLERANCE + 1;
  const trails = DOT.replace("params:", "trails: 0.2, params:");
  const cases = {
    rounded: [DOT, ROUNDING_TOLERANCE, "pass"],
    faded: [trails, ROUNDING_TOLERANCE, "pass"],
    wrong: [DOT, ROUNDING_TOLERANCE + 1, "drawing"],
    recoloured: [DOT, 0, "drawing", ["rgb(100", `rgb(${100 + BEYOND}`]],
    earlier: [trails, BEYOND, "drawing", ["ctx.fillRect(3", "if (dot.x === 4) ctx.beginPath(); ctx.fillRect(3"]],
    background: [trails, 0, "drawing", ["#102030", `#1020${(0x30 + BEYOND).toString(16)}`]],
  };
  const names = Object.keys(cases);
  const { edit, check, update, read, write, bytes } = await recordedProject(
    JSON.stringify(names.map((name) => ({ scene: `${name}.js`, at: 5 }))),
    Object.fromEntries(names.map((name) => [`${name}.js`, cases[name][0]])),
  );
  const manifest = JSON.parse(read(MANIFEST));
  for (const [name, [, levels, , change]] of Object.entries(cases)) {
    const file = `${name}-000005.png`;
    const image = decodePng(bytes(`goldens/${file}`));
    image.data[0] += levels;
    const png = encodeSmallPng(image);
    write(`goldens/${file}`, png);
    Object.assign(manifest.goldens[file], { platform: "other", pixelHash: hashImage(image), fileHash: hashBytes(png) });
    if (change) edit(`${name}.js`, ...change);
  }
  write(MANIFEST, JSON.stringify(manifest));
  expect((await check()).statuses).toEqual(names.map((name) => cases[name][2]));
  expect(await update()).toMatchObject({ unchanged: ["rounded-000005.png", "faded-000005.png"], refreshed: [] });
});
