import { UsageError } from "../../base/errors.js";
import type { Simulation } from "../simulation.js";
import { findOpaque } from "./inspect.js";

/** Refuses a state that its hash cannot vouch for. For commands that rely on the hash. */
export function requireObservable(simulation: Simulation): void {
  const path = simulation.scene.observe ? undefined : findOpaque(simulation.state);
  if (!path) return;
  throw new UsageError(
    `${simulation.name}: ${path} hides its data in closures or private fields, so the state hash cannot see it. ` +
      "Give the scene an observe(state) that returns the data, such as its nodes' positions.",
  );
}
