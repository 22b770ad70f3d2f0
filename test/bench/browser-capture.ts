// The yardstick for pages: Chromium on a stepped clock, with each frame's toDataURL piped to x264 medium at CRF 18.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { openStepped } from "../scene/page/chromium.js";
import { launchBrowser } from "../support/browser.js";

const { path, window, frames, out } = JSON.parse(process.argv[2]);
const x264 = ["-c:v", "libx264", "-preset", "medium", "-crf", "18", "-pix_fmt", "yuv420p"];
const input = ["-f", "image2pipe", "-framerate", "60", "-i", "-"];
const ffmpeg = spawn("ffmpeg", ["-v", "error", "-y", ...input, ...x264, out], { stdio: ["pipe", 1, 2] });
const browser = await launchBrowser();
const { page, errors } = await openStepped(browser, path, { window });
for (let frame = 0; frame < frames; frame++) {
  const url = await page.evaluate(() => steppedClock.step().then(() => steppedClock.largestCanvas().toDataURL()));
  if (!ffmpeg.stdin.write(Buffer.from(url.split(",")[1], "base64"))) await once(ffmpeg.stdin, "drain");
}
ffmpeg.stdin.end();
[[process.exitCode]] = await Promise.all([once(ffmpeg, "exit"), browser.close()]);
if (errors.length) throw new Error(errors[0]);
