import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { simulate } from "motionsim";
import { describe, expect, test } from "vitest";
import { root, succeed, tempFolder } from "../support/cli.js";

const example = (name) => join(root, "examples", `${name}.ts`);

describe("other people's physics", () => {
  test("matter-js reaches its pinned state, with every shape still in the drum", async () => {
    const { hash, observed } = await simulate(example("tumbler"), { frames: 300 });
    expect(observed.filter(({ x, y }) => Math.hypot(x - 240, y - 240) < 196).length).toBe(60);
    expect([hash, observed[0].x.toFixed(2)]).toEqual(["ee479b7597054ef0", "114.92"]);
  });

  test("d3-force reaches its pinned state, with every node on the stage", async () => {
    const { hash, observed } = await simulate(example("network"), { frames: 240 });
    expect(observed.filter(({ x, y }) => x > 0 && x < 640 && y > 0 && y < 360).length).toBe(220);
    expect([hash, observed[0].x.toFixed(2)]).toEqual(["084d3cc8b2a6f1e5", "321.41"]);
  });

  test("Rapier reaches its pinned state, with the ball on its rope and the tower down", async () => {
    const { hash, observed } = await simulate(example("tower"), { frames: 301 });
    const [ball, ...bricks] = observed;
    expect(Math.hypot(ball.x - 9.5, ball.y - 0.8)).toBeCloseTo(8, 1);
    expect(Math.min(...bricks.map(({ y }) => y))).toBeGreaterThan(7);
    // The same on x64, arm64 and Windows.
    expect([hash, ball.x.toFixed(2)]).toEqual(["fe9c4aa85c3989e5", "6.60"]);
  });

  test.each(["tumbler", "network"])("%s renders the same bytes on 1, 2 and 4 workers", async (name) => {
    const renders = [];
    for (const jobs of [1, 2, 4]) {
      const folder = tempFolder();
      await succeed(["render", example(name), "-o", `${folder}/`, "--frames", 48, "--scale", 0.2, "--jobs", jobs]);
      renders.push(readdirSync(folder).map((file) => readFileSync(join(folder, file), "base64")));
    }
    expect(new Set(renders[0]).size).toBe(48);
    expect(renders.slice(1)).toEqual([renders[0], renders[0]]);
  });
});
