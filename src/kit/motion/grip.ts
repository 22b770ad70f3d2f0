import type { Pointer } from "../../sim/input.js";
import { stateView } from "../../sim/state/view.js";
import type { Body } from "./body.js";
import { type Vec, vec } from "./vec.js";

/** How a `Grip` takes hold. */
export interface GripOptions {
  /** Stage units beyond the body's radius within which a press takes it. Default 0. */
  reach?: number;
  /** A press anywhere takes the body and draws it to the pointer, so that a fixed input script cannot miss. */
  magnetic?: boolean;
}

const CENTRED: Vec = { x: 0, y: 0 };

/** Lets the pointer drag a body and throw it. Keep one in the state for each body. */
export class Grip {
  /** The way from the pointer to the body, while it is held. */
  #offset: Vec | null = null;
  #wasDown = false;

  /** Whether the pointer has the body. */
  get held(): boolean {
    return this.#offset !== null;
  }

  /**
   * Call it every step. While the body is held, this makes the step's move and returns true. The body's velocity
   * is then its last displacement, so letting go throws it.
   */
  drag(body: Body, pointer: Pointer, { reach = 0, magnetic = false }: GripOptions = {}): boolean {
    const pressed = pointer.down && !this.#wasDown;
    this.#wasDown = pointer.down;
    if (!pointer.down) this.#offset = null;
    if (pressed && (magnetic || vec.distance(body, pointer) <= body.radius + reach)) {
      this.#offset = vec.sub(body, pointer);
    }
    if (!this.#offset) return false;
    if (magnetic) this.#offset = vec.approach(this.#offset, CENTRED, 1 + 0.3 * vec.length(this.#offset));
    body.moveTo(vec.add(pointer, this.#offset));
    return true;
  }

  [stateView](): { offset: Vec | null; pressed: boolean } {
    return { offset: this.#offset, pressed: this.#wasDown };
  }
}
