import { join } from "node:path";
import { FrameRenderer } from "../../../src/render/frames/frame-renderer.js";
import { loadScene } from "../../../src/render/load-scene.js";
import { outlineHere } from "../../../src/render/outline-here.js";
import { parseOptions } from "../../../src/render/recipe/options.js";
import { resolveSpec } from "../../../src/render/recipe/resolve-spec.js";
import { assetsOf } from "../../../src/scene/assets.js";
import { tempFolder } from "../../support/cli.js";

/** A scene that uses every way to draw: a backdrop, a prepared picture, canvas calls, pixel tools and random numbers. */
export const MIXED = `
import { defineScene, drawParticles, sounds } from "motionsim";
export default defineScene({
  size: [80, 40],
  background: "#123",
  warmup: 0.2,
  params: { speed: 1, trails: 0, persist: false, rate: 30 },
  presets: { fast: { speed: 2 } },
  rate: ({ rate }) => rate,
  trails: ({ trails }) => trails,
  persist: ({ persist }) => persist,
  input: [{ at: 0, pointer: [70, 30], over: 1 }],
  init: ({ random }) => ({ x: random.range(10, 20), y: 0, seen: [] }),
  step(state, { params, pointer, keys, tick, cue }) {
    state.x += params.speed;
    state.y = 15 + 10 * Math.random();
    state.seen = [pointer.x, pointer.y, [...keys], Date.now()];
    if (tick % 5 === 0) cue(sounds.fireworkBurst, { gain: 0.5 });
  },
  backdrop(ctx) {
    ctx.fillStyle = "#486";
    ctx.arc(30, 20, 14.3, 0, 7);
    ctx.fill();
  },
  prepare: ({ paint }) => paint(6, 6, (ctx) => { ctx.fillStyle = "#fc4"; ctx.arc(3, 3, 2.6, 0, 7); ctx.fill(); }),
  draw(ctx, { x, y }, { alpha, params, prepared, pointer, random }) {
    ctx.fillStyle = "#f008";
    ctx.fillRect(x - params.speed * (1 - alpha), y, 5.3, 4.4);
    ctx.drawImage(prepared, 40, 12);
    drawParticles(ctx, { x: [pointer.x, random.range(0, 80)], y: [pointer.y, 18], size: 3 }, { shape: "glow" });
  },
});`;

/** Compiles `scene.ts` of a folder of files. Returns a function that opens its real frame renderer in this process. */
export async function compile(files) {
  const folder = tempFolder(typeof files === "string" ? { "scene.ts": files, "mixed.ts": MIXED } : files);
  const scene = await loadScene(join(folder, "scene.ts"), outlineHere);
  return async (options = {}, more = {}) => {
    const spec = { ...(await resolveSpec(scene, parseOptions(options))), ...more };
    const cues = [];
    const renderer = new FrameRenderer(scene.source, spec, assetsOf(scene.source), { onCue: (cue) => cues.push(cue) });
    const frame = async (position) => crop(await renderer.draw(position));
    return { source: scene.source, spec, cues, renderer, frame };
  };
}

/** A copy of part of a picture, with `at(x, y)` as RGBA. */
export function crop(pixels, { x = 0, y = 0, width = pixels.width, height = pixels.height } = {}) {
  const data = new Int32Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * pixels.width + x;
    data.set(pixels.data.subarray(start, start + width), row * width);
  }
  const bytes = new Uint8Array(data.buffer);
  return {
    width,
    height,
    data,
    bytes,
    at: (u, v) => [...bytes.subarray(4 * (v * width + u), 4 * (v * width + u + 1))],
  };
}
