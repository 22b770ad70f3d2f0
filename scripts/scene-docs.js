// Writes docs/scenes.md from the built scenes and scenes/notes. With --print it goes to stdout instead.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const pictures = readdirSync(inProject("docs/media"));

const code = (text) => `\`${text}\``;
const seconds = (time) => `${+time.toFixed(2)} s`;

function table(headings, rows) {
  const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(row).join("\n");
}

function accepted({ default: value, min, max, integer, choices }) {
  if (choices) return choices.map(code).join(", ");
  if (typeof value === "boolean") return "`true`, `false`";
  const range = (min ?? max) === undefined ? "" : `${min ?? "−∞"} to ${max ?? "∞"}`;
  return [Array.isArray(value) && "list", integer && "whole", range].filter(Boolean).join(", ");
}

function section({ name, description, size, rate, duration, period, params, presets }) {
  const repeats = period ? ` It repeats exactly every ${seconds(period)}.` : "";
  const paramRows = Object.entries(params).map(([key, param]) => [
    code(key),
    code([param.default].flat().join(", ")),
    accepted(param),
    param.help ?? "",
  ]);
  const presetRows = Object.entries(presets).map(([key, values]) => [
    code(key),
    Object.entries(values)
      .map((setting) => code(setting.join("=")))
      .join(" "),
  ]);
  return [
    `## ${name}`,
    ...pictures.filter((file) => file.startsWith(`${name}.`)).map((file) => `![${description}](media/${file})`),
    `${size.join("×")}, ${rate} steps a second, ${seconds(duration)} long.${repeats}`,
    readFileSync(inProject(`scenes/notes/${name}.md`), "utf8").trim(),
    table(["Parameter", "Default", "Accepts", "Meaning"], paramRows),
    ...(presetRows.length ? [table(["Preset", "Sets"], presetRows)] : []),
  ].join("\n\n");
}

const { values: flags } = parseArgs({ options: { print: { type: "boolean" } } });
// The list holds what `info --json` gives for each scene.
const scenes = JSON.parse(execFileSync(process.execPath, [inProject("bin/motionsim.js"), "list", "--json"]));
const index = scenes.map(({ name, description }) => [`[${name}](#${name})`, description]);
const page = `<!-- Written by scripts/scene-docs.js. Edit the scenes or scenes/notes, build, and run it again. -->

# The built-in scenes

\`\`\`sh
motionsim render kite                      # out/kite.mp4
motionsim render spring --preset hanging   # a named set of parameters
motionsim render gravity --set bounce=-0.95 --loop -o gravity.gif
\`\`\`

Every scene plays itself. One that reacts to the pointer or to keys follows your script instead when you give
\`--input\`. Lengths are in stage units, and speeds in stage units a step where a parameter does not say otherwise;
y points down and angles grow clockwise.
Sizes, durations and periods are those of the default parameters.

${table(["Scene", "Shows"], index)}

${scenes.map(section).join("\n\n")}
`;

if (flags.print) process.stdout.write(page);
else writeFileSync(inProject("docs/scenes.md"), page);
