import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { PARTS_HEADER } from "../../src/features/preview/protocol.js";
import { root, startProgram } from "../support/cli.js";
import { decodeFrames, probe, readPng } from "../support/decode.js";
import { codeBlocks, sceneBlocks } from "./code-blocks.js";

const home = mkdtempSync(join(tmpdir(), "motionsim-test-"));
const [checkout, cwd] = [join(home, "motionsim"), join(home, "project")];
const tsc = join(root, "node_modules/.bin/tsc");
const env = { npm_config_prefer_offline: "true", npm_config_audit: "false", npm_config_fund: "false" };

async function runProgram(program, args, folder = cwd) {
  const { code, stdout, stderr } = await startProgram(program, args, { cwd: folder, env }).finished;
  expect(code, `${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** Packs a copy without its scripts, because `prepare` would rebuild dist/ under the other tests. */
async function pack() {
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  for (const name of manifest.files.filter((file) => existsSync(join(root, file)))) {
    cpSync(join(root, name), join(checkout, name), { recursive: true });
  }
  writeFileSync(join(checkout, "package.json"), JSON.stringify(manifest));
  await runProgram(tsc, ["-p", "tsconfig.build.json", "--outDir", join(checkout, "dist/types")], root);
  await runProgram(tsc, ["-p", "tsconfig.scenes.json", "--outDir", join(checkout, "dist/types/scenes")], root);
  await runProgram("npm", ["pack"], checkout);
}

/** Runs the installed program itself, since npx would not pass on the signal that stops it. */
async function visitPreview(command) {
  const preview = startProgram(join(cwd, "node_modules/.bin/motionsim"), command.split(" ").slice(2), { cwd });
  try {
    await vi.waitFor(() => expect(preview.output().stdout).toContain("http:"), 60_000);
    const [url] = /http:\S+/.exec(preview.output().stdout);
    for (const path of ["", "preview.js", "preview.css"]) expect((await fetch(url + path)).status).toBe(200);
    const headers = { origin: new URL(url).origin };
    const frame = await fetch(`${url}frame`, {
      method: "POST",
      headers,
      body: JSON.stringify({ options: {}, frame: 3 }),
    });
    expect(frame.headers.get(PARTS_HEADER)).toBe(String(640 * 360 * 4));
    expect((await frame.arrayBuffer()).byteLength).toBeGreaterThan(640 * 360 * 4);
  } finally {
    preview.child.kill("SIGINT");
    await preview.finished;
  }
}

// The tutorial, word for word, in an empty folder. It installs the package that the tests below use.
beforeAll(async () => {
  await pack();
  mkdirSync(cwd);
  for (const { tag, code, file } of codeBlocks("docs/tutorial.md")) {
    if (file) writeFileSync(join(cwd, file), code);
    for (const command of tag === "sh" ? code.trim().split("\n") : []) {
      await (command.includes(" preview ") ? visitPreview(command) : runProgram("sh", ["-c", command]));
    }
  }
}, 600_000);
afterAll(() => rmSync(home, { recursive: true, force: true }));

test("the tutorial's commands make what it says", () => {
  const out = join(cwd, "out");
  expect(readdirSync(out)).toEqual(expect.arrayContaining(["seeds.png", "physics.png"]));
  const gif = decodeFrames(join(out, "comets.gif"));
  expect(gif.length).toBe(120);
  expect(new Set(gif[60].data).size).toBeGreaterThan(100);
  expect(probe(join(out, "sweep.mp4")).streams[0]).toMatchObject({ height: 720, nb_read_frames: "240" });
  expect(readPng(join(out, "poster.png")).width).toBe(3840);
});

test("installed with its dependencies, it takes under 80 MB", () => {
  const modules = join(cwd, "node_modules");
  const files = readdirSync(modules, { recursive: true }).map((name) => statSync(join(modules, name)));
  // A file under two names, as esbuild's program is, takes its room once.
  const sizes = new Map(files.map(({ ino, size }) => [ino, size]));
  expect([...sizes.values()].reduce((sum, size) => sum + size)).toBeLessThan(80e6);
});

const librarySamples = codeBlocks("docs/library.md").filter(({ tag }) => tag === "ts");

function writeLibraryFiles(folder) {
  for (const { file, code } of codeBlocks("docs/library.md")) if (file) writeFileSync(join(folder, file), code);
}

test.each(librarySamples)("the program at $page:$line runs", async ({ code, line }) => {
  writeLibraryFiles(cwd);
  writeFileSync(join(cwd, `sample-${line}.mjs`), transformSync(code, { loader: "ts" }).code);
  await runProgram(process.execPath, [`sample-${line}.mjs`]);
});

test("its declarations infer parameters and state, and the samples and the starter type-check", async () => {
  const folder = join(cwd, "typed");
  await runProgram("npx", ["motionsim", "new", "typed/starter"]);
  cpSync(join(root, "test/docs/inferred-types.ts"), join(folder, "inferred-types.ts"));
  writeLibraryFiles(folder);
  mkdirSync(join(folder, "node_modules"));
  for (const name of ["gsap", "chart.js"])
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name));
  for (const { page, line, code } of [...librarySamples, ...sceneBlocks]) {
    writeFileSync(join(folder, `${page.replace(/\W/g, "-")}-${line}.ts`), code);
  }
  const types = { types: ["node"], typeRoots: [join(root, "node_modules/@types")] };
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    target: "es2023",
    noEmit: true,
    ...types,
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  expect(await runProgram(tsc, ["-p", folder])).toBe("");
});
