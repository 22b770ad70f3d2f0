import { resolve } from "node:path";
import { describeFailure, UsageError } from "../../base/errors.js";
import { protectInputs } from "../../base/protect-inputs.js";
import { storedSize } from "../../encode/formats.js";
import type { LoadedScene } from "../../render/load-scene.js";
import { filesReplaced } from "../../render/output/target.js";
import { filesRead } from "../../render/recipe/resolve-output.js";
import { type RenderPool, withRenderPool } from "../../render/render-pool.js";
import type { Entry, Project } from "../project/project.js";
import { selectEntries } from "../project/select.js";
import { type BuildContext, buildAll } from "./build-all.js";
import { checkClashes } from "./clashes.js";
import { expandEntries, type OutputRequest } from "./expand.js";
import { Lock, lockPath } from "./lock.js";
import type { Outcome } from "./outcome.js";
import { type Survey, sceneLoader, surveyOutput } from "./survey.js";

export interface BatchContext extends BuildContext {
  /** Names of entries or scenes, or paths of outputs. With none, every output is meant. */
  filters: readonly string[];
  /** "force" writes every output; "check" writes nothing. */
  mode: "build" | "force" | "check";
  /** Hears of every file that the outputs are made from. */
  onFiles?(files: string[]): void;
}

function selectOutputs(project: Project, outputs: OutputRequest[], filters: readonly string[]): OutputRequest[] {
  const isAt = ({ path }: OutputRequest, filter: string) =>
    path === resolve(filter) || path === resolve(project.folder, filter);
  const names = filters.filter((filter) => !outputs.some((request) => isAt(request, filter)));
  const entries = new Set(filters.length && !names.length ? [] : selectEntries(project.outputs, names));
  return outputs.filter((request) => entries.has(request.entry) || filters.some((filter) => isAt(request, filter)));
}

/** What any entry reads, selected or not. Of a scene that does not load, only the files at fault are known. */
async function filesOfProject({ name, folder, outputs }: Project, sceneOf: (entry: Entry) => Promise<LoadedScene>) {
  const files = [resolve(name)];
  for (const entry of outputs) {
    const source = await sceneOf(entry).then(
      (scene) => scene.source,
      (error) => ({ files: [resolve(folder, entry.scene), ...(error?.files ?? [])], assets: [] }),
    );
    files.push(...filesRead(source, entry.options, folder));
  }
  return [...new Set(files)];
}

/** Brings a project's outputs up to date, and returns what became of each, in the project file's order. */
export function runBatch(project: Project, context: BatchContext): Promise<Outcome[]> {
  const jobs = context.jobs ?? project.defaults.jobs;
  return withRenderPool(jobs, (pool) => updateOutputs(project, pool, { ...context, jobs }));
}

async function updateOutputs(project: Project, pool: RenderPool, context: BatchContext): Promise<Outcome[]> {
  const { filters, mode, signal, notify = () => {} } = context;
  if (!project.outputs.length) {
    throw new UsageError(
      `${project.name} has no outputs. Add some, such as outputs: [{ scene: snow, out: snow.gif }].`,
    );
  }
  const outputs = expandEntries(project.outputs, project.folder);
  checkClashes(outputs, [resolve(project.name), lockPath(project)]);
  const selected = selectOutputs(project, outputs, filters);
  const sceneOf = sceneLoader(project.folder, pool, context);
  const reads = await filesOfProject(project, sceneOf);
  context.onFiles?.(reads);
  protectInputs(
    [
      lockPath(project),
      ...selected.flatMap(({ path, format }) => (format ? filesReplaced({ out: path, format }) : [])),
    ],
    reads,
  );
  const lock = new Lock(lockPath(project), notify);

  const outcomes = new Map<OutputRequest, Outcome>();
  const finish = ({ request, reason }: Pick<Survey, "request" | "reason">, result: Omit<Outcome, "name" | "out">) =>
    outcomes.set(request, { name: request.name, out: request.path, ...result, reason });
  const fail = (survey: Pick<Survey, "request" | "reason">, error: unknown) =>
    finish(survey, { status: "failed", error: describeFailure(error) });

  const due: Survey[] = [];
  for (const request of selected) {
    signal?.throwIfAborted();
    try {
      const survey = await surveyOutput(request, sceneOf(request.entry), { folder: project.folder, lock });
      if (mode === "force") due.push({ ...survey, reason: "forced" });
      else if (mode === "build" && survey.reason) due.push(survey);
      else
        finish(survey, {
          status: survey.reason ? "stale" : "current",
          ...storedSize(survey.output.format, survey.output.recipe),
          bytes: survey.contents?.bytes,
        });
    } catch (error) {
      fail({ request, reason: undefined }, error);
    }
  }

  for (const { request, notices } of due) for (const notice of notices) notify(`${request.name}: ${notice}`);
  try {
    await buildAll(due, lock, pool, { finish, fail }, context);
  } finally {
    lock.keepOnly(new Set(outputs.map(({ name }) => name)));
    if (mode !== "check") lock.save();
  }
  signal?.throwIfAborted();
  return selected.map((request) => outcomes.get(request) as Outcome);
}
