import { appendFileSync } from "node:fs";
import { UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { advance } from "../../scene/advance.js";
import type { SceneSource } from "../../scene/source.js";
import { startSimulation } from "../../scene/start-simulation.js";
import type { Simulation } from "../../sim/simulation.js";
import { stateToJson } from "../../sim/state/inspect.js";
import { Timeline } from "../../sim/timeline.js";
import type { TaskProgress } from "../pool/task-progress.js";
import type { Recipe } from "../recipe/recipe.js";
import { StateField } from "./state-fields.js";

const FLUSH_CHARACTERS = 1 << 16;

function cellOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "string" && typeof value !== "object") return String(value);
  const text = typeof value === "string" ? value : JSON.stringify(stateToJson(value));
  // A spreadsheet would run text that starts like a formula.
  const safe = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** A field that holds a list or an object becomes a column for each of its values on the first frame. */
function columnsOf(fields: readonly string[] | undefined, state: unknown): StateField[] {
  const columns = (fields ?? [""]).flatMap((field) => new StateField(field).leaves(state, LIMITS.columns));
  if (columns.length <= LIMITS.columns) return columns;
  const example = columns.slice(0, 2).map(({ name }) => name);
  throw new UsageError(`The table would have over ${LIMITS.columns} columns. Choose some, as in --fields ${example}`);
}

/** Writes a row of CSV for each frame, without drawing any. Returns the simulation, at the last frame. */
export async function writeTable(
  path: string,
  { source, recipe, timeLimit }: { source: SceneSource; recipe: Recipe; timeLimit?: number },
  progress: TaskProgress,
): Promise<Simulation> {
  const simulation = startSimulation(source, recipe, { timeLimit });
  const timeline = new Timeline(recipe, simulation.settings);
  let columns: StateField[] | undefined;
  let text = "";
  const addRow = (cells: unknown[]) => {
    text += `${cells.map(cellOf).join(",")}\n`;
    if (text.length < FLUSH_CHARACTERS) return;
    appendFileSync(path, text);
    text = "";
  };
  for (let frame = recipe.start; frame < recipe.start + recipe.frames; frame++) {
    const { tick, time } = timeline.momentAt(frame);
    await advance(simulation, tick);
    progress.throwIfCancelled();
    const state = simulation.observe();
    if (!columns) {
      columns = columnsOf(recipe.encoding.fields, state);
      addRow(["frame", "time", ...columns.map(({ name }) => name)]);
    }
    addRow([frame, time, ...columns.map((column) => column.read(state))]);
    progress.add(1);
  }
  const absent = columns?.find(({ wasFound }) => !wasFound);
  if (absent) throw new UsageError(`The state has no ${absent.name} on any of these frames.`);
  appendFileSync(path, text);
  return simulation;
}
