import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { packagePath, VERSION } from "../../../base/package.js";
import { thisToolchain } from "../../../render/recipe/stamp.js";
import { startsWithMark } from "../store/golden-file.js";
import { escapeMarkup } from "./markup.js";

export const REPORT_FILE = "golden-report.html";
export const DEFAULT_REPORT_DIR = "out/golden";

/** Every version's report begins its policy so. */
const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:`;

export const isReport = (path: string): boolean => startsWithMark(path, POLICY);

/** Writes a report, with the styles and the script inside it. `body` is markup; the others are text. */
export function writePage(path: string, title: string, project: string, body: string): void {
  const built = (extension: string) => readFileSync(packagePath(`dist/report.browser.${extension}`), "utf8");
  const time = `${new Date().toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const facts = [project, thisToolchain().platform, `motionsim ${VERSION}`, time];
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${POLICY} file: 'self'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${escapeMarkup(`${title}: ${project}`)}</title><style>${built("css")}</style></head>
<body data-view="side"><header id="top"><h1>${escapeMarkup(title)}</h1><p>${escapeMarkup(facts.join(" · "))}</p></header>
${body}
<script>${built("js")}</script></body></html>
`,
  );
}

/** The report of a check that stopped before it had an outcome. */
export function writeStoppedReport(path: string, project: string, message: string): void {
  const body = `<main class="error"><pre class="stopped">${escapeMarkup(message)}</pre>
<p>Mend this, and check again. Any images beside this page are from an earlier check.</p></main>`;
  writePage(path, "The check did not finish", project, body);
}
