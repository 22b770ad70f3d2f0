import type { Status } from "../compare.js";
import { type CheckResult, causesOf, count, type EntryResult, failuresOf, GRAVEST_FIRST } from "../results.js";
import { type EmbeddedFrame, embedImages } from "./embedded-images.js";
import type { FrameResult } from "./evidence.js";
import { frameMarkup } from "./frame-markup.js";
import { escapeMarkup } from "./markup.js";
import { writePage } from "./page.js";

/** Each remedy leads up to the command that records the entry. */
const STATUSES: Record<Status, { meaning: string; remedy: string }> = {
  error: {
    meaning: "The scene failed before it reached the frame.",
    remedy: "Mend the scene at the place that the error names, and check again.",
  },
  simulation: {
    meaning: "The state differs, whatever the pixels do.",
    remedy: "If you did not mean to change the simulation, begin with the step and the values named here. If you did:",
  },
  drawing: {
    meaning: "The state is the same, and the pixels are not.",
    remedy: "If you did not mean to change the picture, look at draw and at the assets. If you did:",
  },
  damaged: {
    meaning: "The recorded PNG or the manifest is not as it was written.",
    remedy: "Restore the file from version control, or record it again:",
  },
  missing: { meaning: "The frame was never recorded.", remedy: "If the new frames are right, record them:" },
  pass: { meaning: "The frame matches.", remedy: "" },
};

const VIEWS = { side: "Side by side", slider: "Slider", blink: "Blink", diff: "Difference" };
const ZOOMS = { 0: "Fit", 1: "1×", 2: "2×", 4: "4×", 8: "8×" };

function choices(name: string, legend: string, labels: Record<string, string>): string {
  const inputs = Object.entries(labels).map(
    ([value, label], index) =>
      `<label><input type="radio" name="${name}" value="${value}"${index ? "" : " checked"}>${label}</label>`,
  );
  return `<fieldset aria-label="${legend}">${inputs.join("")}</fieldset>`;
}

const TOOLBAR = `<nav>${choices("view", "View (keys 1 to 4)", VIEWS)}${choices("zoom", "Zoom", ZOOMS)}
<span class="blinking"><button type="button" id="pause">Pause</button><button type="button" id="swap">Swap</button></span>
<button type="button" id="checkers" aria-label="Switch between a light and a dark checkerboard" title="Light or dark checkerboard"></button>
<a href="#top">Index</a></nav>`;

const changedPixels = ({ frames }: EntryResult) =>
  frames.reduce((sum, { difference }) => sum + (difference?.pixels ?? 0), 0);

const worstFirst = (a: EntryResult, b: EntryResult) =>
  GRAVEST_FIRST.indexOf(a.status) - GRAVEST_FIRST.indexOf(b.status) || changedPixels(b) - changedPixels(a);

/** The legend, whose boxes show and hide the frames of each status. */
function legend(frames: FrameResult[]): string {
  const rows = [...GRAVEST_FIRST, "pass" as const].flatMap((status) => {
    const amount = frames.filter((result) => result.status === status).length;
    const box = `<input type="checkbox" name="status" value="${status}" checked${status === "pass" ? " disabled" : ""}>`;
    const text = `<span class="status">${amount} ${status}</span> ${STATUSES[status].meaning}`;
    return amount ? [`<label class="${status}">${box}<span>${text}</span></label>`] : [];
  });
  return `<fieldset class="legend" aria-label="Statuses to show">${rows.join("")}
<span><i style="background:#ff2d6e"></i>Pink pixels differ by more than the tolerance, and <i style="background:#ffc24b"></i>amber ones within it.</span></fieldset>`;
}

function indexRow(entry: EntryResult, index: number): string {
  const { name, status, frames, message } = entry;
  return `<li class="${status}"><a href="#entry-${index}">${escapeMarkup(name)}</a><span class="status">${status}</span>
<span>${failuresOf(entry).length} of ${count(frames.length, "frame")}</span><span>${escapeMarkup(message)}</span></li>`;
}

function entrySection(entry: EntryResult, index: number, embedded: Map<FrameResult, EmbeddedFrame>): string {
  const { name, status, message, accept = "" } = entry;
  const failures = failuresOf(entry);
  const idOf = ({ frame }: FrameResult) => `entry-${index}-${frame}`;
  const strip = entry.frames.map((result) => {
    const link = result.status === "pass" ? "" : ` href="#${idOf(result)}"`;
    return `<li class="${result.status}"><a class="status"${link}>frame ${result.frame}: ${result.status}</a></li>`;
  });
  const causes = causesOf(failures).map((cause) => `<li>${escapeMarkup(cause)}</li>`);
  const remedies = GRAVEST_FIRST.filter((kind) => failures.some((result) => result.status === kind)).map(
    (kind) =>
      `<p class="remedy">${STATUSES[kind].remedy}${kind === "error" ? "" : ` <code>${escapeMarkup(accept)}</code>`}</p>`,
  );
  return `<section id="entry-${index}" class="${status}">
<h2><b>${escapeMarkup(name)}</b> <span>${escapeMarkup(message)}</span></h2>
<ol class="strip" aria-label="Recorded frames">${strip.join("")}</ol>
${causes.length ? `<div class="causes">Since the recording:<ul>${causes.join("")}</ul></div>` : ""}
${remedies.join("")}
${failures.map((result) => frameMarkup(result, idOf(result), embedded.get(result) as EmbeddedFrame)).join("\n")}</section>`;
}

const listOf = (title: string, names: string[]) =>
  names.length ? `<p class="aside"><b>${title}</b> ${escapeMarkup(names.join(", "))}</p>` : "";

/** Writes the failures of a check as one page that needs no other file. */
export function writeReport(path: string, { project, entries, passed, failed, stale, unclaimed }: CheckResult): void {
  const failing = entries.filter(({ status }) => status !== "pass").sort(worstFirst);
  const passing = entries.filter(({ status }) => status === "pass").map(({ name }) => name);
  const embedded = embedImages(failing.flatMap(failuresOf));
  const body = `<div class="overview">${legend(entries.flatMap(({ frames }) => frames))}
<input type="search" placeholder="Filter by name" aria-label="Filter by name">
<ol class="index">${failing.map(indexRow).join("\n")}</ol><p class="aside" id="nothing" hidden>No failure fits the filter.</p>
${listOf("Passed:", passing)}${listOf("Recorded, but not in the project file:", [...stale, ...unclaimed])}</div>
${TOOLBAR}<main>${failing.map((entry, index) => entrySection(entry, index, embedded)).join("\n")}</main>`;
  writePage(path, `${failed} of ${count(passed + failed, "golden frame")} failed`, project, body);
}
