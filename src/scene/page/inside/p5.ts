// The two ways in which p5 runs otherwise than in a browser.
import { host } from "./host.js";

type Filter = (this: unknown, ...values: unknown[]) => unknown;
type Filtering = { prototype: { filter?: Filter; createFilterShader?: unknown } };
type P5 = Filtering & { disableFriendlyErrors?: boolean; Graphics?: Filtering };

/** Pixels. The shader has this default, and the loop has none. */
const USUAL_BLUR = 3;

const adjusted = new WeakSet<P5>();

/** p5 has each named filter as a WebGL shader, and as a loop over the pixels, which a last argument of `false` asks for. */
function filterWithoutWebGl({ prototype }: Filtering): void {
  const { filter } = prototype;
  if (!filter) return;
  prototype.filter = function (...values) {
    const [name, amount] = values;
    if (typeof name !== "string" || values.at(-1) === false) return filter.apply(this, values);
    host.note("p5's filter() runs without WebGL, so the picture can differ a little from a browser's.");
    return filter.call(this, name, typeof amount !== "number" && name === "blur" ? USUAL_BLUR : amount, false);
  };
}

/** Call this after each script, which may have been p5. */
export function adjustP5(): void {
  const p5: P5 | undefined = Reflect.get(globalThis, "p5");
  if (!p5?.prototype) return;
  // The unminified p5 checks the arguments of every call, which takes longer than drawing.
  p5.disableFriendlyErrors = true;
  // Before 1.8, it has only the loops.
  if (adjusted.has(p5) || !p5.prototype.createFilterShader) return;
  adjusted.add(p5);
  for (const kind of [p5, p5.Graphics]) if (kind) filterWithoutWebGl(kind);
}
