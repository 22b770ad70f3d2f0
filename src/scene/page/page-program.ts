import { dirname, join } from "node:path";
import { canonicalJson, fingerprint } from "../../base/hashes.js";
import { DEFAULT_TIME_LIMIT } from "../../base/limits.js";
import type { ParamInfo } from "../../sim/params.js";
import type { Conditions } from "../../sim/simulation.js";
import { type DirectedView, deepestPlacement } from "../compose/framing.js";
import { Sandbox } from "../sandbox/sandbox.js";
import type { EvaluationSpec, SceneProgram } from "../scene-program.js";
import type { SceneSource } from "../source.js";
import { locateInPage } from "./errors.js";
import { PageRun } from "./page-run.js";
import { pageScene, pageSettings } from "./page-scene.js";
import { DEFAULT_WINDOW, type PageSource, type Stage } from "./page-source.js";

/** The last stage that was measured on this thread. A render asks for it when it plans, and again when it starts. */
let measured: { key: string; stage: Stage } | undefined;

/** A page or a sketch, as a scene. */
export function pageProgram(source: SceneSource, page: PageSource): SceneProgram {
  const locate = (stack: string) => locateInPage(page, source.map, stack);

  /** Runs the page as far as frame 0, only to look at it. */
  function tryOut(conditions: Conditions, timeLimit: number) {
    const sandbox = new Sandbox({
      name: source.name,
      timeLimit,
      locate,
      seed: conditions.seed,
      runsTimers: false,
      isSilent: true,
    });
    const run = new PageRun(sandbox, source, page, conditions, 1);
    const controls = run.window.describeControls();
    run.start();
    const stage: Stage = structuredClone(run.window.stageOf(run.canvas));
    // A control that the first frame has already moved keeps the value that it started with.
    return { stage, controls: new Map([...run.window.describeControls(), ...controls]), readable: run.files.readable };
  }

  /** A canvas's scale must be known before it is drawn on, and follows from a size that only running the page shows. */
  function stageFor({ params, page: view }: Conditions, timeLimit: number): Stage {
    const { defaults } = page;
    const isUsual = !view || (view.canvas === null && `${view.window}` === `${DEFAULT_WINDOW}`);
    if (defaults && isUsual && canonicalJson(params) === canonicalJson(defaults.params)) return defaults.stage;
    const key = canonicalJson([source.hash, params, view]);
    if (measured?.key !== key)
      measured = { key, stage: tryOut({ params, page: view, seed: "1", input: null }, timeLimit).stage };
    return measured.stage;
  }

  return {
    locate,
    runsOwnTimers: true,
    outline(timeLimit = DEFAULT_TIME_LIMIT) {
      const { stage, controls, readable } = tryOut({ params: {}, seed: "1", input: null }, timeLimit);
      const variables = Object.entries(page.variables).map(([name, value]) => [name, { default: value }]);
      const params: Record<string, ParamInfo> = structuredClone(Object.fromEntries([...variables, ...controls]));
      const defaults = {
        stage,
        params: Object.fromEntries(Object.entries(params).map(([name, info]) => [name, info.default])),
      };
      const files = Object.keys(readable).map((name) => join(dirname(page.document), name));
      const complete = {
        ...source,
        hash: fingerprint([source.hash, readable]),
        files: [...new Set([...source.files, ...files])],
        page: { ...page, readable, defaults },
      };
      return { source: complete, description: page.title, params, presets: {} };
    },
    evaluate(sandbox, spec) {
      const stage = stageFor(spec, sandbox.timeLimit);
      const { width, height } = spec;
      if (width === undefined || height === undefined) return { ...pageSettings(stage), draw() {} };
      const { size, bitmap, isPixelated } = stage;
      const { scaleX, scaleY } = deepestPlacement(
        { width: size[0], height: size[1] },
        spec as EvaluationSpec & DirectedView,
      );
      const scale = { scaleX: (scaleX * size[0]) / bitmap[0], scaleY: (scaleY * size[1]) / bitmap[1] };
      // With fewer pixels than it asked for, a page would not read back what it wrote. A smaller output is shrunk instead.
      const isAsIs = isPixelated || Math.min(scale.scaleX, scale.scaleY) < 1;
      const run = new PageRun(sandbox, source, page, spec, isAsIs ? 1 : scale);
      run.start();
      return pageScene(run, stage, spec);
    },
  };
}
