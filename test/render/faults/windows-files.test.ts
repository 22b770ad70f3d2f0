// What Windows does differently with files. Every test holds on the other systems too.
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { move } from "../../../src/base/files.js";
import { frameFileName } from "../../../src/encode/png/files.js";
import { publish } from "../../../src/render/output/publish.js";
import { checkTarget } from "../../../src/render/output/target.js";
import { tempFolder } from "../../support/cli.js";

function actAsWindows() {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
}

test("an output that another program has open for a moment is replaced", async () => {
  const cwd = tempFolder({ "a.gif": "older", "new/a.gif": "newer" });
  const scanner = `const [fs, { parentPort, workerData }] = [require("node:fs"), require("node:worker_threads")];
    setTimeout(fs.closeSync, 200, fs.openSync(workerData));
    parentPort.postMessage("open");`;
  await once(new Worker(scanner, { eval: true, workerData: join(cwd, "a.gif") }), "message");
  await publish(join(cwd, "new/a.gif"), join(cwd, "a.gif"));
  expect(readFileSync(join(cwd, "a.gif"), "utf8")).toBe("newer");
});

test("a rename that fails for another reason keeps its own error", () => {
  const cwd = tempFolder();
  actAsWindows();
  expect(() => move(join(cwd, "absent"), join(cwd, "a"))).toThrow(expect.objectContaining({ code: "ENOENT" }));
});

test("the empty folder of a swap that was killed in its last moment holds up no render", async () => {
  const frame = frameFileName(0);
  const cwd = tempFolder({ [`new/out/${frame}`]: "newer" });
  mkdirSync(join(cwd, "out/.motionsim-swap"), { recursive: true });
  await publish(join(cwd, "new/out"), join(cwd, "out"));
  expect(readdirSync(join(cwd, "out"))).toEqual([frame]);
});

test("a name that Windows cannot store is refused there before any work", () => {
  const cwd = tempFolder();
  const check = (name) => checkTarget({ out: join(cwd, name), format: "gif", reads: [] });
  actAsWindows();
  expect(() => check("12:30.gif")).toThrow("Windows allows no : in a name");
  expect(() => check("why?/a.gif")).toThrow("Windows allows no ? in a name");
  expect(check("Zoë's #1.gif")).toBe(false);
});
