import { join } from "node:path";
import { still } from "motionsim";
import { PNG } from "pngjs";
import { afterAll, expect, test } from "vitest";
import { launchBrowser } from "../../support/browser.js";
import { psnr } from "../../support/decode.js";
import { captureFrame, openStepped } from "./chromium.js";
import { FILES } from "./sketches.js";
import { project, startPage } from "./support.js";

const browser = await launchBrowser();
afterAll(() => browser.close());

function expectAlike(png, ours) {
  const theirs = PNG.sync.read(png);
  expect([ours.width, ours.height]).toEqual([theirs.width, theirs.height]);
  expect(psnr([theirs], [ours])).toBeGreaterThan(40);
  expect(new Set(theirs.data).size, "levels in Chromium's picture").toBeGreaterThan(20);
}

test.each([
  ["editor", 1],
  ["async", 1],
  ["instance", 1],
  ["plain", 1],
  ["modules", 1],
  // Chromium's canvas has two pixels to a CSS pixel here, so this shows that a larger output is drawn sharp.
  ["dense", 2],
])("%s.html is drawn as Chromium draws it", async (name, scale) => {
  const path = join(project(FILES), `${name}.html`);
  const { png, errors } = await captureFrame(browser, path, 30);
  expect(errors).toEqual([]);
  expectAlike(png, await still(path, { frame: 30, scale }));
});

test("CSS gradients and images lie behind the canvas, in a window of the size asked for", async () => {
  const path = join(project(FILES), "backgrounds.html");
  const { page } = await openStepped(browser, path, { window: [200, 120] });
  expectAlike(await page.screenshot(), await still(path, { window: "200x120" }));
  await page.close();
});

test("an input script arrives as the events of a real mouse and keyboard", async () => {
  const path = join(project(FILES), "events.html");
  const { page } = await openStepped(browser, path);
  await page.mouse.click(12, 30);
  for (const key of ["a", "ArrowLeft", "Space", "Shift+B"]) await page.keyboard.press(key);
  const theirs = await page.evaluate("log");
  await page.close();

  const keys = ["a", "ArrowLeft", "Space"].map((key, index) => ({ at: 0.3 + index / 10, key, for: 0.05 }));
  const input = [
    { at: 0, pointer: [12, 30] },
    { at: 0.1, button: "down" },
    { at: 0.2, button: "up" },
    ...keys,
    { at: 0.6, key: "Shift", for: 0.3 },
    { at: 0.7, key: "b", for: 0.05 },
  ];
  const { simulation, global } = await startPage(path, { input });
  simulation.advanceTo(60);
  expect([...global.log]).toEqual(theirs);
});
