// Opens pages in the real Chromium, on a stepped clock, with motionsim's random numbers and no network.
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { packagePath } from "../../../src/base/package.js";

const root = packagePath("");
const ORIGIN = "https://page.invalid";
const scripts = new Map();

/** One of the scripts beside this file, with its constants filled in. */
function initScript(name, constants) {
  const define = Object.fromEntries(Object.entries(constants).map(([key, value]) => [key, JSON.stringify(value)]));
  const key = JSON.stringify([name, define]);
  const entryPoints = [join(root, "test/scene/page", name)];
  if (!scripts.has(key))
    scripts.set(key, buildSync({ entryPoints, define, bundle: true, write: false }).outputFiles[0].text);
  return scripts.get(key);
}

function randomState(seed) {
  const digest = createHash("sha256")
    .update(JSON.stringify([seed, "step"]))
    .digest();
  return [0, 4, 8, 12].map((offset) => digest.readInt32LE(offset));
}

/** The file for an address: one of the page's own, or p5 or matter-js from node_modules. */
function fileFor(url) {
  // It takes random numbers as it loads, and motionsim has a silent one in its place.
  if (url.includes("p5.sound")) return undefined;
  if (url.startsWith(ORIGIN)) return fileURLToPath(`file://${new URL(url).pathname}`);
  if (/matter(\.min)?\.js$/.test(url)) return join(root, "node_modules/matter-js/build/matter.min.js");
  const [, major, file] = /\/p5(?:\.js\/|@)(\d).*?((?:addons\/)?p5[a-z.]*\.js)$/.exec(url) ?? [];
  return file && join(root, "node_modules", major === "2" ? "p5" : "p5-v1", "lib", file);
}

/**
 * Loads an HTML file, and returns Playwright's page with its clock at 0 and the errors that it throws. In the page,
 * `await steppedClock.step()` runs one animation frame, and the first gives frame 0. `steppedClock.largestCanvas()` is
 * the canvas, and `steppedClock.picture()` its PNG over the page's background. Closing the page frees all.
 */
export async function openStepped(
  browser,
  path,
  { seed = "1", window = [1280, 720], scale = 1, ourFonts = false, serve = fileFor } = {},
) {
  const viewport = { width: window[0], height: window[1] };
  const page = await browser.newPage({ viewport, deviceScaleFactor: scale, timezoneId: "UTC", locale: "en-US" });
  const errors = [];
  let requests = 0;
  page.on("pageerror", (error) => errors.push(error.message));
  await page.route("**/*", (route) => {
    requests++;
    const file = serve(route.request().url(), fileFor);
    if (!file) return route.abort();
    return statSync(file, { throwIfNoEntry: false })?.isFile()
      ? route.fulfill({ path: file, contentType: /\.m?js$/.test(file) ? "text/javascript; charset=utf-8" : undefined })
      : route.fulfill({ status: 404 });
  });
  await page.addInitScript(initScript("stepped-clock.js", { RANDOM_STATE: randomState(seed) }));
  const FONTS_ADDRESS = ORIGIN + pathToFileURL(join(root, "fonts")).pathname;
  if (ourFonts) await page.addInitScript(initScript("our-fonts.js", { FONTS_ADDRESS }));
  await page.goto(ORIGIN + pathToFileURL(path).pathname);
  // In motionsim a file takes no time to load, so the clock waits here until the page asks for no more.
  for (let seen = -1, waits = 0; ; await sleep(150)) {
    const isP5Loading = await page.evaluate(() => steppedClock.runTimers(0).then(steppedClock.isP5Loading));
    if (seen === requests && (!isP5Loading || errors.length || ++waits > 30)) break;
    seen = requests;
  }
  return { page, errors };
}

/** The PNG of one frame of an HTML file, and the errors that the page threw on the way. */
export async function captureFrame(browser, path, frame, options) {
  const { page, errors } = await openStepped(browser, path, { ourFonts: true, ...options });
  try {
    const url = await page.evaluate((count) => steppedClock.step(count).then(steppedClock.picture), frame + 1);
    return { png: Buffer.from(url.split(",")[1], "base64"), errors };
  } finally {
    await page.close();
  }
}
