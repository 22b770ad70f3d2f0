import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, root } from "../../support/cli.js";
import { stillIn } from "../../support/scene.js";
import { CELL, cellScene, cutCells, ink, write } from "./cells.js";

const MONO = readFileSync(join(root, "fonts/JetBrainsMono-Regular.ttf"));
const svg = (content, attributes = "") =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${CELL.width}" height="${CELL.height}" fill="#fff" ${attributes}>${content}</svg>`;
const text = (attributes, content = "H&#x200b;a\u00adg &#x2207; e&#x301; ǭ") =>
  `<text x="10" y="50" ${attributes}>${content}</text>`;

/** Each SVG, and the canvas font that should draw the same. The machine may well have the DejaVu families. */
const CASES = [
  [svg(text('font-size="40"')), "40px serif"],
  [svg(text('font-size="40" font-family="DejaVu Sans"')), "40px sans-serif"],
  [svg(text('font-size="40" font-weight="200"'), "font-family='Nowhere'"), "200 40px sans-serif"],
  [
    svg(`<g style="font: italic bold 40px/1 &quot;DejaVu Serif&quot;">${text('font-family="inherit"')}</g>`),
    "italic bold 40px serif",
  ],
  [
    svg(
      `<style><![CDATA[ svg > .a { font-family: 'Own', serif !important; font-size: 40px } ]]></style>${text('class="a"')}`,
    ),
    "40px monospace",
  ],
  [
    svg(`<style>@font-face { font-family: In; src: url(data:font/ttf;base64,${MONO.toString("base64")}) }</style>
      <!-- <text>שלום</text> -->${text('style="font-size:40px;font-family:In"')}`),
    "40px monospace",
  ],
];

test("text in an SVG asset is in our fonts or the scene's", async () => {
  const names = CASES.map((_, i) => `picture${i}`);
  const cells = Object.fromEntries(
    CASES.flatMap(([, font], i) => [
      [`svg${i}`, `ctx.drawImage(assets.${names[i]}, 0, 0)`],
      [`canvas${i}`, write(font, "Hag ∇ é ǭ")],
    ]),
  );
  const folder = cellScene(cells, {
    fields: `assets: { ${names.map((name) => `${name}: "${name}.svg"`)}, own: "own.ttf" },`,
    files: { "own.ttf": MONO, ...Object.fromEntries(CASES.map(([source], i) => [`${names[i]}.svg`, source])) },
  });
  const drawn = cutCells(cells, await stillIn(folder));
  CASES.forEach(([, font], i) => {
    const [picture, canvas] = [drawn[`svg${i}`], drawn[`canvas${i}`]];
    // Only canvas text is kerned and fitted to the grid, so edges differ. Another face would give 0.8 or more.
    const apart = ink(picture, canvas).amount + ink(canvas, picture).amount;
    expect(apart / ink(canvas).amount, `${i}: ${font}`).toBeLessThan(0.4);
  });
});

test.each([
  ["<tspan>&#x3042;</tspan>", /U\+3042.*noto-sans-jp/],
  ["שלום", /right-to-left.*outlines/],
  ["θ̇", /marks.*fillText/],
])("the text %s in an SVG is refused, and not drawn wrongly", async (content, fix) => {
  const cwd = cellScene(
    { only: "ctx.drawImage(assets.sign, 0, 0)" },
    { fields: 'assets: { sign: "sign.svg" },', files: { "sign.svg": svg(text("", content)) } },
  );
  const message = await fail(2, ["still", "scene.ts"], { cwd });
  expect(message).toMatch(/sign\.svg/);
  expect(message).toMatch(fix);
});
