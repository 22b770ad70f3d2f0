import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fail, tempFolder, testScene } from "../../support/cli.js";
import { ask } from "./ask.js";
import { startPreview } from "./start-preview.js";

test("answers only its own origin and host, and serves only its page", async () => {
  const cwd = tempFolder({ "scene.js": "export default { draw() {} }", "notes.yaml": "private: words" });
  const { url } = await startPreview(["scene.js"], { cwd });
  const { host, port } = new URL(url);
  const status = async (...args) => (await ask(url, ...args)).status;
  expect(host).toMatch(/^127\.0\.0\.1:/);
  expect((await ask(url, "/")).headers["content-security-policy"]).toContain("default-src 'self'");
  expect(await status("/", { headers: { host: `localhost:${port}` } })).toBe(200);
  expect(await status("/", { headers: { host: `other.example:${port}` } })).toBe(403);
  expect(await status("/status", { headers: { origin: "http://other.example" } })).toBe(403);

  const body = { options: {}, events: [], rate: 30 };
  for (const headers of [
    {},
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { origin: "http://other.example" },
  ]) {
    for (const path of ["/recordings", "/render", "/cancel"]) {
      expect(await status(path, { body: { ...body, kind: "still", frame: 0 }, headers })).toBe(403);
    }
  }
  for (const path of ["/scene.js", "/notes.yaml", "/../notes.yaml", "/%2e%2e/package.json", "/main.js"]) {
    expect(await status(path)).toBe(404);
  }
  for (const field of ["input", "audio"]) {
    const other = { options: { [field]: "notes.yaml" }, kind: "video", frame: 0 };
    const { text } = await ask(url, "/setup", { body: other });
    expect(JSON.parse(text).fault).toMatchObject({ field, message: expect.stringContaining("no file of this") });
    expect(text).not.toContain("private");
    expect([await status("/frame", { body: other }), await status("/render", { body: other })]).toEqual([422, 400]);
  }
  expect(await status("/render", { body: { options: {}, kind: "png" } })).toBe(400);
  for (const bad of ["{", "null", { options: {}, frame: -1 }]) expect(await status("/frame", { body: bad })).toBe(400);
  expect(await status("/recordings", { body: { ...body, events: [{ at: 0 }] } })).toBe(400);
  expect(readdirSync(cwd).sort()).toEqual(["notes.yaml", "scene.js"]);
  expect(await status("/frame", { body: { options: {}, frame: 1 } })).toBe(200);

  // The server names the file, whatever the request says.
  const named = { out: "notes.png", options: { out: "notes.png", format: "png" }, kind: "still", frame: 0 };
  expect(await status("/render", { body: named })).toBe(200);
  await expect.poll(async () => (await ask(url, "/status")).text, { timeout: 60_000 }).toContain('"state":"done"');
  expect(readdirSync(cwd).sort()).toEqual(["notes.yaml", "out", "scene.js"]);
  expect(readdirSync(join(cwd, "out"))).toEqual([expect.stringMatching(/-1\.png$/)]);
});

test("an endless loop at the top of the file is reported, and the preview still starts", async () => {
  const cwd = tempFolder({ "scene.js": "for (;;); export default { draw() {} }" });
  const { url } = await startPreview(["scene.js", "--time-limit", "0.2"], { cwd });
  const { fault } = JSON.parse((await ask(url, "/setup", { body: { options: {} } })).text);
  expect(fault).toMatchObject({ during: "load", message: expect.stringContaining("time limit") });
});

test("wrong usage is refused before serving", async () => {
  const ball = testScene("ball");
  const { url } = await startPreview([ball]);
  const [missing, misspelt, taken] = await Promise.all([
    fail(2, ["preview", "./missing.ts"]),
    fail(2, ["preview", ball, "--set", "gravty=1"]),
    fail(2, ["preview", ball, "--port", new URL(url).port]),
  ]);
  expect(missing).toContain("no scene file");
  expect(misspelt).toContain('Did you mean "gravity"');
  expect(taken).toContain("in use");
});

test("a promise that a scene rejects is reported, and the preview goes on", async () => {
  const cwd = tempFolder({
    "scene.js": "export default { size: [8, 8], step() { Promise.reject(new Error('late')); }, draw() {} }",
  });
  const { url } = await startPreview(["scene.js"], { cwd });
  const frame = (number) => ask(url, "/frame", { body: { options: {}, frame: number } });
  expect(await frame(1)).toMatchObject({ status: 422, text: expect.stringContaining("in step 0: late") });
  expect((await frame(0)).status).toBe(200);
});
