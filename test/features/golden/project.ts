import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, startProgram, succeed, tempFolder } from "../../support/cli.js";

/** A square that moves a pixel each step, and one pixel whose red is easy to edit. */
export const DOT = `export default {
  size: [40, 20],
  background: "#102030",
  params: { speed: 1 },
  init: () => ({ x: 0 }),
  step(dot, { params, tick }) { dot.x += params.speed; },
  draw(ctx, dot) {
    ctx.fillStyle = "#fff";
    ctx.fillRect(dot.x, 8, 4, 4);
    ctx.fillStyle = "rgb(100, 0, 0)";
    ctx.fillRect(3, 2, 1, 1);
  },
};`;

export const MANIFEST = "goldens/golden-manifest.json";

/** A project in a temporary folder, with `dot.js` and the given `goldens` list. */
export function createProject(goldens = "[{ scene: dot.js, at: [0, 5, 10] }]", files = {}) {
  const cwd = tempFolder({ "dot.js": DOT, "motionsim.yaml": `goldens: ${goldens}\n`, ...files });
  const path = (name) => join(cwd, name);
  const project = {
    cwd,
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    bytes: (name) => readFileSync(path(name)),
    write: (name, contents) => writeFileSync(path(name), contents),
    edit(name, from, to) {
      const text = project.read(name).replaceAll(from, to);
      if (text === project.read(name)) throw new Error(`${name} has no ${from}`);
      project.write(name, text);
    },
    run: (...args) => run(["golden", ...args], { cwd }),
    update: async (...args) => JSON.parse((await succeed(["golden", "update", "--json", ...args], { cwd })).stdout),
    async check(...args) {
      const { code, stdout } = await project.run("check", "--json", ...args);
      const result = JSON.parse(stdout);
      const frames = result.entries.flatMap((entry) => entry.frames);
      return { code, ...result, frames, statuses: frames.map(({ status }) => status) };
    },
    /** Every name in the goldens' folder, with what any write would change. */
    snapshot: () =>
      Object.fromEntries(
        readdirSync(path("goldens")).map((name) => {
          const { ino, ctimeMs, mtimeMs, size } = statSync(path(`goldens/${name}`));
          return [name, { ino, ctimeMs, mtimeMs, size }];
        }),
      ),
  };
  return project;
}

export async function recordedProject(...args) {
  const project = createProject(...args);
  await project.update();
  return project;
}

/** A user's project with motionsim and vitest installed. `node()` runs a program in it. */
export function installedProject(files) {
  const project = createProject(undefined, { ...files, "package.json": '{ "type": "module" }' });
  const { cwd, path } = project;
  mkdirSync(path("node_modules"));
  symlinkSync(root, path("node_modules/motionsim"));
  symlinkSync(join(root, "node_modules/vitest"), path("node_modules/vitest"));
  // Any of a CI service's variables would count, so only the path is passed on.
  const names = Object.keys(process.env).filter((name) => name.toUpperCase() !== "PATH");
  const cleared = Object.fromEntries(names.map((name) => [name, undefined]));
  const node = (args, env) => startProgram(process.execPath, args, { cwd, env: { ...cleared, ...env } }).finished;
  return { ...project, node };
}

/** The goldens of a project with a second scene, other.js. */
export const TWO = "[{ scene: dot.js, at: [0, 5] }, { scene: other.js, name: second, at: [0, 5] }]";
