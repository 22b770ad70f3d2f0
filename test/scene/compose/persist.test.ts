import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createCanvas } from "@napi-rs/canvas";
import { expect, test } from "vitest";
import { greatestDifference } from "../../support/board.js";
import { root, succeed, tempFolder } from "../../support/cli.js";
import { readPng } from "../../support/decode.js";
import { framePath } from "../../support/scene.js";
import { compile, MIXED } from "./support.js";

function fade(ctx, state) {
  ctx.fillStyle = "rgba(0, 0, 40, 0.2)";
  ctx.fillRect(0, 0, 40, 20);
  ctx.fillStyle = "#fa0";
  ctx.fillRect(1.25 * state.draws++, 5.25, 3, 3);
}

test.each([1, 3])(
  "at scale %s, a translucent fill leaves the trails that it leaves on a plain canvas",
  async (scale) => {
    const open = await compile(
      `export default { persist: true, size: [40, 20], warmup: 0.1, init: () => ({ draws: 0 }), draw: ${fade} };`,
    );
    const plain = createCanvas(40 * scale, 20 * scale).getContext("2d");
    plain.scale(scale, scale);
    plain.fillRect(0, 0, 40, 20);
    const state = { draws: 0 };
    // Once for the first state, and once after each of 3 steps of warm-up and 20 more.
    while (state.draws < 24) fade(plain, state);
    const { frame, renderer } = await open({ scale });
    expect(greatestDifference(await frame(20), { bytes: plain.canvas.data() })).toBe(0);
    expect(renderer.simulation.state).toEqual(state);
  },
);

test.each([false, true])(
  "a frame does not depend on which were shown before it (transparent: %s)",
  async (transparent) => {
    const open = await compile(MIXED);
    const options = { set: { persist: true }, transparent, scale: 1.5 };
    const [watched, direct, slow] = [await open(options), await open(options), await open({ ...options, fps: 90 })];
    for (let frame = 0; frame < 12; frame++) await watched.frame(frame);
    const last = await direct.frame(12);
    expect((await watched.frame(12)).data).toEqual(last.data);
    expect((await slow.frame(36)).data).toEqual(last.data);
    expect(last.at(0, 59)).toEqual(transparent ? [0, 0, 0, 0] : [0x11, 0x22, 0x33, 255]);
    expect(last.at(45, 49)).toEqual(transparent ? [0, 0, 0, 0] : [0x44, 0x88, 0x66, 255]);
  },
);

test("each draw gets a fresh context, and erasing uncovers the backdrop", async () => {
  const open = await compile(`export default {
    persist: true, size: [8, 2], init: () => ({ n: 0 }), step: (s) => { s.n++ },
    backdrop(ctx) { ctx.fillStyle = "#00f"; ctx.fillRect(0, 0, 8, 2) },
    draw(ctx, { n }) {
      ctx.save(); ctx.translate(n, 0); ctx.fillStyle = "#f00"; ctx.fillRect(0, 0, 1, 2);
      ctx.clearRect(-2, 0, 1, 1); ctx.globalAlpha = 0.1; ctx.rect(0, 0, 1, 1); ctx.clip();
    },
  };`);
  const { at } = await (await open()).frame(3);
  const row = (y) => [0, 1, 2, 3, 4].map((x) => ({ "255,0,0,255": "r", "0,0,255,255": "b" })[at(x, y)]).join("");
  expect([row(0), row(1)]).toEqual(["bbrrb", "rrrrb"]);
});

test("an OffscreenCanvas is kept between frames, at the output's scale", async () => {
  const open = await compile(`export default {
    persist: true, size: [8, 2], prepare: () => new OffscreenCanvas(8, 2).getContext("2d"),
    draw(ctx, _, { time, prepared: ink }) {
      ink.fillStyle = "#fff"; ink.fillRect(Math.round(time * 30), 0, 0.25, 2);
      ctx.fillRect(0, 0, 8, 2); ctx.drawImage(ink.canvas, 0, 0);
    },
  };`);
  const { at } = await (await open({ scale: 4 })).frame(2);
  expect(Array.from({ length: 13 }, (_, x) => at(x, 0)[0] / 255).join("")).toBe("1000100010000");
});

test("the flow field gives the same files for any --jobs, and as a still", async () => {
  const cwd = tempFolder();
  const common = [join(root, "examples/flow-field.ts"), "--scale", 0.1, "--set", "pens=60"];
  await Promise.all([
    ...[1, 3].map((jobs) => succeed(["render", ...common, "--frames", 160, "--jobs", jobs, "-o", `${jobs}/`], { cwd })),
    succeed(["still", ...common, "--frame", 159, "-o", "still.png"], { cwd }),
  ]);
  for (const frame of [0, 80, 159]) {
    expect(readFileSync(framePath(join(cwd, "3"), frame))).toEqual(readFileSync(framePath(join(cwd, "1"), frame)));
  }
  const { data } = readPng(join(cwd, "still.png"));
  expect(data).toEqual(readPng(framePath(join(cwd, "3"), 159)).data);
  expect(new Set(new Uint32Array(Uint8Array.from(data).buffer)).size).toBeGreaterThan(200);
});

test("verify says when a kept canvas is drawn from a variable that the hash does not see", async () => {
  const scene = (x) =>
    `const step = 2; let x = 0;
    export default { persist: true, size: [40, 20], init: () => ({ x: 0 }), draw(c, s) { c.fillRect(${x} += step, 0, 2, 2); } };`;
  const cwd = tempFolder({ "outside.js": scene("x"), "inside.js": scene("s.x") });
  const notesOf = async (name) => (await succeed(["verify", name, "--frames", 5], { cwd })).stderr;
  expect(await notesOf("outside.js")).toContain("x is not in the state, so only the pixels show it");
  expect(await notesOf("inside.js")).not.toContain("not in the state");
});
