import { expect, onTestFinished } from "vitest";
import { start } from "../../support/cli.js";

/** Starts the real preview, which is stopped when the test ends. */
export async function startPreview(args, options) {
  const preview = start(["preview", ...args, "--json"], options);
  onTestFinished(async () => {
    preview.child.kill("SIGINT");
    await preview.finished;
  });
  await expect.poll(preview.output, { timeout: 60_000 }).toMatchObject({ stdout: expect.stringContaining("}") });
  return { ...preview, url: JSON.parse(preview.output().stdout).url };
}
