import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileScene } from "../../src/scene/load.js";
import { outlineScene } from "../../src/scene/outline.js";
import { fail, tempFolder, trace } from "../support/cli.js";
import { sceneFolder, stillIn } from "../support/scene.js";
import { counterWasm, firstState, start } from "./support.js";

test("the top level, init and prepare may await, and a canvas or image made in them follows the scale", async () => {
  const top = `
    const sprite = new OffscreenCanvas(4, 4);
    sprite.getContext("2d").fillStyle = await new Promise((resolve) => setTimeout(resolve, 500, "#f00"));
    sprite.getContext("2d").fillRect(0, 0, 0.5, 4);
    const image = new Image();
    let isLoaded = false;
    image.onload = () => { isLoaded = true; };
    image.src = "art/dot.svg";`;
  const fields = `
    size: [12, 4],
    init: async () => (await import("./place.js")).place,
    prepare: async () => createImageBitmap(await (await fetch("art/dot.svg")).blob()),
    draw(ctx, place, { prepared }) {
      ctx.drawImage(sprite, 0, 0);
      if (isLoaded) ctx.drawImage(image, place.x, 0);
      ctx.drawImage(prepared, 8, 0);
    }`;
  const files = {
    "place.js": "export const place = await Promise.resolve({ x: 4 });",
    "art/dot.svg":
      '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="4"><path d="M0 0h3v4H0z" fill="#0f0"/></svg>',
  };
  const picture = await stillIn(sceneFolder(fields, files, top), "--scale", 2);
  const colors = [0, 1, 10, 18].map((x) => picture.data.subarray(4 * x, 4 * x + 3).join());
  expect(colors).toEqual(["255,0,0", "0,0,0", "0,255,0", "0,255,0"]);
});

test("awaiting what never happens is an error", async () => {
  await expect(firstState("await new Promise(() => {})")).rejects.toThrow(/in init: it awaits something that never/);
  await expect(firstState("1", "setInterval(() => {}, 1); await new Promise(() => {});")).rejects.toThrow(/never/);
  const waits = await start("export default { step: () => new Promise((go) => setTimeout(go, 99)), draw() {} };");
  expect(() => waits.advanceTo(1)).toThrow(/in step 0: step cannot wait/);
});

test("a package finds its own WebAssembly, which counts in the content hash", async () => {
  const cwd = tempFolder({
    "scene.ts": `
      import load from "emscripten-like";
      import { loadByUrl } from "bindgen-like";
      import bytes, { bump } from "./own.wasm";
      export default {
        init: async () => [(await load()).bump(), (await loadByUrl()).bump(), bump(), bytes.length > 8],
        observe: (state) => state,
        draw() {},
      };`,
    "own.wasm": counterWasm(3),
    "node_modules/emscripten-like/a.wasm": counterWasm(1),
    "node_modules/emscripten-like/index.js": `module.exports = async () =>
      (await WebAssembly.instantiate(require("fs").readFileSync(__dirname + "/a.wasm"))).instance.exports;`,
    "node_modules/bindgen-like/b.wasm": counterWasm(2),
    "node_modules/bindgen-like/index.js": `export const loadByUrl = async () =>
      (await WebAssembly.instantiateStreaming(fetch(new URL("b.wasm", import.meta.url)))).instance.exports;`,
  });
  expect((await trace(["scene.ts", "--frames", 1], { cwd }))[0].state).toEqual([1, 2, 3, true]);
  const hash = async () => outlineScene({ source: await compileScene("scene.ts", cwd) }).source.hash;
  const hashes = [await hash()];
  for (const file of ["own.wasm", "node_modules/emscripten-like/a.wasm", "node_modules/bindgen-like/b.wasm"]) {
    writeFileSync(join(cwd, file), counterWasm(9));
    hashes.push(await hash());
  }
  expect(new Set(hashes).size).toBe(4);
});

test("CommonJS is sloppy unless it says otherwise, and a module is strict", async () => {
  const files = {
    "old.cjs": `leaked = 010; with ({ a: 2 }) module.exports = [leaked, a, (function () { return !!this; })(), require("./new.mjs").b];`,
    "new.mjs": "export const b = 3;",
  };
  const expression = "[...old, (function () { return !!this; })()]";
  expect(await firstState(expression, 'import old from "./old.cjs";', files)).toEqual([8, 2, true, 3, false]);
  await expect(firstState("(undeclared = 1)")).rejects.toThrow(/scene.ts:2:\d+, in init: ReferenceError/);
  expect((await start("module.exports = { init: () => 5, draw() {} };")).state).toBe(5);
});

test("a tsconfig gives its paths and nothing else", async () => {
  const files = {
    "tsconfig.json": '\uFEFF{ "extends": "./base.json", /* why not */ "compilerOptions": { "target": "es2017" } }',
    "base.json": '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] }, "useDefineForClassFields": false } }',
    "lib/ball.ts": "export class Ball { x?: number; }",
  };
  expect(await firstState("Object.keys(new Ball())", 'import { Ball } from "@lib/ball";', files)).toEqual(["x"]);
});

test("a native addon is refused by name", async () => {
  const direct = { "node_modules/fast/index.js": 'require("./fast.node");', "node_modules/fast/fast.node": "\0" };
  await expect(firstState("1", 'import "fast";', direct)).rejects.toThrow(/fast.node is a native addon/);
  const found = { "node_modules/fast/index.js": 'require("node-gyp-build")(__dirname);' };
  await expect(firstState("1", 'import "fast";', found)).rejects.toThrow(/fast.index.js:1.*native addon/);
});

test("text that is not UTF-8 is refused, with the file and the fix", async () => {
  const windows = (text) => Buffer.from(text, "latin1");
  const wide = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const save of [windows, wide]) {
    for (const name of ["a.csv", "a.json", "a.js"]) {
      const loading = firstState("data", `import * as data from "./${name}";`, { [name]: save('"Zürich"') });
      await expect(loading).rejects.toThrow(`${name} is not UTF-8 text. Save it as UTF-8.`);
    }
  }
  const cwd = tempFolder({ "scene.ts": wide("export default { draw() {} };") });
  expect(await fail(2, ["still", "scene.ts"], { cwd })).toContain("scene.ts is not UTF-8 text");
});
