import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { packagePath } from "../../../base/package.js";
import { type CheckResult, causesOf, count, type EntryResult, failuresOf } from "../results.js";
import type { FrameResult } from "./evidence.js";
import { escapeMarkup } from "./markup.js";

/** Bytes of images in one report. Browsers struggle with more; the rest stay as files beside it. */
const IMAGE_BUDGET = 64 * 2 ** 20;

const VIEWS = { side: "Side by side", slider: "Slider", blink: "Blink", diff: "Difference" };
const CAPTIONS = { expected: "Expected", actual: "Actual", diff: "Difference" };

function figure(
  kind: keyof typeof CAPTIONS,
  path: string,
  box?: NonNullable<FrameResult["difference"]>["box"],
): string {
  const png = readFileSync(path);
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const outline = Object.entries(box ?? {}).map(([name, value]) => `--box-${name}:${value}`);
  return `<figure class="${kind}" style="--width:${width};--height:${height};${outline.join(";")}">
<figcaption>${CAPTIONS[kind]}</figcaption><div class="picture">
<img alt="${CAPTIONS[kind]}" src="data:image/png;base64,${png.toString("base64")}">${box ? `<i class="box"></i>` : ""}</div></figure>`;
}

function pictures({ images, difference }: FrameResult, budget: { bytes: number }): string {
  if (!images) return "";
  const { expected, actual, diff } = images;
  budget.bytes -= Object.values(images).reduce((sum, path) => sum + statSync(path).size, 0);
  if (budget.bytes < 0) return `<p>This report is full: see ${escapeMarkup(basename(actual))} beside it.</p>`;
  if (!expected || !diff) return `<div class="pictures">${figure("actual", actual)}</div>`;
  return `<div class="pictures pair">
${figure("expected", expected)}${figure("actual", actual)}${figure("diff", diff, difference?.box)}
<input class="divider" type="range" min="0" max="100" step="0.1" value="50" aria-label="Divider between expected and actual">
</div>`;
}

function entrySection(entry: EntryResult, budget: { bytes: number }): string {
  const failures = failuresOf(entry);
  const strip = entry.frames.map(({ frame, status }) => `<li class="${status}" title="${status}">${frame}</li>`);
  const causes = causesOf(failures).map((cause) => `<li>${escapeMarkup(cause)}</li>`);
  const frames = failures.map(
    (result) => `<article><h3>Frame ${result.frame}</h3><p>${escapeMarkup(result.message)}</p>
${pictures(result, budget)}</article>`,
  );
  return `<section class="${entry.status}">
<h2>${escapeMarkup(entry.name)} <span>${escapeMarkup(entry.message)}</span></h2>
<ol class="strip" aria-label="Recorded frames">${strip.join("")}</ol>
${causes.length ? `<div class="causes">Since the recording:<ul>${causes.join("")}</ul></div>` : ""}
${frames.join("\n")}</section>`;
}

const listOf = (title: string, names: string[]) =>
  names.length ? `<p class="aside"><b>${title}</b> ${escapeMarkup(names.join(", "))}</p>` : "";

/** Writes the failures of a check as one page that needs no other file. */
export function writeReport(path: string, { entries, passed, failed, stale }: CheckResult): void {
  const built = (extension: string) => readFileSync(packagePath(`dist/report.browser.${extension}`), "utf8");
  const title = `${failed} of ${count(passed + failed, "golden frame")} failed`;
  const views = Object.entries(VIEWS).map(
    ([view, label], index) =>
      `<label><input type="radio" name="view" value="${view}"${index ? "" : " checked"}>${label}</label>`,
  );
  const budget = { bytes: IMAGE_BUDGET };
  const sections = entries.filter(({ status }) => status !== "pass").map((entry) => entrySection(entry, budget));
  const passing = entries.filter(({ status }) => status === "pass").map(({ name }) => name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title><style>${built("css")}</style></head>
<body data-view="side"><header><h1>${title}</h1>
<fieldset aria-label="View">${views.join("")}</fieldset>
<label>Zoom <select><option value="fit">Fit</option>${[1, 2, 4, 8].map((zoom) => `<option value="${zoom}">${zoom}×</option>`).join("")}</select></label>
</header><main>
${sections.join("\n")}
${listOf("Passed:", passing)}${listOf("Recorded, but no longer in the project file:", stale)}
</main><script>${built("js")}</script></body></html>
`,
  );
}
