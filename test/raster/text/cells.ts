import { sceneFolder } from "../../support/scene.js";

export const CELL = { width: 240, height: 70 };

/** A scene that runs each piece of drawing code in a cell of its own, one under another, in white on black. */
export function cellScene(cells, { fields = "", files = {} } = {}) {
  const code = Object.values(cells).map(
    (draw, row) => `ctx.save(); ctx.translate(0, ${row * CELL.height}); ${draw}; ctx.restore();`,
  );
  return sceneFolder(
    `size: [${CELL.width}, ${code.length * CELL.height}], background: "#000", ${fields}
    draw(ctx, state, { assets, time }) { ctx.fillStyle = ctx.strokeStyle = "#fff"; ${code.join("\n")} }`,
    files,
  );
}

export const write = (font, text) =>
  `ctx.font = ${JSON.stringify(font)}; ctx.fillText(${JSON.stringify(text)}, 10, 50)`;

/** The RGBA bytes of each cell of a frame, by name. */
export function cutCells(cells, { data }) {
  const size = 4 * CELL.width * CELL.height;
  return Object.fromEntries(Object.keys(cells).map((name, row) => [name, data.subarray(row * size, (row + 1) * size)]));
}

/** How many pixels' worth of ink a cell has, and its centre. With `without`, of the ink that that cell lacks. */
export function ink(cell, without) {
  let [amount, x, y] = [0, 0, 0];
  for (let i = 0; i < cell.length / 4; i++) {
    const value = Math.max(0, cell[4 * i] - (without?.[4 * i] ?? 0)) / 255;
    amount += value;
    x += value * (i % CELL.width);
    y += value * Math.floor(i / CELL.width);
  }
  return { amount, x: x / amount, y: y / amount };
}

/** Whether two cells are the same, and not empty. */
export const same = (one, other) => one.equals(other) && ink(one).amount > 20;
