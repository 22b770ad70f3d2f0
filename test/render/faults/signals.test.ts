import { appendFileSync, cpSync, readdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { createRandom } from "../../../src/sim/random.js";
import { start, succeed, tempFolder } from "../../support/cli.js";
import {
  chimeProject,
  closedGate,
  digest,
  hasEnded,
  OUTPUTS,
  reference,
  until,
  wrappedFfmpeg,
} from "../../support/farm.js";

const render = (out, ...flags) => ["render", "chime.ts", "-o", out, "--jobs", 1, ...flags];
const scraps = (cwd) => readdirSync(cwd, { recursive: true }).filter((name) => name.includes("motionsim"));

/** Stops a render of chime.ts at step 260. */
async function interrupt(cwd, out, signal, env = {}) {
  const gate = closedGate();
  const { child, finished } = start(render(out), { cwd, env: { ...env, ...gate.env } });
  await gate.reached();
  child.kill(signal);
  return finished;
}

test.each([
  ["out.mp4", "SIGINT", "2 of 4"],
  ["out.gif", "SIGTERM", "9 of 16"],
  ["out/", "SIGKILL", "9 of 16"],
])("%s stopped by %s goes on from its finished chunks, to the same bytes", async (out, signal, finished) => {
  const [cwd, ffmpeg] = [chimeProject(), wrappedFfmpeg("")];
  const { code, stdout, stderr } = await interrupt(cwd, out, signal, ffmpeg.env);
  expect([code, stdout]).toEqual([signal === "SIGKILL" ? null : 130, ""]);
  if (code) expect(stderr).toContain(`${finished} chunks are kept: add --resume`);
  await until(() => ffmpeg.pids().every(hasEnded));
  expect((await succeed(render(out, "--resume"), { cwd })).stderr).toContain(`Resuming with ${finished} chunks`);
  expect(digest(join(cwd, out))).toEqual(await reference(out));
  expect(scraps(cwd)).toEqual([]);
});

test("a changed recipe, a changed scene or a damaged part is not reused", async () => {
  const stopped = chimeProject();
  await interrupt(stopped, "out.gif", "SIGKILL");
  const resume = async (change, ...flags) => {
    const cwd = tempFolder();
    cpSync(stopped, cwd, { recursive: true });
    change(cwd);
    const { stderr } = await succeed(render("out.gif", "--resume", ...flags), { cwd });
    expect(scraps(cwd)).toEqual([]);
    return [/with (\d) of 16/.exec(stderr)[1], digest(join(cwd, "out.gif"))];
  };
  const damage = (cwd) =>
    rmSync(
      join(
        cwd,
        scraps(cwd).find((name) => /part-0001.(?!part\.json)/.test(name)),
      ),
    );
  expect(await resume(() => {}, "--seed", 2)).toEqual(["0", await reference("out.gif", "--seed", 2)]);
  expect((await resume((cwd) => appendFileSync(join(cwd, "chime.ts"), "// edited")))[0]).toBe("0");
  expect(await resume(damage)).toEqual(["8", await reference("out.gif")]);
});

test("a render killed under another host name, as in a container, is resumed, and cleared once it is long silent", async () => {
  const cwd = chimeProject();
  await interrupt(cwd, "out.gif", "SIGKILL");
  const [left] = scraps(cwd);
  const foreign = join(cwd, left.replace(/motionsim-\w+/, "motionsim-00000000"));
  renameSync(join(cwd, left), foreign);
  expect((await succeed(render("out.gif", "--resume"), { cwd })).stderr).toContain("9 of 16");
  expect(digest(join(cwd, "out.gif"))).toEqual(await reference("out.gif"));
  expect(readdirSync(join(foreign, "parts"))).toContain("part-0001");
  utimesSync(foreign, 0, 0);
  await succeed(render("out.gif", "--frames", 1), { cwd });
  expect(scraps(cwd)).toEqual([]);
});

test.each(OUTPUTS)("signals at seeded random moments leave %s whole: the older one, or the new", async (out) => {
  const [cwd, ffmpeg, random] = [chimeProject(), wrappedFfmpeg(""), createRandom(out)];
  const newer = await reference(out);
  const began = performance.now();
  await succeed(render(out, "--seed", 2), { cwd });
  const span = performance.now() - began;
  let before = digest(join(cwd, out));

  for (const signal of ["SIGINT", "SIGTERM", "SIGKILL", "SIGINT", "SIGTERM", "SIGKILL"]) {
    const { child, finished } = start(render(out, "--resume"), { cwd, env: ffmpeg.env });
    await setTimeout(span * random());
    child.kill(signal);
    const result = await finished;
    await until(() => ffmpeg.pids().every(hasEnded));
    // Before Node has started, and after it has finished, the signal itself ends the process.
    expect([0, 130, signal], result.stderr).toContain(result.code ?? result.signal);
    expect(result.stderr).not.toMatch(/error|^\s+at /m);
    if (result.signal)
      await until(() => [before, newer].map(JSON.stringify).includes(JSON.stringify(digest(join(cwd, out)))));
    else expect(digest(join(cwd, out))).toEqual(result.code ? before : newer);
    before = digest(join(cwd, out));
  }
  await succeed(render(out, "--resume"), { cwd });
  expect(digest(join(cwd, out))).toEqual(newer);
  expect(scraps(cwd)).toEqual([]);
});
