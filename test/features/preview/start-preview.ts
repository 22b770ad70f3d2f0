import { expect, onTestFinished } from "vitest";
import { start } from "../../support/cli.js";

/** Starts the real preview, which is stopped when the test ends. Its commands begin as if it were installed. */
export async function startPreview(args, options) {
  const preview = start(["preview", ...args, "--json"], { env: { npm_command: "" }, ...options });
  const stop = () => {
    preview.child.kill("SIGINT");
    return preview.finished;
  };
  onTestFinished(stop);
  await expect.poll(preview.output, { timeout: 60_000 }).toMatchObject({ stdout: expect.stringContaining("}") });
  return { ...preview, stop, url: JSON.parse(preview.output().stdout).url };
}
