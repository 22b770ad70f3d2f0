import { defineConfig, mergeConfig } from "vitest/config";
import everywhere from "./vitest.config.js";

const NEED_REDIS = [
  "test/features/farm/queue.test.ts",
  "test/features/farm/queue-faults.test.ts",
  "test/scene/page/long-renders.test.ts",
];

/** These run commands or limits through sh, or put a script in the place of ffmpeg. */
const NEED_SH = [
  "test/docs/package.test.ts",
  "test/encode/video.test.ts",
  "test/render/faults/machines.test.ts",
  "test/render/faults/processes.test.ts",
  "test/render/faults/unix-files.test.ts",
];

/** On Windows, sending any signal ends the process at once. */
const NEED_SIGNALS = [
  "test/features/batch/signals.test.ts",
  "test/features/golden/signals.test.ts",
  "test/features/preview/signals.test.ts",
  "test/render/faults/signals.test.ts",
  "test/render/faults/workers.test.ts",
];

export default mergeConfig(
  everywhere,
  defineConfig({ test: { exclude: [...NEED_REDIS, ...NEED_SH, ...NEED_SIGNALS] } }),
);
