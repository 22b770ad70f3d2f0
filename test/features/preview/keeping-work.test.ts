import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { tempFolder } from "../../support/cli.js";
import { startPreview } from "./start-preview.js";
import {
  enter,
  eventually,
  frameOf,
  openPreview,
  PLAYABLE,
  pausedAt,
  playLive,
  playOn,
  showFrame,
  textOf,
  useBrowser,
} from "./tab.js";

useBrowser();

const inputOf = (page) => eventually(() => page.$eval("#input", (select) => select.selectedOptions[0].text));
const playsIn = (cwd) => readdirSync(cwd).filter((name) => name.includes("-play-"));

test("a preset keeps the tuning that it does not set, and the address holds the settings and the frame", async () => {
  const { page, openTab } = await openPreview(["spring", "--scale", "0.1", "--fps", "10"], tempFolder());
  await showFrame(page, 12);
  await enter(page, "param-radius", "40");
  await page.selectOption("#preset", "rail");
  await textOf(page, "command").toContain("--set radius=40 --preset rail");
  await enter(page, "seed", "plum");
  await enter(page, "param-friction", "0.5");
  await enter(page, "size", "64x36");
  await textOf(page, "pixels").toBe("64 × 36");
  await eventually(() => page.url()).toMatch(/size=64x36&frame=12&paused$/);
  const [command, hash] = [await page.textContent("#command"), await pausedAt(page, 12)];
  expect(command).toMatch(/--seed plum --set radius=40 --set friction=0.5 --preset rail --fps 10 --size 64x36$/);

  await page.reload();
  for (const tab of [page, await openTab(page.url())]) {
    expect(await pausedAt(tab, 12)).toBe(hash);
    expect([await tab.textContent("#command"), await tab.inputValue("#param-radius")]).toEqual([command, "40"]);
  }
});

test("a tab outlives its server, and carries on with a saved play and an unsaved one", async () => {
  const cwd = tempFolder({ "toy.js": PLAYABLE, "other.js": PLAYABLE });
  const first = await openPreview(["toy.js"], cwd);
  const { page, url } = first;
  const { port } = new URL(url);
  await showFrame(page, 0);
  await page.click("#record");
  await playLive(page, 5);
  await page.keyboard.press("Escape");
  await inputOf(page).toBe("toy-play-1.yaml");
  const hash = await showFrame(page, 4);

  await first.stop();
  await textOf(page, "fault-title").toBe("The preview has stopped");
  expect(await page.textContent("#fault-message")).toBe(`motionsim preview ./toy.js --port ${port}`);
  expect(await page.isVisible("#other-scene")).toBe(false);
  const second = await startPreview(["toy.js"], { cwd });
  expect(second.url).toBe(url);
  await page.waitForSelector("#fault", { state: "hidden" });
  await showFrame(page, 3);
  expect(await showFrame(page, 4)).toBe(hash);
  expect(await page.textContent("#command")).toContain("--input ./toy-play-1.yaml");

  await page.click("#control");
  await playLive(page, 3);
  await page.keyboard.press("Escape");
  await second.stop();
  const other = await startPreview(["other.js", "--port", port], { cwd });
  await textOf(page, "fault-title").toContain("another scene");
  await other.stop();
  // A flag that is new applies to the open tab.
  await startPreview(["toy.js", "--seed", "7"], { cwd });
  await textOf(page, "command").toContain("--seed 7");
  await page.click("#save");
  await inputOf(page).toBe("toy-play-2.yaml");
});

test("no unsaved play goes without asking, and saved ones can be picked again", async () => {
  const cwd = tempFolder({ "toy.js": PLAYABLE });
  const { page } = await openPreview(["toy.js"], cwd);
  await showFrame(page, 0);
  await page.click("#picture");
  await playLive(page, 3);
  await page.click("#record");
  await page.getByRole("dialog").getByText("Cancel").click();
  await inputOf(page).toBe("Unsaved play");
  expect(playsIn(cwd)).toEqual([]);
  await page.click("#record");
  await page.getByText("Save it", { exact: true }).click();
  await page.waitForSelector("body.recording");
  expect(playsIn(cwd)).toEqual(["toy-play-1.yaml"]);

  await page.keyboard.down("ArrowUp");
  await playLive(page, 5);
  await page.keyboard.up("ArrowUp");
  await page.locator("#play").dispatchEvent("click");
  await textOf(page, "hash").toMatch(/\w{16}/);
  const [frame, hash] = [await frameOf(page), await page.textContent("#hash")];
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
  expect(await pausedAt(page, frame)).toBe(hash);
  await page.dblclick("#save");
  await inputOf(page).toBe("toy-play-2.yaml");

  await page.click("#picture");
  await textOf(page, "toast").toContain("Take control");
  await inputOf(page).toBe("toy-play-2.yaml");
  await page.selectOption("#input", "");
  await enter(page, "seed", "9");
  await textOf(page, "command").toBe("motionsim render ./toy.js --seed 9");
  await page.selectOption("#input", "./toy-play-2.yaml");
  await textOf(page, "last").toBe(`${frame}`);
  await page.click("#replay");
  await textOf(page, "command").toBe(`motionsim render ./toy.js --input ./toy-play-2.yaml --frames ${frame + 1}`);
  expect(await showFrame(page, frame)).toBe(hash);

  await page.click("#record");
  await playLive(page, 2);
  await page.dblclick("#record");
  await inputOf(page).toBe("toy-play-3.yaml");
  expect(playsIn(cwd)).toEqual([1, 2, 3].map((number) => `toy-play-${number}.yaml`));
});

test("a long seek shows its progress and gives way, and a wrong value is refused at its field", async () => {
  const { page } = await openPreview(["fireworks", "--scale", "0.1", "--time-limit", "1h"], tempFolder());
  await page.setViewportSize({ width: 720, height: 600 });
  await showFrame(page, 2);
  await enter(page, "duration", "9h");
  await textOf(page, "last").toBe("971999");
  // The end is over ten minutes of steps away, so only a seek that gives way lets this test finish.
  await page.locator("#picture").press("End");
  await textOf(page, "waiting-text").toMatch(/^To frame 971999: \d+%$/);
  await page.keyboard.press("Home");
  await pausedAt(page, 0);
  await page.keyboard.press("End");
  await eventually(() => page.url()).toContain("frame=971999");
  await page.reload();
  await page.waitForSelector("#seek-progress");
  await enter(page, "duration", "0.2s");
  await pausedAt(page, 5);
  expect([await page.textContent("#last"), await page.isVisible("#waiting")]).toEqual(["5", false]);

  const command = await page.textContent("#command");
  const isInView = (id) =>
    page.$eval(`#${id}`, (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return [top + 4, bottom - 4].every((y) => document.elementFromPoint((left + right) / 2, y) === element);
    });
  for (const [width, id, value, complaint] of [
    [720, "param-sparks", "99999", /"sparks" must be from 1 to 5000/],
    [720, "param-sparks", "many", /"sparks" must be a number, not "many"/],
    [360, "param-sparks", "", /"sparks" must be a number, not ""/],
    [360, "duration", "soon", /^Length must be a length of time/],
    [360, "size", "8000p", /over the limit of 8192/],
  ]) {
    await page.setViewportSize({ width, height: 600 });
    await enter(page, id, value);
    await page.waitForSelector(`#complaint-${id}`);
    await textOf(page, `complaint-${id}`).toMatch(complaint);
    expect([await isInView(`complaint-${id}`), await isInView("picture")]).toEqual([true, true]);
    expect(await page.textContent("#command")).toBe(command);
  }
  expect((await page.locator("#scrubber").boundingBox()).width).toBeGreaterThan(300);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await enter(page, "param-sparks", "30");
  await textOf(page, "command").toContain("--set sparks=30");
  expect(await page.locator("#complaint-param-sparks").count()).toBe(0);
});

test("tabs do not undo each other's steps, seven can be open, and a hidden one rests", async () => {
  const scene = `export default { size: [8, 8], rate: 10, duration: 9000, init() { console.error("started"); }, draw() {} }`;
  const { page, url, openTab, output } = await openPreview(["tiny.js"], tempFolder({ "tiny.js": scene }));
  await playOn(page, 1);
  const later = await openTab(`${url}?frame=5000`);
  await eventually(() => frameOf(later)).toBeGreaterThan(5000);
  await Promise.all([playOn(page, 6), playOn(later, 6)]);
  expect(output().stderr.match(/started/g)).toHaveLength(2);

  // A headless tab is never hidden by itself.
  const setHidden = (value) =>
    later.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await playOn(page, 6);
  const requests = [];
  later.on("request", (request) => requests.push(request.url()));
  const tabs = await Promise.all([1, 2, 3, 4, 5].map((frame) => openTab(`${url}?frame=${frame}&paused`)));
  await Promise.all(tabs.map((tab, index) => pausedAt(tab, index + 1)));
  await playOn(page, 2);
  expect(requests).toEqual([]);
  await setHidden(false);
  await playOn(later, 2);
});
