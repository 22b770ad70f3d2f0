import { loadScene } from "./load-scene.js";
import { parseFields } from "./recipe/fields.js";
import type { Options } from "./recipe/options.js";
import { resolveSpec } from "./recipe/resolve-spec.js";
import { startRenderPool } from "./render-pool.js";

/** A scene's trace, as text that ends with a whole line each time. */
export async function* traceScene(scene: string, options: Options, signal?: AbortSignal): AsyncGenerator<string> {
  const { timeLimit } = options;
  const fields = options.fields === undefined ? undefined : parseFields(options.fields);
  const pool = startRenderPool(1);
  try {
    const loaded = await loadScene(scene, pool, { timeLimit, signal });
    const spec = await resolveSpec(loaded, options);
    for (let frame = spec.start; frame < spec.start + spec.frames; ) {
      const lines = await pool.run("traceLines", { source: loaded.source, spec, frame, fields, timeLimit }, signal);
      frame += lines.length;
      yield `${lines.join("\n")}\n`;
    }
  } finally {
    await pool.close();
  }
}
