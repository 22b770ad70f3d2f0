// Compiled, and never run, against the installed package's declarations.
import { Body, defineScene, frames, render, simulate, still } from "motionsim";

const scene = defineScene({
  params: { gravity: 0.5, mode: { default: "ease", choices: ["ease", "constant"] } },
  init: () => ({ y: 0, ball: new Body({}), speeds: new Float32Array(2), names: new Set<string>() }),
  draw() {},
});

const { state, params } = await simulate<typeof scene>("./scene.ts", { set: { gravity: 1, mode: "constant" } });
state satisfies { y: number; ball: { x: number }; speeds: Float32Array; names: string[] };
params.mode satisfies "ease" | "constant";
// @ts-expect-error
state.y satisfies string;
// @ts-expect-error
state.missing;
// @ts-expect-error: the copy has no methods.
state.ball.move();
// @ts-expect-error
await render<typeof scene>("./scene.ts", { set: { gravty: 1 } });
// @ts-expect-error
await still<typeof scene>("./scene.ts", { set: { gravity: "much" } });
// @ts-expect-error
frames<typeof scene>("./scene.ts", { set: { mode: "jump" } });
// @ts-expect-error
await render("snow", { format: "bmp" });
// @ts-expect-error
await simulate(scene);

const { recipe, data, width } = await still("snow", { set: { anything: 1 } });
new ImageData(data, width);
// @ts-expect-error: it is typed all the way down, with no development dependency installed.
recipe.encoding.quality satisfies number;
