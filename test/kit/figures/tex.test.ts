import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tex } from "../../../src/kit/figures/index.js";
import { texToSvg } from "../../../src/kit/tex/mathjax.js";
import { bundleScene } from "../../../src/scene/bundle.js";
import { launchBrowser } from "../../support/browser.js";
import { root, startProgram, tempFolder } from "../../support/cli.js";
import { drawn } from "./draw.js";

const markup = ({ kind, attributes, children }) =>
  `<${kind} ${Object.entries(attributes)
    .flatMap(([name, value]) => (name.startsWith("data-latex") ? [] : `${name}="${value}"`))
    .join(" ")}>${children.map(markup).join("")}</${kind}>`;

test("formulas match Chromium's drawing of MathJax's own SVG", async () => {
  const sources = String.raw`\int_0^\infty \frac{\sqrt{x^2 + 1}}{\vec v \cdot \hat n}\,dx
    \left( \begin{matrix} a \\ b \\ c \\ d \end{matrix} \right) \overbrace{aaaaaaaaa}
    \mathcal{L} \mathbb{R} \mathfrak{g} \boldsymbol{\alpha} \text{ é}
    \boxed{\cancel{x}} \color{red}{y} \cancelto{0}{z} \colorbox{blue}{w}`.split("\n");
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    for (const source of sources) {
      const svg = texToSvg(source, root);
      const { width, ascent, descent } = tex(source).measure(26);
      Object.assign(svg.attributes, {
        width: 2 * width,
        height: 2 * (ascent + descent),
        overflow: "visible",
        style: "",
      });
      const image = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400"><g transform="translate(20 20)">${markup(svg)}</g></svg>`;
      const theirs = await page.evaluate(async (text) => {
        const picture = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
        await picture.decode();
        const ctx = new OffscreenCanvas(600, 400).getContext("2d");
        ctx.drawImage(picture, 0, 0);
        return btoa(Array.from(ctx.getImageData(0, 0, 600, 400).data, (byte) => String.fromCharCode(byte)).join(""));
      }, image);
      const { data } = drawn((ctx) => tex(source).draw(ctx, 10, 10, { size: 26, baseline: "top" }));
      const [ours, expected] = [
        Buffer.from(data.buffer, data.byteOffset, data.byteLength),
        Buffer.from(theirs, "base64"),
      ];
      let [inked, wrong] = [0, 0];
      for (let i = 0; i < ours.length; i += 4) {
        if (expected[i + 3] > 128) inked++;
        const differs = (channel) =>
          Math.abs(ours[i + channel] - (expected[i + channel] * expected[i + 3]) / 255) > 100;
        if (Math.abs(ours[i + 3] - expected[i + 3]) > 100 || differs(0) || differs(2)) wrong++;
      }
      expect(inked, source).toBeGreaterThan(500);
      expect(wrong, source).toBeLessThan(inked / 200);
    }
  } finally {
    await browser.close();
  }
});

test("a formula takes its colour and alignment", () => {
  const rule = tex`\rule{2em}{${1}em}`;
  const { ink, colorAt } = drawn((ctx) =>
    rule.draw(ctx, 100, 100, { color: "#00ff00", align: "right", baseline: "middle" }),
  );
  expect([ink, colorAt(80, 100)]).toEqual([{ left: 60, top: 90, right: 100, bottom: 110 }, "#00ff00ff"]);
});

test("bad TeX is refused, and one formula's macros do not reach the next", () => {
  tex`\newcommand{\mine}{x} \mine`;
  expect(() => tex`\mine`).toThrow(String.raw`Undefined control sequence \mine`);
  expect(() => tex`\text{日}`).toThrow('no "日"');
  expect(() => tex`x \tag{1}`).toThrow("leave out");
});

test("fonts/formulas.json is current; if not, run node scripts/formulas.js", async () => {
  const { stdout } = await startProgram(process.execPath, ["scripts/formulas.js", "--print"]).finished;
  expect(readFileSync(join(root, "fonts/formulas.json"), "utf8") === stdout).toBe(true);
});

test("without MathJax a copy of the pendulum renders; new TeX says what to install, and then works", async () => {
  const folder = tempFolder();
  const [tool, project] = [join(folder, "tool"), join(folder, "project")];
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  for (const name of ["package.json", "bin", "dist", "fonts", "scenes"])
    cpSync(join(root, name), join(tool, name), { recursive: true });
  const install = (name, into) => {
    mkdirSync(join(into, "node_modules", name, ".."), { recursive: true });
    symlinkSync(join(root, "node_modules", name), join(into, "node_modules", name));
  };
  for (const name of Object.keys(manifest.dependencies)) install(name, tool);
  const run = (...args) =>
    startProgram(process.execPath, [join(tool, "bin/motionsim.js"), ...args], { cwd: folder, env: { NODE_PATH: "" } })
      .finished;
  const still = () => run("still", "project/index.ts", "--size", "90p", "--quiet");

  await run("new", "project", "--from", "pendulum");
  expect(await still()).toMatchObject({ code: 0, stderr: "" });
  const entry = join(project, "index.ts");
  writeFileSync(entry, readFileSync(entry, "utf8").replace("L = ", "T - V = "));
  const { code, stderr } = await still();
  expect([code, stderr]).toEqual([1, expect.stringContaining("npm install @mathjax/src")]);
  install("@mathjax/src", project);
  expect(await still()).toMatchObject({ code: 0, stderr: "" });
});

test("a scene gets only the part of the kit that it imports", async () => {
  const folder = tempFolder({ "scene.ts": 'import { rk4 } from "motionsim/figures"; export default { draw: rk4 };' });
  const { code } = await bundleScene(join(folder, "scene.ts"));
  expect(code).toContain("function rk4");
  expect(code.length).toBeLessThan(6000);
});
