import { observeFramebuffers } from "../raster/framebuffer.js";
import { DisplayList, displayListOf } from "../raster/vector/display-list.js";
import { writePdf } from "../raster/vector/pdf.js";
import { writeSvg } from "../raster/vector/svg.js";
import type { Pixels } from "../sim/scene.js";
import type { SimulationHooks } from "../sim/simulation.js";
import type { Moment } from "../sim/timeline.js";
import { advance } from "./advance.js";
import { assetsOf } from "./assets.js";
import { Captions } from "./compose/captions.js";
import { Painter } from "./painter.js";
import type { SceneSource } from "./source.js";
import { startSimulation } from "./start-simulation.js";

export type VectorFormat = "svg" | "pdf";

export interface VectorFrameOptions {
  format: VectorFormat;
  /** The frame with its trails and motion blur, where it has any. They are embedded as pixels. */
  finished?: Pixels | undefined;
  hooks?: SimulationHooks | undefined;
}

/** One frame as an SVG or PDF file. Nothing else may draw on this thread meanwhile. */
export async function drawVectorFrame(
  source: SceneSource,
  spec: Parameters<typeof startSimulation>[1],
  moment: Moment,
  { format, finished, hooks }: VectorFrameOptions,
): Promise<Buffer> {
  observeFramebuffers((framebuffer, state) => {
    const list = new DisplayList(framebuffer, state);
    return (name, args) => list.observe(name, args);
  });
  try {
    const simulation = startSimulation(source, spec, hooks);
    const painter = new Painter(simulation, spec, assetsOf(source));
    if (simulation.settings.persist) await advance(simulation, moment.tick);
    painter.paint(moment);
    new Captions(spec, assetsOf(source)).paintOn(painter.framebuffer, moment.caption);
    const items = (displayListOf(painter.framebuffer.record) as DisplayList).items(finished);
    return (format === "svg" ? writeSvg : writePdf)(items, spec.width, spec.height);
  } finally {
    observeFramebuffers(undefined);
  }
}
