import { describeChange } from "./changes.js";
import type { Status } from "./compare.js";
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
  frames: FrameResult[];
}

/** The outcome of a check, as `--json` prints it. */
export interface CheckResult {
  version: typeof RESULT_VERSION;
  ok: boolean;
  /** Counts of frames. */
  passed: number;
  failed: number;
  entries: EntryResult[];
  /** Recorded files that the project file no longer names. */
  stale: string[];
  /** The path of the HTML report; null if all passed. */
  report: string | null;
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

const GRAVEST_FIRST: Status[] = ["error", "simulation", "drawing", "damaged", "missing"];

function headline(status: Status, frames: FrameResult[]): string {
  const index = frames.findIndex((result) => result.status === status);
  const { frame } = frames[index];
  const earlier = frames[index - 1];
  const since = (same: Status[], words: string) =>
    `from frame ${frame}${same.includes(earlier?.status) ? ` (${words} at frame ${earlier.frame})` : ""}`;
  if (status === "simulation") return `the simulation changed, ${since(["pass", "drawing"], "the state is the same")}`;
  if (status === "drawing") return `only the drawing changed, ${since(["pass"], "it is the same")}`;
  if (status === "error") return `the scene failed before frame ${frame} was drawn`;
  const amount = count(frames.filter((result) => result.status === status).length, "frame");
  return status === "damaged" ? `the recording of ${amount} is damaged` : `${amount} not recorded`;
}

export function describeEntry(name: string, scene: string, frames: FrameResult[]): EntryResult {
  const status = GRAVEST_FIRST.find((grave) => frames.some((result) => result.status === grave)) ?? "pass";
  if (status === "pass") return { name, scene, status, from: null, message: count(frames.length, "frame"), frames };
  const from = frames.find((result) => result.status === status)?.frame ?? null;
  return { name, scene, status, from, message: headline(status, frames), frames };
}

export const failuresOf = ({ frames }: EntryResult): FrameResult[] => frames.filter(({ status }) => status !== "pass");

/** The likely causes of some failures, each once. */
export const causesOf = (frames: FrameResult[]): string[] => [
  ...new Set(frames.flatMap(({ changes = [] }) => changes.map(describeChange))),
];

export function sumUp(entries: EntryResult[], stale: string[] = []): CheckResult {
  const failed = entries.flatMap(failuresOf).length;
  const passed = entries.flatMap(({ frames }) => frames).length - failed;
  return { version: RESULT_VERSION, ok: !failed, passed, failed, entries, stale, report: null };
}
