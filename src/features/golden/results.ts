import { thisToolchain } from "../../render/recipe/stamp.js";
import { describeChange } from "./changes.js";
import type { Status } from "./compare.js";
import { describeStateChange } from "./diagnosis/state-changes.js";
import type { FirstDifference } from "./diagnosis/steps.js";
import type { FrameResult } from "./report/evidence.js";

export const RESULT_VERSION = 1;

/** The outcome for one entry of the project file. */
export interface EntryResult {
  name: string;
  scene: string;
  /** The gravest among its frames. */
  status: Status;
  /** The first recorded frame with that status; null if it passed. */
  from: number | null;
  /** One line that says what changed and from which frame. */
  message: string;
  /** After a failure, the command that records this entry as it is now. */
  accept?: string;
  frames: FrameResult[];
}

/** The outcome of a check, as `--json` prints it. */
export interface CheckResult {
  version: typeof RESULT_VERSION;
  ok: boolean;
  /** The project file, or a test's. */
  project: string;
  platform: string;
  /** Counts of frames. */
  passed: number;
  failed: number;
  entries: EntryResult[];
  /** This project's recorded files that it no longer names. */
  stale: string[];
  /** Recorded files that it does not name, and that may be another project's. */
  unclaimed: string[];
  /** The path of the HTML report; null if all passed. */
  report: string | null;
  /** After a failure, the command that records all entries as they are now. */
  accept?: string;
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

export const GRAVEST_FIRST: Status[] = ["error", "simulation", "drawing", "damaged", "missing"];

const keepsItsValues = ({ status, stateChanges, stateChangeCount }: FrameResult): boolean =>
  status !== "simulation" ||
  (!!stateChangeCount &&
    stateChanges?.length === stateChangeCount &&
    stateChanges.every(({ kind }) => kind !== "changed"));

/** As in "in step 7", to follow "the simulation changed". */
function describeFirstDifference({ step, sameAtTick }: FirstDifference): string {
  if (step === null) return "in init";
  const warmup = step < 0 ? " (warm-up)" : "";
  if (sameAtTick === null) return `in step ${step}${warmup} or before`;
  return sameAtTick === step ? `in step ${step}${warmup}` : `in one of the steps ${sameAtTick} to ${step}${warmup}`;
}

function headline(status: Status, frames: FrameResult[]): string {
  const index = frames.findIndex((result) => result.status === status);
  const { frame, firstDifference } = frames[index];
  const earlier = frames[index - 1];
  const since = (same: Status[], words: string) =>
    `from frame ${frame}${same.includes(earlier?.status) ? ` (${words} at frame ${earlier.frame})` : ""}`;
  if (status === "simulation") {
    const what = frames.every(keepsItsValues) ? "only the state's fields changed" : "the simulation changed";
    if (firstDifference) return `${what} ${describeFirstDifference(firstDifference)}, seen from frame ${frame}`;
    return `${what}, ${since(["pass", "drawing"], "the state is the same")}`;
  }
  if (status === "drawing") return `only the drawing changed, ${since(["pass"], "it is the same")}`;
  if (status === "error") return `the scene failed before frame ${frame} was drawn`;
  const amount = count(frames.filter((result) => result.status === status).length, "frame");
  return status === "damaged" ? `the recording of ${amount} is damaged` : `${amount} not recorded`;
}

export function describeEntry(name: string, scene: string, frames: FrameResult[], accept: () => string): EntryResult {
  const status = GRAVEST_FIRST.find((grave) => frames.some((result) => result.status === grave)) ?? "pass";
  if (status === "pass") return { name, scene, status, from: null, message: count(frames.length, "frame"), frames };
  const from = frames.find((result) => result.status === status)?.frame ?? null;
  return { name, scene, status, from, message: headline(status, frames), accept: accept(), frames };
}

export const failuresOf = ({ frames }: EntryResult): FrameResult[] => frames.filter(({ status }) => status !== "pass");

/** The likely causes of some failures, each once. */
export const causesOf = (frames: FrameResult[]): string[] => [
  ...new Set(frames.flatMap(({ changes = [] }) => changes.map(describeChange))),
];

export const causeLines = (frames: FrameResult[]): string[] =>
  causesOf(frames).map((cause) => `Since the recording, ${cause}.`);

/** A line for each of the first places where a frame's state differs. */
export function stateLines({ stateChanges = [], stateChangeCount = 0 }: FrameResult, most = 8): string[] {
  const lines = stateChanges.slice(0, most).map(describeStateChange);
  return stateChangeCount > lines.length ? [...lines, `and ${stateChangeCount - lines.length} more`] : lines;
}

/** All that is known of one failed frame, as lines of plain text. */
export const failureLines = (entry: EntryResult, result: FrameResult): string[] => [
  `${entry.name}: ${entry.message}`,
  `frame ${result.frame}: ${result.message}`,
  ...stateLines(result).map((line) => `  ${line}`),
  ...causeLines([result]),
];

export function sumUp(project: string, entries: EntryResult[]): CheckResult {
  const failed = entries.flatMap(failuresOf).length;
  const passed = entries.flatMap(({ frames }) => frames).length - failed;
  const { platform } = thisToolchain();
  const counts = { passed, failed };
  return {
    version: RESULT_VERSION,
    ok: !failed,
    project,
    platform,
    ...counts,
    entries,
    stale: [],
    unclaimed: [],
    report: null,
  };
}
