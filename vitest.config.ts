import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: [{ find: /^motionsim$/, replacement: fileURLToPath(new URL("src/index.ts", import.meta.url)) }] },
  // Most tests start the real CLI, several at a time; the limit only has to catch a hang.
  test: { include: ["test/**/*.test.ts"], testTimeout: 180_000, hookTimeout: 180_000 },
});
