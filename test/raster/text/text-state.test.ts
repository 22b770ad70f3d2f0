import { expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../support/browser.js";
import { succeed } from "../../support/cli.js";
import { sceneFolder } from "../../support/scene.js";

/** Sets and reads the text settings, with drawing in between. It runs in a scene and in Chromium. */
const PROBE = `(ctx) => {
  const seen = [];
  const look = () => {
    ctx.fillText("a∇", 0, 0.5);
    seen.push([ctx.font, ctx.fontStretch, ctx.fontVariantCaps, ctx.lang].join(" | "));
  };
  look();
  for (const font of [
    "x-large serif", "larger Arial", "150% 'A b', c  d, SERIF", "italic small-caps 600 condensed 12pt/2 Georgia",
    "12px", "inherit", "bold 1e1PX 'x,y'", "calc(10px + 1em) monospace", "normal normal 400 0.5in 'serif'", "", "0 a",
  ]) {
    ctx.font = font;
    look();
  }
  ctx.font = "20px Helvetica";
  look();
  ctx.save();
  Object.assign(ctx, { font: "bold 30px Courier", lang: "tr", fontVariantCaps: "small-caps", fontStretch: "expanded" });
  look();
  ctx.restore();
  look();

  const plain = ctx.measureText("a b").width;
  const spaced = () => seen.push([ctx.letterSpacing, ctx.wordSpacing, Math.round(ctx.measureText("a b").width - plain)]);
  spaced();
  Object.assign(ctx, { letterSpacing: "3px", wordSpacing: "0.5em" });
  ctx.letterSpacing = "wide";
  spaced();
  ctx.save();
  ctx.letterSpacing = "-1PX";
  ctx.wordSpacing = "1px";
  spaced();
  ctx.restore();
  spaced();
  ctx.reset();
  look();
  seen.push(ctx.letterSpacing);
  return seen;
}`;

test("text settings read back as in Chromium, at scale 2", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const expected = await page.evaluate(`(${PROBE})(document.createElement("canvas").getContext("2d"))`);
  const cwd = sceneFolder(`size: [40, 20], draw(ctx) { console.log(JSON.stringify((${PROBE})(ctx))) }`);
  const { stdout, stderr } = await succeed(["still", "scene.ts", "--size", "80x40", "--quiet"], { cwd });
  expect(expected[1]).toMatch(/^24px serif/);
  expect(JSON.parse((stdout + stderr).match(/^\[.*/m)[0])).toEqual(expected);
});
