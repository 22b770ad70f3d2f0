import { expect } from "vitest";
import { run, tempFolder } from "../../support/cli.js";

export const SCENE = `import { color } from "./color.js";
export default { size: [32, 24], duration: 0.4, background: "black", params: { side: 8, beep: 2 },
  assets: { dot: "dot.svg" },
  init: ({ random }) => ({ x: Math.floor(random() * 12) }),
  step(state, { tick, params, cue }) {
    state.x++;
    if (tick === params.beep) cue({ seconds: 0.05, synthesize: (samples) => samples.fill(0.25) });
  },
  draw(ctx, { x }, { params, assets }) {
    ctx.fillStyle = color;
    ctx.fillRect(0, 0, params.side, params.side);
    ctx.drawImage(assets.dot, x, 16);
  },
};
`;
export const svg = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">\n<rect width="4" height="4" fill="${fill}"/></svg>`;

export const yamlOf = (outputs) => `outputs:\n${outputs.map((entry) => `  - ${entry}\n`).join("")}`;
export const project = (outputs, files = {}) =>
  tempFolder({
    "motionsim.yaml": yamlOf(outputs),
    "box.js": SCENE,
    "color.js": 'export const color = "red";\n',
    "dot.svg": svg("white"),
    ...files,
  });

/** Each output's status, with its reason if it has one. */
export async function batch(cwd, args = [], { code = 0, env } = {}) {
  const result = await run(["batch", "--json", ...args], { cwd, env });
  expect(result.code, result.stderr).toBe(code);
  const { outputs } = JSON.parse(result.stdout);
  return Object.fromEntries(
    outputs.map(({ name, status, reason }) => [name, reason ? `${status}: ${reason}` : status]),
  );
}
