import { copyFileSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packageFor } from "../../../src/raster/text/missing-character.js";
import { fail, root, succeed, tempFolder } from "../../support/cli.js";
import { readPng } from "../../support/decode.js";
import { sceneFolder, stillIn } from "../../support/scene.js";
import { cellScene, cutCells, ink, same, write } from "./cells.js";

/** The real packages, which this project has under other names so that its own scenes do not find them. */
const PACKAGES = {
  "@expo-google-fonts/noto-color-emoji": join(root, "node_modules/test-font-emoji"),
  "@expo-google-fonts/noto-sans-jp": join(root, "node_modules/test-font-japanese"),
};

function install(folder, name) {
  const target = join(folder, "node_modules", name);
  mkdirSync(dirname(target), { recursive: true });
  symlinkSync(PACKAGES[name], target, "junction");
}

const isColoured = (cell) => cell.some((value, i) => i % 4 === 0 && value - cell[i + 2] > 100);

test("a missing character is an error that names a package, and installing that is all it takes", async () => {
  const cells = {
    emoji: write("40px serif", "😀"),
    heart: write("40px serif", "❤️"),
    kana: write("40px serif", "雨です。"),
    bold: write("bold 40px serif", "雨です。"),
    named: write("40px 'Noto Sans JP'", "雨です。"),
    digits: write("40px Inter, 'Noto Color Emoji'", "1 2 3"),
    mixed: write("40px sans-serif", "1 2 3               😀です"),
    plain: write("40px sans-serif", "1 2 3"),
  };
  const folder = cellScene(cells);
  // Packages are found from the scene's folder, wherever the command runs.
  const [still, cwd] = [["still", join(folder, "scene.ts"), "-o", "still.png"], tempFolder()];
  for (const character of [/"😀" \(U\+1F600\)/, /"雨" \(U\+96E8\)/]) {
    const message = await fail(1, still, { cwd });
    expect(message).toMatch(character);
    install(folder, /npm install (\S+)/.exec(message)[1]);
  }
  await succeed(still, { cwd });
  const drawn = cutCells(cells, readPng(join(cwd, "still.png")));
  expect([drawn.emoji, drawn.heart, drawn.kana].map(isColoured)).toEqual([true, true, false]);
  expect(ink(drawn.bold).amount).toBeGreaterThan(1.2 * ink(drawn.kana).amount);
  expect(same(drawn.named, drawn.kana)).toBe(true);
  expect(same(drawn.digits, drawn.plain)).toBe(true);
  expect(same(drawn.mixed, drawn.plain)).toBe(true);
});

test("an emoji font among the assets keeps its place in the list", async () => {
  const cells = {
    plain: write("40px Inter", "1 2 3"),
    digits: write("40px Inter, emoji", "1 2 3"),
    first: write("40px emoji, Inter", "1 2 3"),
    face: write("40px Inter, emoji", "😀"),
  };
  const folder = cellScene(cells, { fields: 'assets: { emoji: "emoji.ttf" },' });
  const file = "400Regular/NotoColorEmoji_400Regular.ttf";
  copyFileSync(join(PACKAGES["@expo-google-fonts/noto-color-emoji"], file), join(folder, "emoji.ttf"));
  const drawn = cutCells(cells, await stillIn(folder));
  expect([same(drawn.digits, drawn.plain), same(drawn.first, drawn.plain), isColoured(drawn.face)]).toEqual([
    true,
    false,
    true,
  ]);
});

test("a font package counts in a scene's content hash", async () => {
  const inside = "node_modules/@expo-google-fonts/lora";
  const cwd = sceneFolder('size: [40, 20], draw(ctx) { ctx.font = "9px Lora"; ctx.fillText("a", 2, 9) }', {
    "motionsim.yaml": "outputs:\n  - { scene: ./scene.ts, out: a.gif, frames: 1 }\n",
    [`${inside}/package.json`]: "{}",
  });
  const font = join(cwd, inside, "Lora_400Regular.ttf");
  copyFileSync(join(root, "fonts/Inter-Bold.ttf"), font);
  await succeed(["batch"], { cwd });
  await succeed(["batch", "--check"], { cwd });
  copyFileSync(join(root, "fonts/Inter-Regular.ttf"), font);
  await fail(1, ["batch", "--check"], { cwd });
});

test.each([
  ["日本語", "en", "noto-sans-sc"],
  ["日本語", "ja", "noto-sans-jp"],
  ["漢字", "zh-TW", "noto-sans-tc"],
  ["「한글」", "en", "noto-sans-kr"],
  ["مرحبا", "en", "noto-sans-arabic"],
  ["،", "en", "noto-sans-arabic"],
  ["שלום", "en", "noto-sans-hebrew"],
  ["नमस्ते", "en", "noto-sans-devanagari"],
  ["ไทย", "en", "noto-sans-thai"],
  ["ᓄᓇᕗᑦ", "en", "noto-sans-canadian-aboriginal"],
  ["🇩🇪", "en", "noto-color-emoji"],
  ["\uf101", "en", undefined],
])("the package for %s in the language %s is %s", (text, lang, name) => {
  expect(packageFor([...text][0], text, lang)).toBe(name);
});
