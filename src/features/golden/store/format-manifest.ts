import { canonicalJson, fingerprint } from "../../../base/hashes.js";
import { isObject } from "../../../sim/state/view.js";
import { type Golden, MANIFEST_VERSION, type Manifest } from "./manifest.js";

const FIELD_ORDER = [
  "name",
  "project",
  "frame",
  "stateHash",
  "callsHash",
  "pixelHash",
  "fileHash",
  "platform",
  "rounding",
  "canvas",
  "motionsim",
  "sources",
  "recipe",
  "steps",
  "state",
] as const satisfies (keyof Golden)[];

/** A list or a record that is longer than this is spread over lines. */
const LINE_LENGTH = 160;

const block = (brackets: string, lines: string[]): string =>
  lines.length ? `${brackets[0]}\n  ${lines.join(",\n").replaceAll("\n", "\n  ")}\n${brackets[1]}` : brackets;

const field = (name: string, text: string) => `${JSON.stringify(name)}: ${text}`;

/** Fills lines with a list's numbers and other short values, which would otherwise take a line each. */
function packed(items: string[]): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const fits = !/^[[{]/.test(item) && (lines.at(-1)?.length ?? Infinity) + item.length < LINE_LENGTH;
    lines.push(fits ? `${lines.pop()},${item}` : item);
  }
  return lines;
}

function spread(value: unknown): string {
  const line = canonicalJson(value);
  if (line.length <= LINE_LENGTH || !isObject(value)) return line;
  if (Array.isArray(value)) return block("[]", packed(value.map(spread)));
  const names = Object.keys(value).sort();
  return block(
    "{}",
    names.map((name) => field(name, spread(Reflect.get(value, name)))),
  );
}

function formatGolden(golden: Golden): string {
  const stored = { ...golden, sources: golden.sources && fingerprint(golden.sources) };
  const lines = FIELD_ORDER.filter((name) => stored[name] !== undefined).map((name) =>
    field(name, name === "recipe" ? canonicalJson(stored[name]) : spread(stored[name])),
  );
  return block("{}", lines);
}

/** The file's text: in name order and in short lines, so that it reads well in a diff. */
export function formatManifest(manifest: Manifest): string {
  const goldens = [...manifest].map(([file, golden]) => field(file, formatGolden(golden)));
  const sources = [...manifest.values()].flatMap(({ sources }) =>
    sources ? [field(fingerprint(sources), spread(sources))] : [],
  );
  const parts = [
    field("version", String(MANIFEST_VERSION)),
    field("goldens", block("{}", goldens.sort())),
    field("sources", block("{}", [...new Set(sources)].sort())),
  ];
  return `${block("{}", parts)}\n`;
}
