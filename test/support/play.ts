import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { launchBrowser } from "./browser.js";

const TYPES = { ".gif": "image/gif", ".webp": "image/webp", ".apng": "image/png", ".png": "image/png" };

async function decodeImage({ url, type }) {
  const decoder = new ImageDecoder({ data: await (await fetch(url)).arrayBuffer(), type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
  const frames = [];
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    frames.push({ ...grab(image, image.displayWidth, image.displayHeight), milliseconds: image.duration / 1000 });
    image.close();
  }
  return { frames, plays: repetitionCount + 1 };
}

async function playVideo({ url, times }) {
  const video = document.createElement("video");
  const next = (name) =>
    new Promise((resolve, reject) => {
      video.addEventListener(name, resolve, { once: true });
      video.onerror = () => reject(new Error(video.error.message));
    });
  video.src = URL.createObjectURL(await (await fetch(url)).blob());
  await next("loadeddata");
  const frames = [];
  for (const time of times) {
    const shown = new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    video.currentTime = time;
    await Promise.all([next("seeked"), shown]);
    frames.push(grab(video, video.videoWidth, video.videoHeight));
  }
  return { frames, duration: video.duration };
}

function grab(source, width, height) {
  const ctx = new OffscreenCanvas(width, height).getContext("2d");
  ctx.drawImage(source, 0, 0);
  const { data } = ctx.getImageData(0, 0, width, height);
  return { width, height, data: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")) };
}

/** Chromium as a player of local files. Frames come back as `readPng` gives them. */
export async function openPlayer() {
  const files = [];
  // `ImageDecoder` exists only on a secure origin, which a loopback address is.
  const server = createServer(({ url }, response) => {
    const file = files[Number.parseInt(url.slice(1), 10)];
    response.setHeader("content-type", file ? "application/octet-stream" : "text/html");
    response.end(file ? readFileSync(file) : `<script>${grab}</script>`);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const call = async (work, path, more) => {
    const result = await page.evaluate(work, { url: `/${files.push(path) - 1}`, ...more });
    return { ...result, frames: result.frames.map((frame) => ({ ...frame, data: Buffer.from(frame.data, "base64") })) };
  };
  return {
    /** `{ frames, plays }`; each frame also has its `milliseconds`. */
    image: (path) => call(decodeImage, path, { type: TYPES[extname(path)] }),
    /** `{ frames, duration }`, with the frame that is on screen at each of `times`, in seconds. */
    video: (path, times) => call(playVideo, path, { times }),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
