import { resolve } from "node:path";
import type { Project } from "../project/project.js";
import { selectEntries } from "../project/select.js";
import { UsageError } from "../sim/errors.js";
import type { BuildControls } from "./build-all.js";
import { checkClashes } from "./clashes.js";
import { expandEntries, type Output } from "./expand.js";
import { Lock, lockPath } from "./lock.js";
import { describeFailure, type Outcome } from "./outcome.js";
import { type Survey, surveyor } from "./survey.js";

export interface BatchControls extends BuildControls {
  /** Names of entries or scenes, or paths of outputs. With none, every output is meant. */
  filters: readonly string[];
  /** "force" writes every output; "check" writes nothing. */
  mode: "build" | "force" | "check";
}

function selectOutputs(project: Project, outputs: Output[], filters: readonly string[]): Output[] {
  const isAt = ({ path }: Output, filter: string) =>
    path === resolve(filter) || path === resolve(project.folder, filter);
  const names = filters.filter((filter) => !outputs.some((output) => isAt(output, filter)));
  const entries = new Set(filters.length && !names.length ? [] : selectEntries(project.outputs, names));
  return outputs.filter((output) => entries.has(output.entry) || filters.some((filter) => isAt(output, filter)));
}

/** Brings a project's outputs up to date, and returns what became of each, in the project file's order. */
export async function runBatch(project: Project, controls: BatchControls): Promise<Outcome[]> {
  const { filters, mode, signal, notify } = controls;
  if (!project.outputs.length) {
    throw new UsageError(
      `${project.name} has no outputs. Add some, such as outputs: [{ scene: snow, out: snow.gif }].`,
    );
  }
  const outputs = expandEntries(project.outputs, project.folder);
  checkClashes(outputs, [resolve(project.name), lockPath(project)]);
  const selected = selectOutputs(project, outputs, filters);
  const lock = new Lock(lockPath(project), notify);

  const outcomes = new Map<Output, Outcome>();
  const finish = ({ output, reason }: Pick<Survey, "output" | "reason">, result: Omit<Outcome, "name" | "out">) =>
    outcomes.set(output, { name: output.name, out: output.path, ...result, reason });
  const fail = (survey: Pick<Survey, "output" | "reason">, error: unknown) =>
    finish(survey, { status: "failed", error: describeFailure(error) });

  const due: Survey[] = [];
  const surveyOf = surveyor(project.folder, lock);
  for (const output of selected) {
    signal?.throwIfAborted();
    try {
      const survey = await surveyOf(output);
      if (mode === "force") due.push({ ...survey, reason: "forced" });
      else if (mode === "build" && survey.reason) due.push(survey);
      else finish(survey, { status: survey.reason ? "stale" : "current", bytes: survey.contents?.bytes });
    } catch (error) {
      fail({ output, reason: undefined }, error);
    }
  }

  for (const { output, notices } of due) for (const notice of notices) notify(`${output.name}: ${notice}`);
  try {
    const jobs = controls.jobs ?? project.defaults.jobs;
    if (due.length) await (await import("./build-all.js")).buildAll(due, lock, { finish, fail }, { ...controls, jobs });
  } finally {
    lock.keepOnly(new Set(outputs.map(({ name }) => name)));
    if (mode !== "check") lock.save();
  }
  signal?.throwIfAborted();
  return selected.map((output) => outcomes.get(output) as Outcome);
}
