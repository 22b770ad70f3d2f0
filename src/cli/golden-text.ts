import type { FrameResult } from "../features/golden/report/evidence.js";
import { type CheckResult, causesOf, count, type EntryResult, failuresOf } from "../features/golden/results.js";
import type { UpdateResult } from "../features/golden/update.js";
import { shortPath } from "./reporter.js";

const INDENT = " ".repeat(6);

/** A line for each failure, with frames that failed alike on one. */
function failureLines(failures: FrameResult[]): string[] {
  const frames = new Map<string, number[]>();
  for (const { frame, message } of failures) frames.set(message, [...(frames.get(message) ?? []), frame]);
  return [...frames].map(([message, alike]) => `frame${alike.length > 1 ? "s" : ""} ${alike.join(", ")}: ${message}`);
}

function entryText(entry: EntryResult): string {
  const failures = failuresOf(entry);
  const causes = causesOf(failures);
  const details = [...failureLines(failures), ...causes.map((cause) => `Since the recording, ${cause}.`)];
  return [`${failures.length ? "FAIL" : "ok  "}  ${entry.name}: ${entry.message}`, ...details].join(`\n${INDENT}`);
}

export function checkText({ entries, passed, failed, report }: CheckResult, withPasses = true): string {
  const shown = entries.filter(({ status }) => withPasses || status !== "pass").map(entryText);
  const total = count(passed + failed, "golden frame");
  if (!report) return [...shown, `\n${total} passed.`].join("\n");
  const advice = "If the new frames are right, record them with: motionsim golden update";
  return [...shown, `\n${failed} of ${total} failed. See ${shortPath(report)}`, advice].join("\n");
}

export const staleText = (files: string[]): string =>
  `The project file no longer names ${files.join(", ")}. "motionsim golden update" removes ${files.length > 1 ? "them" : "it"}.`;

export function updateText({ folder, added, changed, removed, unchanged }: UpdateResult): string {
  const lists = Object.entries({ added, changed, removed });
  const lines = lists.flatMap(([verb, files]) => files.map((file) => `${verb.padEnd(7)}  ${file}`));
  const place = `${shortPath(folder)}/`;
  if (!lines.length) return `Nothing changed: ${count(unchanged.length, "golden frame")} in ${place}`;
  const counts = Object.entries({ added, changed, removed, unchanged }).filter(([, files]) => files.length);
  return [...lines, `\nUpdated ${place}: ${counts.map(([verb, files]) => `${files.length} ${verb}`).join(", ")}.`].join(
    "\n",
  );
}
