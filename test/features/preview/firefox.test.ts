import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder, trace } from "../../support/cli.js";
import { readPng } from "../../support/decode.js";
import { launchFirefox } from "../../support/firefox.js";
import { startPreview } from "./start-preview.js";
import { canvasBytes, eventually, frameOf, PLAYABLE, pausedAt, playLive, textOf } from "./tab.js";

test("Firefox tunes, records, reloads and renders", async () => {
  const cwd = tempFolder({ "toy.js": PLAYABLE.replace("warmup", "params: { lift: { default: 1, max: 5 } }, warmup") });
  const { url } = await startPreview(["toy.js"], { cwd });
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(url);
  await textOf(page, "pixels").toBe("200 × 100");

  await page.type("#seed", "4\n");
  await page.focus("#param-lift");
  await page.keyboard.type("9\n");
  await page.waitForSelector("#complaint-param-lift");
  await page.click("#param-lift", { count: 3 });
  await page.keyboard.type("2\n");
  await textOf(page, "command").toBe("motionsim render ./toy.js --seed 4 --set lift=2");

  await page.click("#record");
  await page.hover("#picture");
  await page.mouse.down();
  await page.keyboard.down("ArrowUp");
  await playLive(page, 6);
  await page.keyboard.up("ArrowUp");
  await page.mouse.up();
  await page.keyboard.press("Escape");
  await textOf(page, "command").toContain("--input ./toy-play-1.yaml");
  await textOf(page, "hash").toMatch(/\w{16}/);
  const frame = (await frameOf(page)) - 1;
  await page.click("label:has([value=still])");
  await page.keyboard.press("ArrowLeft");
  const hash = await pausedAt(page, frame);
  await eventually(() => page.evaluate(() => location.search)).toContain(`frame=${frame}&paused`);

  await page.reload();
  expect(await pausedAt(page, frame)).toBe(hash);
  const flags = ["--seed", 4, "--input", "toy-play-1.yaml", "--start", frame, "--frames", 1];
  const [line] = await trace(["toy.js", ...flags], { cwd });
  expect([line.hash, line.state.up > 0, line.state.down > 0]).toEqual([hash, true, true]);
  await page.click("label:has([value=still])");
  await page.click("#render");
  await textOf(page, "render-status").toContain("Wrote out/toy-1.png");
  expect((await canvasBytes(page)) === readPng(join(cwd, "out/toy-1.png")).data.join()).toBe(true);
  expect(errors).toEqual([]);
});
