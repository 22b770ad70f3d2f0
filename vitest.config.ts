import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const alias = (find, path) => ({ find, replacement: fileURLToPath(new URL(path, import.meta.url)) });

export default defineConfig({
  resolve: { alias: [alias(/^motionsim$/, "src/index.ts"), alias(/^motionsim\/figures$/, "src/kit/figures/index.ts")] },
  test: {
    include: ["test/**/*.test.ts"],
    // vitest leaves a core free by default, which is half of a small CI machine.
    maxWorkers: availableParallelism(),
    // Most tests start the real CLI, several at a time; the limit only has to catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
