import { UsageError } from "../../base/errors.js";
import type { Scene } from "../scene.js";
import { hashState } from "./hash.js";
import { isObject } from "./view.js";

const IN_PLACE = "step has to change the state that it is given, as in step(state) { state.x += 5; }";
const WRAP = "Keep it in an object, as in init: () => ({ x: 0 }).";

const isPlainValue = (state: unknown) => ["number", "string", "boolean", "bigint"].includes(typeof state);

/** Refuses a state that `step` assigns to, which changes only its own copy. */
export function checkFirstState(state: unknown, { step }: Scene, name: string): void {
  if (!step || !isPlainValue(state)) return;
  const [, parameter, body] = /^[^(]*\((\w+)(.*)/s.exec(String(step)) ?? [];
  const assignment = `(?<![.\\w])${parameter}(\\+\\+|--| [-+*/%|&^?]*= )|(\\+\\+|--)${parameter}\\b`;
  if (!parameter || !new RegExp(assignment).test(body)) return;
  throw new UsageError(`${name}: the state is a ${typeof state}, which step cannot change. ${WRAP}`);
}

const shapeOf = (value: unknown) => (isObject(value) ? Object.keys(value).sort().join() : typeof value);

/**
 * Refuses a `step` that returns the next state, which would be lost. An arrow function returns something anyway, as
 * `(s) => s.x++` and `(s) => s.trail.shift()` do, so only a value that looks like the state counts.
 */
export class StepResults {
  /** The state's hash after the last step that returned what may be a part of it. */
  #hash: string | undefined;
  /** Whether the state has been seen to change in such a step. */
  #changes = false;

  check(result: unknown, state: unknown): void {
    if (result === state || typeof result !== typeof state) return;
    if (isPlainValue(state)) throw new Error(`the state is a ${typeof state}, which step cannot change. ${WRAP}`);
    if (!isObject(result) || !isObject(state) || Object.getPrototypeOf(result) !== Object.getPrototypeOf(state)) return;
    if (this.#isNextState(result as Record<string, unknown>, state as Record<string, unknown>)) {
      throw new Error(`step returned a new state, which would be ignored. ${IN_PLACE}`);
    }
  }

  #isNextState(result: Record<string, unknown>, state: Record<string, unknown>): boolean {
    const isList = Array.isArray(state) || ArrayBuffer.isView(state);
    if (isList && (!result.length || shapeOf(result[0]) !== shapeOf(state[0]))) return false;
    if (isList && result.length === state.length) {
      return Array.prototype.some.call(result, (item, i) => !Object.is(item, state[i]));
    }
    if (!isList) {
      const [given, held] = [Object.keys(result), Object.keys(state)];
      if (!given.some((key) => key in state) || Object.values(state).includes(result)) return false;
      if (held.every((key) => key in result)) return given.some((key) => !Object.is(result[key], state[key]));
    }
    // Some of the fields, or another number of items: it is meant as the state only if nothing else moves the state.
    if (this.#changes) return false;
    const before = this.#hash;
    this.#hash = hashState(state);
    this.#changes = before !== undefined && before !== this.#hash;
    return before === this.#hash;
  }
}
