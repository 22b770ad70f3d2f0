import { count, stateLines } from "../results.js";
import type { Cluster } from "./clusters.js";
import type { EmbeddedFrame, EmbeddedImage } from "./embedded-images.js";
import type { FrameResult } from "./evidence.js";
import { escapeMarkup } from "./markup.js";

const CAPTIONS = { expected: "Expected", actual: "Actual", diff: "Difference" };

const mark = ({ x, y, width, height }: Cluster, index: number) =>
  `<i class="mark" style="--x:${x};--y:${y};--across:${width};--down:${height}"><b>${index + 1}</b></i>`;

function figure({ kind, width, height, url, fullUrl }: EmbeddedImage, clusters: Cluster[]): string {
  const full = fullUrl ? ` data-full="${escapeMarkup(fullUrl)}"` : "";
  const note = fullUrl ? `<span class="reduced">, reduced</span>` : "";
  return `<figure class="${kind}" style="--own-width:${width};--own-height:${height}">
<figcaption><b>${CAPTIONS[kind]}</b> ${width}×${height}${note}</figcaption>
<div class="window" tabindex="0"><div class="extent"><div class="picture">
<img alt="${CAPTIONS[kind]}" loading="lazy" draggable="false" src="${url}"${full}></div>${clusters.map(mark).join("")}</div></div></figure>`;
}

function closeUpButton({ cluster, images }: EmbeddedFrame["closeUps"][number], index: number): string {
  const { peak, pixels, levels } = cluster;
  return `<button type="button" class="close-up" data-x="${peak.x}" data-y="${peak.y}" title="Zoom to it">
${images.map(({ kind, url }) => `<img alt="${CAPTIONS[kind]}" loading="lazy" src="${url}">`).join("")}
<span><b>${index + 1}</b> ${count(pixels, "pixel")}, up to ${count(levels, "level")} at ${peak.x}, ${peak.y}</span></button>`;
}

function pictures({ images, closeUps }: EmbeddedFrame, clusters: Cluster[]): string {
  if (!images.length) return "";
  // One scale for all, so that a frame that has grown looks larger.
  const [width, height] = (["width", "height"] as const).map((side) => Math.max(...images.map((image) => image[side])));
  const isPair = images.length > 1;
  const divider = `<input class="divider" type="range" min="0" max="100" step="2" value="50" aria-label="Divider between expected and actual">`;
  return `<div class="pictures${isPair ? " pair" : ""}" style="--width:${width};--height:${height}">
${images.map((image) => figure(image, clusters)).join("")}${isPair ? divider : ""}</div>
${closeUps.length ? `<div class="close-ups">${closeUps.map(closeUpButton).join("")}</div>` : ""}`;
}

function stateList(result: FrameResult): string {
  const lines = stateLines(result, Infinity).map(escapeMarkup);
  const rest = lines.splice(lines.length > 8 ? 6 : 8);
  const more = `<details><summary>More values</summary><pre>${rest.join("\n")}</pre></details>`;
  return lines.length ? `<div class="state"><pre>${lines.join("\n")}</pre>${rest.length ? more : ""}</div>` : "";
}

/** One failed frame of the report. */
export const frameMarkup = (result: FrameResult, id: string, embedded: EmbeddedFrame): string =>
  `<article id="${id}" class="${result.status}"><h3>Frame ${result.frame}</h3><p>${escapeMarkup(result.message)}</p>
${stateList(result)}${pictures(embedded, result.clusters ?? [])}</article>`;
