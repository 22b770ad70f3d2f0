import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type EntryResult, failureLines } from "../results.js";
import { startsWithMark } from "../store/golden-file.js";
import type { FrameResult } from "./evidence.js";
import { escapeMarkup } from "./markup.js";

const ROOT = `<testsuites name="motionsim golden check"`;

export const isJunit = (path: string): boolean => startsWithMark(path, ROOT);

function totals(frames: FrameResult[]): string {
  const errors = frames.filter(({ status }) => status === "error").length;
  const failures = frames.filter(({ status }) => status !== "pass").length - errors;
  return `tests="${frames.length}" failures="${failures}" errors="${errors}"`;
}

function testCase(entry: EntryResult, result: FrameResult): string {
  const name = escapeMarkup(entry.name);
  const head = `    <testcase classname="golden.${name}" name="${name} frame ${result.frame}"`;
  if (result.status === "pass") return `${head}/>`;
  const tag = result.status === "error" ? "error" : "failure";
  const details = failureLines(entry, result).join("\n");
  // Jenkins and GitLab show files that are named this way beside the failure.
  const attachments = Object.values(result.images ?? {}).map((path) => `[[ATTACHMENT|${path}]]`);
  return [
    `${head}>`,
    `      <${tag} type="${result.status}" message="${escapeMarkup(result.message)}">${escapeMarkup(details)}</${tag}>`,
    `      <system-out>${escapeMarkup(attachments.reverse().join("\n"))}</system-out>`,
    "    </testcase>",
  ].join("\n");
}

/** Writes a check's outcome as JUnit XML: a suite for each entry, and a case for each frame. */
export function writeJunit(path: string, entries: EntryResult[]): void {
  const lines = [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `${ROOT} ${totals(entries.flatMap(({ frames }) => frames))}>`,
    ...entries.flatMap((entry) => [
      `  <testsuite name="${escapeMarkup(entry.name)}" ${totals(entry.frames)}>`,
      ...entry.frames.map((result) => testCase(entry, result)),
      "  </testsuite>",
    ]),
    "</testsuites>",
  ];
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${lines.join("\n")}\n`);
}

/** The same for a check that stopped before it had an outcome: one case, with the error. */
export function writeStoppedJunit(path: string, message: string): void {
  const frames = [{ frame: 0, file: "", status: "error", message } as const];
  writeJunit(path, [{ name: "check", scene: "", status: "error", from: 0, message: "it did not finish", frames }]);
}
