import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { encodeQuickPng } from "../../../src/features/golden/image.js";
import { embedImages } from "../../../src/features/golden/report/embedded-images.js";
import { launchBrowser } from "../../support/browser.js";
import { tempFolder } from "../../support/cli.js";
import { pixelAt } from "../../support/decode.js";
import { launchFirefox } from "../../support/firefox.js";
import { DOT, recordedProject } from "./project.js";

const NAME = `<img src=x onerror="document.title='run'"> & ]]>`;
const [OLD, NEW, PINK] = [
  [16, 32, 48],
  [16, 96, 48],
  [255, 45, 110],
];

const SPECKS = `export default { size: [960, 540], background: "#102030", draw(ctx) {
  ctx.fillStyle = "#102030";
  ctx.fillRect(750, 400, 3, 1);
  ctx.fillRect(50, 60, 1, 1);
} };`;

/** Chromium's user wants motion, and Firefox's does not. Both give a page whose common methods the test uses. */
const BROWSERS = {
  async Chromium() {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    return { page, resize: (size) => page.setViewportSize(size), reducesMotion: false };
  },
  async Firefox() {
    const browser = await launchFirefox({ "ui.prefersReducedMotion": 1 });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    return { page, resize: (size) => page.setViewport(size), reducesMotion: true };
  },
};

async function useReport(url, junit, { page, resize, reducesMotion }) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await resize({ width: 900, height: 600 });
  await page.goto(url);
  const texts = (selector) =>
    page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).map((one) => one.textContent));
  const boxOf = (selector) => page.$eval(selector, (one) => one.getBoundingClientRect().toJSON());
  const choose = (name, value) => page.click(`label:has([name=${name}][value='${value}'])`);
  const goTo = (selector) => page.$eval(selector, (one) => one.scrollIntoView());
  /** The colours on screen across the middle of an element, at some fractions of its width. */
  const expectColors = (selector, colors, fractions = [0.5]) =>
    expect
      .poll(
        async () => {
          const [box, screen] = [await boxOf(selector), PNG.sync.read(Buffer.from(await page.screenshot()))];
          const at = (part) =>
            pixelAt(screen, Math.round(box.x + part * box.width), Math.round(box.y + box.height / 2));
          return fractions.map((part) => at(part).slice(0, 3));
        },
        { timeout: 60_000 },
      )
      .toEqual(colors);

  // The index has the worst first, and can be filtered.
  expect(await page.title()).toBe("9 of 10 golden frames failed: motionsim.yaml");
  expect(await texts(".legend .status")).toEqual(["6 simulation", "2 drawing", "1 missing", "1 pass"]);
  expect(await texts(".index a")).toEqual(["dot", NAME, "specks", "new"]);
  expect(await texts(".remedy code")).toContainEqual(expect.stringMatching(/motionsim golden update specks$/));
  await page.click("[name=status][value=simulation]");
  expect(await texts("h2 b")).toEqual([NAME, "specks", "new"]);
  await page.click("[name=status][value=simulation]");
  await page.focus("[type=search]");
  await page.keyboard.type("sp2");
  await page.keyboard.press("Backspace");
  expect([await texts("h2 b"), await page.evaluate(() => document.body.dataset.view)]).toEqual([["specks"], "side"]);
  for (const _ of "sp") await page.keyboard.press("Backspace");

  // A frame stays on screen, under its entry's name, whatever the view and the zoom.
  await goTo("#entry-0-5");
  const { top } = await boxOf("#entry-0-5");
  for (const choice of [
    ["zoom", 8],
    ["view", "slider"],
    ["zoom", 0],
    ["view", "side"],
  ]) {
    await choose(...choice);
    expect(Math.abs((await boxOf("#entry-0-5")).top - top)).toBeLessThan(3);
    expect(Math.abs((await boxOf("#entry-0 h2")).top - (await boxOf("nav")).bottom)).toBeLessThan(2);
  }

  // Each view, by its key while the zoom has the focus.
  const window = (kind) => `#entry-1 .${kind} .window`;
  await goTo("#entry-1");
  await expectColors("#entry-1 .pictures", [OLD, NEW], [0.1, 0.3]);
  await page.focus("[name=zoom]:checked");
  await page.keyboard.press("4");
  await expectColors(window("diff"), [PINK]);
  await page.keyboard.press("2");
  const { x, y, width } = await boxOf(window("expected"));
  await page.mouse.click(x + 0.2 * width, y + 20);
  await page.focus("#entry-1 .divider");
  for (const _ of [1, 2, 3, 4, 5]) await page.keyboard.press("ArrowRight");
  await expectColors(window("expected"), [OLD, NEW], [0.27, 0.33]);
  await page.keyboard.press("3");
  const blinks = () => page.evaluate(() => document.getAnimations().length > 0);
  expect(await blinks()).toBe(!reducesMotion);
  await page.click("#pause");
  expect(await blinks()).toBe(reducesMotion);
  await page.click("#swap");
  await expectColors(window("actual"), [NEW]);
  expect([await blinks(), await page.$eval("[name=zoom]:checked", (one) => one.value)]).toEqual([false, "0"]);
  await page.click("#swap");
  await expectColors(window("actual"), [OLD]);

  // Zoom goes to a cluster, and the windows pan together.
  await page.keyboard.press("1");
  await goTo("#entry-2");
  expect(await texts("#entry-2 .mark")).toEqual(["1", "2"]);
  await choose("zoom", 8);
  await expectColors("#entry-2 .diff .window", [PINK], [0.52]);
  const centres = () =>
    page.$$eval("#entry-2 .window", (all) => all.map((one) => Math.floor((one.scrollLeft + one.clientWidth / 2) / 8)));
  await page.click("#entry-2 .close-up:last-child");
  expect(await centres()).toEqual([50, 50, 50]);
  await page.$eval("#entry-2 .actual .window", (one) => one.scrollBy(80, 0));
  await expect.poll(centres, { timeout: 60_000 }).toEqual([60, 60, 60]);

  await choose("zoom", 0);
  await resize({ width: 375, height: 700 });
  const [expected, actual] = [await boxOf("#entry-2 .expected"), await boxOf("#entry-2 .actual")];
  expect([actual.x, actual.width > 320]).toEqual([expected.x, true]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  expect(errors).toEqual([]);

  const failure = await page.evaluate((xml) => {
    const found = new DOMParser().parseFromString(xml, "text/xml").querySelector("testsuite > testcase > failure");
    return [found.parentNode.getAttribute("name"), found.getAttribute("type")];
  }, junit);
  expect(failure).toEqual([`${NAME} frame 0`, "drawing"]);
}

test("the report stands alone and works in Chromium and Firefox, and the JUnit file parses", async () => {
  const goldens = `
  - { scene: tint.js, name: ${JSON.stringify(NAME)}, at: 0 }
  - { scene: specks.js, at: 0 }
  - { scene: dot.js, at: [0, 1, 2, 3, 4, 5, 6] }`;
  const { edit, check, read } = await recordedProject(goldens, {
    "tint.js": DOT.replace("dot.x, 8", "0, 0"),
    "specks.js": SPECKS,
  });
  edit("tint.js", "#102030", "#106030");
  edit("specks.js", 'fillStyle = "#102030"', 'fillStyle = "#112030"');
  edit("dot.js", "speed: 1", "speed: 2");
  edit("motionsim.yaml", "  - { scene: specks", "  - { scene: dot.js, name: new, at: 0 }\n  - { scene: specks");
  const { report } = await check("--report", "artifacts", "--junit", "junit.xml");
  expect(report).toMatch(/artifacts.golden-report\.html$/);
  const moved = join(tempFolder(), "moved.html");
  copyFileSync(report, moved);
  for (const open of Object.values(BROWSERS))
    await useReport(pathToFileURL(moved).href, read("junit.xml"), await open());
});

test("frames that are too large for the report are all reduced, and name their files", () => {
  let seed = 1;
  const noise = Uint8Array.from({ length: 4 * 320 * 320 }, () => (seed = (seed * 48_271) % 0x7fffffff));
  const actual = join(tempFolder({ "a b.png": encodeQuickPng({ width: 320, height: 320, data: noise }) }), "a b.png");
  const failures = Array.from({ length: Math.ceil(7e6 / statSync(actual).size) }, () => ({ images: { actual } }));
  const images = [...embedImages(failures).values()].flatMap((frame) => frame.images);
  expect(images).toEqual(failures.map(() => expect.objectContaining({ width: 320, fullUrl: "./a%20b.png" })));
  expect(images.map(({ url }) => url).join("").length).toBeLessThan(8.4e6);
});
