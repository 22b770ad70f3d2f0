import { exec } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../support/browser.js";
import { launcher } from "../../support/cli.js";
import { startPreview } from "./start-preview.js";

let browser = null;

/** Starts one Chromium for the tests of a file. */
export function useBrowser() {
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
}

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 100 });

/** Starts a preview, and opens it in a tab. An error in any tab of that window fails the test. */
export async function openPreview(args, cwd, initScript) {
  const preview = await startPreview(args, { cwd });
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error()));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  if (initScript) await context.addInitScript(initScript);
  const openTab = async (url) => {
    const tab = await context.newPage();
    await tab.goto(url);
    return tab;
  };
  return { ...preview, openTab, page: await openTab(preview.url) };
}

export const textOf = (page, id) => eventually(() => page.$eval(`#${id}`, (element) => element.textContent));
export const frameOf = (page) => page.$eval("#frame", (element) => Number(element.textContent));

/** Types in a field, and presses Enter. */
export async function enter(page, id, value) {
  await page.fill(`#${id}`, value);
  await page.press(`#${id}`, "Enter");
}

/** Waits until the page is paused on a frame, and gives its state hash. */
export async function pausedAt(page, frame) {
  const read = () => page.evaluate(() => ["frame", "hash"].map((id) => document.getElementById(id).textContent));
  await eventually(read).toEqual([`${frame}`, expect.stringMatching(/\w{16}/)]);
  return (await read())[1];
}

export async function showFrame(page, frame) {
  await textOf(page, "pixels").toContain("×");
  await page.fill("#scrubber", `${frame}`);
  return pausedAt(page, frame);
}

/** Waits until the picture has moved on by some frames, or has come round to the start. */
export async function playOn(page, frames) {
  const from = await frameOf(page);
  await eventually(async () => Math.abs((await frameOf(page)) - from)).toBeGreaterThan(frames);
}

/** Waits until a play that is about to begin has gone on for some frames. */
export async function playLive(page, frames) {
  await page.waitForSelector("body.live");
  await textOf(page, "hash").toBe("");
  await playOn(page, frames);
}

export const canvasBytes = (page) =>
  page.$eval("#picture", (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.join(),
  );
export const cornerOf = (page) => eventually(async () => (await canvasBytes(page)).split(",", 3).join());

/** Runs the page's command through a shell, as someone who pastes it would. */
export async function paste(command, cwd) {
  const line = command.replace(/^motionsim /, () => `"${process.execPath}" "${launcher}" `);
  const { stdout } = await promisify(exec)(line, { cwd });
  return stdout;
}

/** Saves a file as editors do: by way of another. */
export function save(cwd, name, text) {
  const draft = join(cwd, dirname(name), "draft");
  writeFileSync(draft, text);
  renameSync(draft, join(cwd, name));
}

/** A scene whose state holds all that it was given as input. */
export const PLAYABLE = `export default {
  size: [200, 100],
  warmup: 0.2,
  init: () => ({ sum: 0, up: 0, space: 0, down: 0, x: 0, y: 0, hasInput: false }),
  step(state, { pointer: { x, y, down }, keys, hasInput, tick }) {
    state.up += keys.has("ArrowUp");
    state.space += keys.has("Space");
    state.down += down;
    state.sum += tick * (x + 3 * y + 5 * down + 7 * keys.size);
    Object.assign(state, { x, y, hasInput });
  },
  draw(ctx, { x, y }) { ctx.fillStyle = "white"; ctx.fillRect(x, y, 4, 4); },
}`;
