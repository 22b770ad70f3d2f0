import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../support/browser.js";
import { tempFolder } from "../../support/cli.js";
import { pixelAt } from "../../support/decode.js";
import { recordedProject } from "./project.js";

const NAME = `<img src=x onerror="document.title='run'"> & ]]>`;
const [OLD, NEW, PINK] = [
  [16, 32, 48],
  [16, 96, 48],
  [255, 45, 110],
];

test("the report stands alone and shows each view, and the JUnit file parses", async () => {
  const { edit, check, read } = await recordedProject(`[{ scene: dot.js, name: ${JSON.stringify(NAME)}, at: 0 }]`);
  edit("dot.js", "#102030", "#106030");
  const { report } = await check("--report", "artifacts", "--junit", "junit.xml");
  expect(report).toMatch(/artifacts.golden-report\.html$/);
  const moved = join(tempFolder(), "moved.html");
  copyFileSync(report, moved);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 900, height: 800 } });
  const [requests, errors] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(pathToFileURL(moved).href);
  expect(await page.title()).toBe("1 of 1 golden frame failed");
  expect(await page.locator("h2").innerText()).toBe(`${NAME} only the drawing changed, from frame 0`);

  const area = () => page.locator(".pictures").boundingBox();
  /** The colours on screen, near the bottom of the pictures, at some fractions of a width. */
  async function colorsAt(width, ...fractions) {
    const [{ x, y, height }, screen] = [await area(), PNG.sync.read(await page.screenshot())];
    return fractions.map((part) =>
      pixelAt(screen, Math.round(x + part * width), Math.round(y + height - 20)).slice(0, 3),
    );
  }
  expect(await colorsAt((await area()).width, 0.15, 0.5, 0.85)).toEqual([OLD, NEW, PINK]);

  await page.getByText("Slider").click();
  const { x, y, width } = await page.locator(".actual img").boundingBox();
  expect(await colorsAt(width, 0.3, 0.7)).toEqual([OLD, NEW]);
  await page.mouse.click(x + 0.2 * width, y + 50);
  expect(await colorsAt(width, 0.1, 0.3)).toEqual([OLD, NEW]);

  await page.getByText("Blink").click();
  const blinkAt = async (ms) => {
    await page.evaluate((time) => {
      for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = time;
      }
    }, ms);
    return colorsAt(width, 0.5);
  };
  expect([await blinkAt(250), await blinkAt(750)]).toEqual([[OLD], [NEW]]);

  await page.keyboard.press("4");
  expect(await colorsAt(width, 0.5)).toEqual([PINK]);
  await page.getByLabel("Zoom").selectOption("4");
  expect((await page.locator(".diff img").boundingBox()).width).toBe(160);
  expect(requests.filter((url) => !url.startsWith("data:"))).toEqual([pathToFileURL(moved).href]);
  expect(errors).toEqual([]);

  const failure = await page.evaluate((xml) => {
    const found = new DOMParser()
      .parseFromString(xml, "text/xml")
      .querySelector("testsuites > testsuite > testcase > failure");
    return [found.parentNode.getAttribute("name"), found.getAttribute("type")];
  }, read("junit.xml"));
  expect(failure).toEqual([`${NAME} frame 0`, "drawing"]);
});
