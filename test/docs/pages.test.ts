import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { kebabCase, OPTION_NAMES } from "../../src/render/recipe/options.js";
import { root, succeed } from "../support/cli.js";

const read = (page) => readFileSync(join(root, page), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
];

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("the links of %s lead somewhere", (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(read(target)).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the command line's page names every command and shared option", async () => {
  const { stdout } = await succeed(["--help"]);
  const commands = [
    ...stdout
      .split("Commands:")[1]
      .split("Examples:")[0]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ];
  expect(commands.length).toBeGreaterThan(10);
  for (const [, name] of commands) expect(read("docs/cli.md")).toContain(`\`${name}`);
  for (const name of OPTION_NAMES) expect(read("docs/cli.md")).toContain(`--${kebabCase(name)}`);
});

test("the docs' pictures are current, and under 8 MB together", async () => {
  const { outputs, bytes } = JSON.parse((await succeed(["batch", "--check", "--json"])).stdout);
  expect(outputs).toHaveLength(
    readdirSync(join(root, "docs/media"), { recursive: true }).filter((name) => name.includes(".")).length,
  );
  expect(bytes).toBeLessThan(8_000_000);
});
