// Runs in Chromium before a page's own scripts, and gives it the clock and the random numbers that motionsim would.
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

const generator = xoroshiro128plusFromState(RANDOM_STATE);
Math.random = () => uniformFloat64(generator);

const EPOCH = Date.UTC(2000, 0, 1);
let now = 0;
let frames = 0;
performance.now = () => now;
window.Date = new Proxy(Date, {
  construct: (target, parts, kind) => Reflect.construct(target, parts.length ? parts : [Date.now()], kind),
  get: (target, name) => (name === "now" ? () => EPOCH + Math.floor(now) : target[name]),
});

const timers = new Map();
const frameCallbacks = new Map();
let lastId = 0;
let nesting = 0;
/** The standard holds timers that are nested more than five deep to 4 ms. */
const schedule = (id, timer) =>
  timers.set(id, { ...timer, depth: nesting + 1, due: now + Math.max(timer.delay, nesting > 5 ? 4 : 0) });
const starter =
  (repeats) =>
  (callback, delay, ...args) => {
    schedule(++lastId, { callback, args, repeats, delay: delay | 0 });
    return lastId;
  };
window.setTimeout = starter(false);
window.setInterval = starter(true);
window.clearTimeout = window.clearInterval = (id) => void timers.delete(id);
window.requestAnimationFrame = window.webkitRequestAnimationFrame = (callback) => {
  frameCallbacks.set(++lastId, callback);
  return lastId;
};
window.cancelAnimationFrame = (id) => void frameCallbacks.delete(id);

const channel = new MessageChannel();
/** A turn of the real event loop, by which time every promise that can settle has. */
const turn = () =>
  new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });

async function runTimers(until) {
  for (;;) {
    const [next] = [...timers].filter(([, { due }]) => due <= until).sort(([, a], [, b]) => a.due - b.due);
    if (!next) break;
    const [id, timer] = next;
    [now, nesting] = [Math.max(now, timer.due), timer.depth];
    if (typeof timer.callback === "function") timer.callback(...timer.args);
    if (timers.delete(id) && timer.repeats) schedule(id, timer);
    nesting = 0;
    await turn();
  }
  now = until;
}

async function step(count = 1) {
  for (let i = 0; i < count; i++) {
    await runTimers((++frames * 1000) / 60);
    for (const [id, callback] of [...frameCallbacks]) {
      if (frameCallbacks.delete(id)) callback(now);
      if (frameCallbacks.size > 1) await turn();
    }
    await turn();
  }
}

function largestCanvas() {
  const shown = [...document.querySelectorAll("canvas")].filter((canvas) => canvas.checkVisibility());
  return shown.sort((a, b) => b.width * b.height - a.width * a.height)[0];
}

/** The largest canvas over the colours behind it, as a data URL of a PNG. */
function picture() {
  const canvas = largestCanvas();
  if (!canvas) throw new Error("The page has no canvas.");
  const { width, height } = canvas;
  const ctx = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  const colors = [];
  for (let node = canvas; node; node = node.parentElement) colors.unshift(getComputedStyle(node).backgroundColor);
  for (const color of ["#fff", ...colors]) {
    ctx.fillStyle = color;
    ctx.fillRect(0, 0, width, height);
  }
  ctx.drawImage(canvas, 0, 0);
  return ctx.canvas.toDataURL();
}

const isP5Loading = () => Boolean(window.p5 && (window.setup ? !p5.instance?._setupDone : !largestCanvas()));

window.steppedClock = { isP5Loading, step, runTimers, largestCanvas, picture };
