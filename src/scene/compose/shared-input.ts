import type { Embedding } from "../../kit/compose/embed.js";
import type { Pointer } from "../../sim/input.js";
import type { Simulation } from "../../sim/simulation.js";

/** Makes a held simulation see the holder's keys, and its pointer in the held one's own units. */
export function shareInput(holder: Simulation, held: Simulation, { rectangle, cover }: Embedding): void {
  const { width, height } = held.settings;
  const scale = (cover ? Math.max : Math.min)(rectangle.width / width, rectangle.height / height);
  const left = rectangle.x + (rectangle.width - width * scale) / 2;
  const top = rectangle.y + (rectangle.height - height * scale) / 2;
  const inside = ({ x, y, down }: Pointer) => ({ x: (x - left) / scale, y: (y - top) / scale, down });
  const [from, to] = [holder.input, held.input];
  to.pointer = to.previousPointer = inside(from.pointer);
  to.play = () => {
    to.previousPointer = to.pointer;
    to.pointer = inside(from.pointer);
    to.keys.clear();
    for (const key of from.keys) to.keys.add(key);
  };
}
