import type { FrameResult } from "../features/golden/report/evidence.js";
import {
  type CheckResult,
  causeLines,
  count,
  type EntryResult,
  failuresOf,
  stateLines,
} from "../features/golden/results.js";
import type { UpdateResult } from "../features/golden/update.js";
import { shortPath } from "./reporter.js";

const INDENT = " ".repeat(6);

/** A line for each failure, with frames that failed alike on one, and under the first changed state its values. */
function frameLines(failures: FrameResult[]): string[] {
  const detailed = failures.find(({ stateChangeCount }) => stateChangeCount);
  const groups = new Map<string | FrameResult, FrameResult[]>();
  for (const result of failures) {
    const key = result === detailed ? result : result.message;
    groups.set(key, [...(groups.get(key) ?? []), result]);
  }
  return [...groups.values()].flatMap((alike) => [
    `frame${alike.length > 1 ? "s" : ""} ${alike.map(({ frame }) => frame).join(", ")}: ${alike[0].message}`,
    ...(alike[0] === detailed ? stateLines(detailed).map((line) => `  ${line}`) : []),
  ]);
}

function entryText(entry: EntryResult): string {
  const failures = failuresOf(entry);
  const details = [...frameLines(failures), ...causeLines(failures)];
  return [`${failures.length ? "FAIL" : "ok  "}  ${entry.name}: ${entry.message}`, ...details].join(`\n${INDENT}`);
}

export function checkText({ entries, passed, failed, report, accept }: CheckResult, withPasses = true): string {
  const shown = entries.filter(({ status }) => withPasses || status !== "pass").map(entryText);
  const total = count(passed + failed, "golden frame");
  if (!report) return [...shown, `\n${total} passed.`].join("\n");
  const advice = `If the new frames are right, record them with: ${accept}`;
  return [...shown, `\n${failed} of ${total} failed. See ${shortPath(report)}`, advice].join("\n");
}

export const staleText = (files: string[]): string =>
  `The project file no longer names ${files.join(", ")}. "motionsim golden update" removes ${files.length > 1 ? "them" : "it"}.`;

export const unclaimedText = (files: string[]): string =>
  `No entry names ${files.join(", ")}, and the manifest does not tell which project file does. Delete what none needs.`;

export function updateText({ folder, added, changed, removed, unchanged, refreshed }: UpdateResult): string {
  const lists = Object.entries({ added, changed, removed });
  const lines = lists.flatMap(([verb, files]) => files.map((file) => `${verb.padEnd(7)}  ${file}`));
  const place = `${shortPath(folder)}/`;
  if (!lines.length && refreshed.length) {
    return `No picture changed. Updated the records of ${count(refreshed.length, "golden frame")} in ${place}`;
  }
  if (!lines.length) return `Nothing changed: ${count(unchanged.length, "golden frame")} in ${place}`;
  const counts = Object.entries({ added, changed, removed, unchanged }).filter(([, files]) => files.length);
  return [...lines, `\nUpdated ${place}: ${counts.map(([verb, files]) => `${files.length} ${verb}`).join(", ")}.`].join(
    "\n",
  );
}
