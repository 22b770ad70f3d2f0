import type { ParamValue } from "../../../sim/params.js";
import { resetControl } from "./elements/controls.js";
import { host, refuse } from "./host.js";

interface Variable {
  literal: unknown;
  /** Undefined for a constant. */
  assign: ((value: unknown) => void) | undefined;
}

const variables = new Map<string, Variable>();

/** A control of the same name may hold another type, and then only the control is set. */
const fitted = (given: unknown, literal: unknown) =>
  typeof given !== typeof literal ? literal : Array.isArray(given) ? [...given] : given;

/** Stands around the literal that a top-level variable starts as, and returns what it starts as in this run. */
export function variable(name: string, literal: unknown, assign?: Variable["assign"]): unknown {
  variables.set(name, { literal, assign });
  return Object.hasOwn(host.overrides, name) ? fitted(host.overrides[name], literal) : literal;
}

/** Changes a variable or a control while the page runs, as an input script may. */
export function setParam(name: string, value: ParamValue): void {
  const known = variables.get(name);
  if (known && !known.assign) refuse(`the input script changes ${name}, which is a const. Declare it with let.`);
  known?.assign?.(fitted(value, known.literal));
  host.overrides[name] = value;
  resetControl(name);
}
