// Opens pages in the real Chromium, on a stepped clock, with motionsim's random numbers and no network.
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const ORIGIN = "https://page.invalid";
const clocks = new Map();

function clockScript(seed) {
  const digest = createHash("sha256")
    .update(JSON.stringify([seed, "step"]))
    .digest();
  const define = { RANDOM_STATE: JSON.stringify([0, 4, 8, 12].map((offset) => digest.readInt32LE(offset))) };
  const entryPoints = [join(root, "test/scene/page/stepped-clock.js")];
  if (!clocks.has(seed))
    clocks.set(seed, buildSync({ entryPoints, define, bundle: true, write: false }).outputFiles[0].text);
  return clocks.get(seed);
}

/** The file for an address: one of the page's own, or p5 or matter-js from node_modules. */
function fileFor(url) {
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
  { seed = "1", window = [1280, 720], scale = 1, serve = fileFor } = {},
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
      ? route.fulfill({ path: file })
      : route.fulfill({ status: 404 });
  });
  await page.addInitScript(clockScript(seed));
  await page.goto(ORIGIN + pathToFileURL(path).pathname);
  // In motionsim a file takes no time to load, so the clock waits here until the page asks for no more.
  for (let seen = -1; seen < requests; await sleep(150)) {
    seen = requests;
    await page.evaluate(() => steppedClock.runTimers(0));
  }
  return { page, errors };
}

/** The PNG of one frame of an HTML file, and the errors that the page threw on the way. */
export async function captureFrame(browser, path, frame, options) {
  const { page, errors } = await openStepped(browser, path, options);
  try {
    const url = await page.evaluate((count) => steppedClock.step(count).then(steppedClock.picture), frame + 1);
    return { png: Buffer.from(url.split(",")[1], "base64"), errors };
  } finally {
    await page.close();
  }
}
