import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SceneError, UsageError } from "../../../src/base/errors.js";
import { compileScene } from "../../../src/scene/load.js";
import { outputName, sceneStem } from "../../../src/scene/name.js";
import { addressOf, pathOf } from "../../../src/scene/page/address.js";
import { packageRequest } from "../../../src/scene/page/compile/packages.js";
import { powerEdits } from "../../../src/scene/page/compile/powers.js";
import { applyEdits, parseScript, wholeFile } from "../../../src/scene/page/compile/syntax.js";
import { canvasPage, outline, P5_1, project, startPage, tile } from "./support.js";

const SKETCH = "function setup() { createCanvas(30, 20); }";

describe("what is taken", () => {
  test("a .js file is a sketch unless it has a default export, and runs in the page beside it", async () => {
    const folder = project({
      "lone/sketch.js": `// export default nothing\n${SKETCH}`,
      "old/sketch.js": `function preload() {}\n${SKETCH}`,
      "pair/index.html": `${P5_1}<script src="size.js"></script><script src="./sketch.js"></script>`,
      "pair/size.js": "const side = 44;",
      "pair/sketch.js": "function setup() { createCanvas(side, side); }",
      "scene/index.js": "const setup = 1; export default { draw() {} };",
    });
    const versionIn = async (path) => (await startPage(join(folder, path))).global.p5.VERSION[0];
    expect([await versionIn("lone"), await versionIn("old/sketch.js")]).toEqual(["2", "1"]);
    expect((await outline(join(folder, "pair/sketch.js"))).source.page.defaults.stage.size).toEqual([44, 44]);
    expect((await compileScene(join(folder, "scene"))).page).toBeUndefined();
    await expect(compileScene("pair", folder)).rejects.toThrow("For the folder, write ./pair");
  });

  test("a generic file name gives way to its folder's", () => {
    const paths = ["rain/index.ts", "a/snow/sketch.js", "fog/src/main.js", "./hail/", "wind/gust.HTML", "./index.ts"];
    expect(paths.map(sceneStem)).toEqual(["rain", "snow", "fog", "hail", "gust", "index"]);
    expect(outputName({ name: "index.html", path: "/work/dew/index.html" })).toBe("dew");
  });

  test.each([
    ["https://cdn.jsdelivr.net/npm/@scope/kit@2.1/dist/kit.js", "@scope/kit@2.1", "dist/kit.js"],
    ["https://cdn.jsdelivr.net/npm/d3-force@3/+esm", "d3-force@3", ""],
    ["https://unpkg.com/matter-js", "matter-js", ""],
    ["https://cdnjs.cloudflare.com/ajax/libs/p5.js/1.7.0/p5.min.js", "p5@1.7.0", "p5.min.js"],
    ["https://ajax.googleapis.com/ajax/libs/d3js/7.9.0/d3.min.js", "d3@7.9.0", "d3.min.js"],
    ["https://code.jquery.com/jquery-latest.js", "jquery@latest", "dist/jquery.min.js"],
    ["https://cdn.jsdelivr.net/gh/someone/Kit@1.0/kit.js", "kit@github:someone/Kit#1.0", "kit.js"],
  ])("%s is the package %s", (address, install, file) => {
    expect(packageRequest(new URL(address))).toMatchObject({ install, file });
  });

  test("a package that is missing, or of another major version, comes with its command", async () => {
    const folder = project(
      {
        "absent.html": '<script src="https://unpkg.com/no-such-kit@3.2.1/kit.js"></script>',
        "major.html": '<script src="https://unpkg.com/p5@7.0.0/lib/p5.js"></script>',
        "remote.html": '<script src="https://example.invalid/kit.js"></script>',
      },
      ["p5"],
    );
    await expect(compileScene("absent.html", folder)).rejects.toThrow(/Run: npm install no-such-kit@3\.2\.1$/);
    await expect(compileScene("major.html", folder)).rejects.toThrow(
      /but 2\..* is installed. Run: npm install p5@7\.0\.0\n/,
    );
    await expect(compileScene("remote.html", folder)).rejects.toThrow(/kit\.js, but a render never uses the network/);
  });

  test("any file name survives the way to its address and back", () => {
    const part = fc.string({ minLength: 1, unit: "grapheme" }).filter((name) => !/^(\.+|_)$|\//.test(name));
    const path = fc.tuple(fc.nat(5), fc.array(part, { minLength: 1, maxLength: 3 }));
    const holds = ([up, parts]) => {
      const name = "../".repeat(up) + parts.join("/");
      expect(pathOf(new URL(addressOf(name)))).toBe(name);
    };
    fc.assert(fc.property(path, holds), { seed: 1 });
  });

  test("rewriting powers keeps each value and line", () => {
    const { power } = fc.letrec((tie) => ({
      operand: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom("2", "a", "o.b", "(-1)", "(a **= 1)"),
        tie("power").map((text) => `(${text})`),
      ),
      power: fc
        .tuple(tie("operand"), fc.constantFrom("**", " /* ** */ ** ", "\n**\n", "*", "+2**"), tie("operand"))
        .map((parts) => parts.join("")),
    }));
    const holds = (expression) => {
      const code = `let a = 2, o = { b: 1 }; (() => { return(${expression})**1 })()`;
      const rewritten = applyEdits(code, powerEdits(parseScript(wholeFile(code, "a.js"), "script"), code));
      expect(rewritten.replaceAll("/* ** */", "")).not.toContain("**");
      expect([runInNewContext(rewritten), rewritten.split("\n").length]).toEqual([
        runInNewContext(code),
        code.split("\n").length,
      ]);
    };
    fc.assert(fc.property(power, holds), { seed: 1, numRuns: 60 });
  });
});

describe("the content hash", () => {
  const files = {
    "index.html": canvasPage(
      `fetch("list.json").then((answer) => answer.json()).then(([first, second]) => {
        new Image().src = first;
        setTimeout(() => fetch(second), 2000);
      });
      setTimeout(() => { const image = new Image(); image.onload = () => ctx.drawImage(image, 0, 0); image.src = "art/tile" + 2 + ".png"; }, 1000);
      function keep() { saveCanvas("shot.png"); }`,
      '<link rel="stylesheet" href="a.css">',
    ),
    "a.css": "body { color: red }\n",
    "list.json": '["early.png", "unnamed.bin"]',
    ...Object.fromEntries(
      ["early.png", "art/tile1.png", "art/tile2.png", "shot.png", "other.png", "unnamed.bin"].map((name) => [
        name,
        tile(),
      ]),
    ),
  };

  test("covers what is read at the start or named in the code, and no other file can be read", async () => {
    const folder = project(files);
    const { source } = await outline(folder);
    const listed = source.files.map((file) => relative(folder, file).replaceAll("\\", "/")).sort();
    expect(listed).toEqual(["a.css", "art/tile1.png", "art/tile2.png", "early.png", "index.html", "list.json"]);

    const { simulation } = await startPage(folder);
    const blank = simulation.hash();
    simulation.advanceTo(70);
    expect(simulation.hash()).not.toBe(blank);
    expect(() => simulation.advanceTo(130)).toThrow(/Put the string "unnamed.bin" anywhere/);

    writeFileSync(join(folder, "art/tile2.png"), tile(0));
    expect((await outline(folder)).source.hash).not.toBe(source.hash);
  });

  test("is the same in another folder, and with CRLF and a byte order mark", async () => {
    const saved = (text) => (typeof text === "string" ? `\uFEFF${text.replaceAll("\n", "\r\n")}` : text);
    const other = project(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, saved(text)])));
    expect((await outline(other)).source.hash).toBe((await outline(project(files))).source.hash);
  });
});

describe("what cannot work", () => {
  const failureOf = async (files, path = "index.html") => {
    const run = async () => (await startPage(join(project(files), path))).simulation.advanceTo(10);
    const error = await run().then(
      () => expect.unreachable("the page ran"),
      (error) => error,
    );
    expect(error instanceof SceneError || error instanceof UsageError, error.stack).toBe(true);
    return error.message;
  };

  test.each([
    [
      "document.body.append(Object.assign(document.createElement('canvas'), { id: 'gl', width: 500 })); gl.getContext('webgl')",
      /uses WebGL/,
    ],
    [
      "document.createElement('canvas').getContext('webgl2').clear()",
      /index\.html:2:\d+, while loading: TypeError.* It uses WebGL/,
    ],
    ["ctx.drawImage(document.createElement('video'), 0, 0)", /plays a video/],
    ["try { navigator.mediaDevices.getUserMedia({ video: true }) } catch {}", /asks for a camera/],
    [
      "fetch('https://example.invalid/a.json').catch(() => {})",
      /loads https:\/\/example.invalid\/a.json, but a render never/,
    ],
    ["new WebSocket('wss://example.invalid')", /opens a WebSocket/],
    ["document.createElement('iframe').contentDocument.body", /TypeError.* It looks into an <iframe>/],
    ["c.remove()", /has no canvas/],
    ["new Worker('w.js')", /:2:1, while loading: .* Worker is a browser API that motionsim does not provide/],
    ["require('fs')", /ReferenceError: require is not defined$/],
    ["process.exit()", /ReferenceError: process is not defined$/],
    ["setTimeout(() => null.x, 90)", /index\.html:2:\d+, at frame 5: TypeError/],
    ["setTimeout(async () => { await 0; throw new Error('late') }, 40)", /index\.html:2:\d+, at frame 2: late/],
    ["let a = ;", /index\.html:2:9: Unexpected token/],
  ])("%s", async (code, message) => {
    expect(await failureOf({ "index.html": canvasPage(code) })).toMatch(message);
  });

  test("a sketch's fault is placed in its own file, also from inside p5 or a module", async () => {
    const late = `${SKETCH}\nfunction draw() {\n  if (frameCount === 4) image(undefined, 0, 0);\n}`;
    expect(await failureOf({ "a.js": late }, "a.js")).toMatch(/a\.js:3:\d+, at frame 3: TypeError/);
    const missing = `function preload() { loadStrings("gone.txt", () => {}, () => {}); loadImage("gone.png"); }\n${SKETCH}`;
    expect(await failureOf({ "a.js": missing }, "a.js")).toMatch(/gone\.png, but there is no such file/);
    const inline = '<canvas></canvas>\n<script type="module">\nawait 0;\nnull.x;</script>';
    expect(await failureOf({ "index.html": inline })).toMatch(/index\.html:4:\d+, while loading: TypeError/);
  });
});
