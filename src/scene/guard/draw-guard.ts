import { SceneError } from "../../base/errors.js";
import type { Simulation } from "../../sim/simulation.js";
import { isDue } from "../../sim/state/observable.js";
import { type Change, proxiesAnd, Snapshot } from "../../sim/state/snapshot.js";
import type { Moment } from "../../sim/timeline.js";
import type { Framing } from "../compose/framing.js";
import { DRAW_ADVICE } from "./advice.js";
import { type Drawer, findCarried, variablesOf } from "./carried.js";
import { noteNaN } from "./nan-note.js";

/** The part of a state that `observe` leaves out is checked around every draw up to this many values. */
const SMALL_STATE = 2000;
const EARLY_FRAMES = 3;

/** A `draw` that changes what is at `path`. */
export class DrawError extends SceneError {
  constructor(
    readonly path: string,
    message: string,
  ) {
    super(message);
  }
}

/** Reading a physics world can fill a cache in it (matter-js's `allBodies` does). Emptying it again is harmless. */
function lastingChange(find: () => Change | undefined): Change | undefined {
  for (;;) {
    const change = find();
    if (!change?.wasNull || !/\.cache\.\w+$/.test(change.path)) return change;
    if (!Reflect.set(change.chain.at(-1) as object, change.key, null)) return change;
  }
}

/**
 * Refuses a `draw` that changes the simulation, or carries something from one frame to the next. A change to the state
 * is always a fault. One to a variable or inside a package may be a cache or scratch space, so it is put to a test.
 */
export class DrawGuard {
  readonly #drawer: Drawer;
  readonly #simulation: Simulation;
  readonly #isKept: boolean;
  #draws = 0;
  readonly #observed = new Snapshot();
  /** The whole state of a scene with `observe`, and whether it was taken for this draw. */
  readonly #whole = new Snapshot();
  #hasWhole = false;
  /** The parts of the state that packages have changed during a draw. */
  readonly #packageParts = new WeakSet<object>();
  readonly #variables = new Map<string, Snapshot>();
  /** The paths of changes that await the test, and the variables that have had it. */
  #suspects: string[] = [];
  readonly #tested = new Set<string>();
  #hasNotedNaN = false;
  #hadNaN = false;

  /** A scene whose canvas is kept may change anything, so it is only watched for NaN. */
  constructor(drawer: Drawer, isKept: boolean) {
    this.#isKept = isKept;
    this.#drawer = drawer;
    this.#simulation = drawer.simulation;
  }

  /** Call this just before `draw`. */
  remember(): void {
    const simulation = this.#simulation;
    const due = isDue(++this.#draws);
    if (this.#isKept && !(due && simulation.host.ownCode)) return;
    this.#observed.searchesArrays = due;
    this.#observed.take(simulation.observe());
    if (this.#isKept) return;
    this.#hasWhole = !!simulation.scene.observe && (due || this.#whole.size <= SMALL_STATE);
    if (this.#hasWhole) this.#whole.take(simulation.state, proxiesAnd(this.#packageParts));
    if (!due || !simulation.startTwin) return;
    const { values, usesPrivateFields } = variablesOf(this.#drawer);
    if (usesPrivateFields) this.#suspect("#", "a private field");
    for (const [name, value] of values) {
      if (!this.#tested.has(name)) this.#variables.set(name, new Snapshot().take(value, proxiesAnd()));
    }
  }

  /** Call this just after it. */
  check(moment: Moment): void {
    if (this.#isKept) return;
    const simulation = this.#simulation;
    const { state, host } = simulation;
    const change = lastingChange(() => this.#observed.change(simulation.observe()));
    const unobserved = this.#hasWhole ? lastingChange(() => this.#whole.change(state)) : undefined;
    // A path in the state tells the user more than one in what `observe` made of it.
    if (change) this.#refuse((unobserved ?? change).path, moment, "Frames are drawn in any order.");
    if (unobserved) {
      const part = unobserved.chain.slice(1).find((object) => host.ownCode?.isOfPackage(object));
      if (!part) this.#refuse(unobserved.path, moment, "Frames are drawn in any order.");
      this.#packageParts.add(part);
      this.#suspect(unobserved.path, unobserved.path);
    }
    if (this.#variables.size === 0) return;
    for (const [name, value] of variablesOf(this.#drawer).values) {
      const path = this.#variables.get(name)?.change(value, name)?.path;
      if (path) this.#suspect(name, path);
    }
    this.#variables.clear();
  }

  /** Call this once the frame is drawn. It may run the scene a second time, so no time limit should be running. */
  review(moment: Moment, framing: Framing): void {
    const { hasNaN } = this.#observed;
    if (!this.#hasNotedNaN && hasNaN && (!this.#hadNaN || isDue(this.#draws))) {
      this.#hasNotedNaN = noteNaN(this.#simulation);
    }
    this.#hadNaN = hasNaN;
    // The first frames of a run from the start are right whatever they carry, and have too little past to show it.
    const isEarly = moment.frame < Math.min(this.#draws, EARLY_FRAMES);
    if (this.#suspects.length === 0 || isEarly || !this.#simulation.startTwin) return;
    const carried = findCarried(this.#drawer, moment, this.#draws > 1, framing);
    if (carried) {
      const path = carried.path ?? this.#suspects.slice(0, 4).join(", ");
      this.#refuse(path, moment, "A frame then depends on which frames were drawn before it.");
    }
    this.#suspects = [];
  }

  #suspect(name: string, path: string): void {
    if (!this.#tested.has(name)) this.#suspects.push(path);
    this.#tested.add(name);
  }

  #refuse(path: string, { frame, tick }: Moment, why: string): never {
    throw new DrawError(
      path,
      `${this.#simulation.name}: draw changed ${path} at frame ${frame} (step ${tick}). ${why} ${DRAW_ADVICE}`,
    );
  }
}
