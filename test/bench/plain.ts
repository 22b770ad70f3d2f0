// The plain script: one thread steps and draws, then awaits the canvas's PNG encoder or pipes frames to ffmpeg.
// It draws with the same code as motionsim, so that the ratio shows the pipeline and not the artwork, and it is spared
// what it would not have: compiling the scene, time limits, the check that draw changes nothing, and portable math in
// draw. Its steps keep portable math, or a chaotic scene would not stay the same picture.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { loadAssets } from "../../src/raster/assets.js";
import { Painter } from "../../src/scene/painter.js";
import { startSimulation } from "../../src/scene/start-simulation.js";
import { portable } from "../../src/sim/math.js";
import { Timeline } from "../../src/sim/timeline.js";

const { source, spec, out, ffmpegOptions } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const simulation = startSimulation(source, spec, { timeLimit: Infinity });
const sceneMath = simulation.host.global.Math;
const [portableMath, nativeMath] = [sceneMath, Math].map((math) =>
  Object.fromEntries(Object.keys(portable).map((name) => [name, math[name]])),
);
const { draw } = simulation.scene;
simulation.scene.draw = (...args) => {
  Object.assign(sceneMath, nativeMath);
  draw(...args);
  if (simulation.scene.step) Object.assign(sceneMath, portableMath);
};
simulation.scene.observe = () => null;
const painter = new Painter(simulation, spec, await loadAssets(source.assets));

const timeline = new Timeline(spec, simulation.settings);

const raw = [
  "-f",
  "rawvideo",
  "-pix_fmt",
  "rgba",
  "-s",
  `${spec.width}x${spec.height}`,
  "-r",
  spec.fps.join("/"),
  "-i",
  "-",
];
const ffmpeg =
  ffmpegOptions && spawn("ffmpeg", ["-v", "error", "-y", ...raw, ...ffmpegOptions, out], { stdio: ["pipe", 1, 2] });
if (!ffmpeg) mkdirSync(out, { recursive: true });

for (let frame = spec.start; frame < spec.start + spec.frames; frame++) {
  painter.paint(timeline.momentAt(frame));
  const canvas = painter.framebuffer.canvas();
  if (!ffmpeg) await writeFile(join(out, `frame-${String(frame).padStart(6, "0")}.png`), await canvas.encode("png"));
  else if (!ffmpeg.stdin.write(canvas.data())) await once(ffmpeg.stdin, "drain");
}
if (ffmpeg) [process.exitCode] = await once(ffmpeg.stdin.end() && ffmpeg, "exit");
