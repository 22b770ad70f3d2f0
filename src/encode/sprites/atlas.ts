import { fpsValue } from "../../sim/timeline.js";
import type { EncoderSettings } from "../format.js";
import { frameDelay } from "../patches.js";
import { spriteLayout } from "./layout.js";

const ATLAS_VERSION = "1";

/** The atlas that goes beside a sprite sheet. */
export const atlasPath = (sheet: string): string => `${sheet.replace(/\.png$/i, "")}.json`;

/** Where each frame lies on its sheet, in the "JSON hash" layout that game engines read. One frame a line. */
export function spriteAtlas(settings: EncoderSettings, image: string): string {
  const { width: w, height: h, fps, encoding } = settings;
  const { columns, rows } = spriteLayout(settings);
  const stem = image.replace(/\.png$/i, "");
  // Some engines keep the frames of all sheets under one set of names.
  const names = Array.from({ length: settings.frames }, (_, index) => `${stem}-${String(index).padStart(4, "0")}`);
  const frames = names.map((name, index) => {
    const frame = {
      frame: { x: (index % columns) * w, y: Math.floor(index / columns) * h, w, h },
      rotated: false,
      trimmed: false,
      spriteSourceSize: { x: 0, y: 0, w, h },
      sourceSize: { w, h },
      duration: frameDelay(index, settings),
    };
    return `    ${JSON.stringify(name)}: ${JSON.stringify(frame)}`;
  });
  const size = { w: columns * w, h: rows * h };
  const timing = { fps: fpsValue(fps), plays: encoding.plays };
  const meta = { app: "motionsim", version: ATLAS_VERSION, image, format: "RGBA8888", size, scale: "1", columns, rows };
  return [
    "{",
    `  "meta": ${JSON.stringify({ ...meta, ...timing })},`,
    `  "animations": ${JSON.stringify({ [stem]: names })},`,
    `  "frames": {\n${frames.join(",\n")}\n  }`,
    "}\n",
  ].join("\n");
}
