/** Why an output is not current. */
export type Reason =
  "missing" | "not in the lock file" | "file altered" | "scene changed" | "options changed" | "new version" | "forced";

/** What became of one output. */
export interface Outcome {
  /** Its path from the project's folder. */
  name: string;
  /** Its absolute path. */
  out: string;
  /** "unchanged" was rendered, came out the same, and was left as it was. Only a check gives "stale". */
  status: "current" | "built" | "unchanged" | "stale" | "failed";
  reason?: Reason;
  bytes?: number;
  /** Pixels. For a current output with a size budget, those that were asked for. */
  width?: number;
  height?: number;
  /** What was given up to meet its size budget. */
  fitted?: string;
  error?: string;
}
