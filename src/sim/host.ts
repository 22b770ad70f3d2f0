import type { Generator, Random } from "./random-stream.js";
import type { AssetPaths, Scene } from "./scene.js";

/** What `Math.random`, `Date` and `performance.now` read. Each simulation puts its own here while its code runs. */
export interface Ambient {
  generator: Generator;
  /** Since frame 0. */
  seconds: number;
}

/** The variables outside the state that some functions can reach. */
export interface Variables {
  values: Map<string, unknown>;
  /** The names of those that the functions' text assigns to. */
  assigned: Set<string>;
  /** Whether the functions use private fields, which cannot be listed. */
  usesPrivateFields: boolean;
}

/** What can be learnt of the code that the user wrote. */
export interface OwnCode {
  /** The variables that the `draw` of these scenes can reach, also through the methods of objects in `holders`. */
  variablesOfDraw(scenes: Iterable<Scene>, holders: unknown[]): Variables;
  /** Whether an object is part of a package's insides, or holds one. */
  isOfPackage(object: object): boolean;
}

/** What a simulation needs of the place where its scene's code was evaluated. */
export interface SceneHost {
  /** The scene's name, for messages. */
  readonly name: string;
  /** Seconds that one call into the scene may take. */
  readonly timeLimit: number;
  readonly ambient: Ambient;
  /** Draws from `ambient.generator`. */
  readonly random: Random;
  /** The `assets` of each scene that was given to `defineScene`, in order, with the source file that gave it. */
  readonly definedAssets: { assets: AssetPaths; file: string | undefined }[];
  /** Absent for built-in scenes and pages. */
  readonly ownCode?: OwnCode;
  /** The memory of each piece of WebAssembly that the scene has started. */
  readonly memories: ReadonlySet<WebAssembly.Memory>;
  createGenerator(...key: (string | number)[]): Generator;
  /** Runs scene code. Whatever goes wrong becomes an error that names the place and `phase()`, such as "in step 55". */
  supervise<Result>(phase: () => string, work: () => Result): Result;
  /** What a promise comes to, or any other value as it is. The clock stands still, and timers fire early if they may. */
  settle<Value>(value: Value, mayFireTimers?: boolean): Awaited<Value>;
  /** Moves the clock on to `seconds`, and runs the promises, timers and animation frame that are due. */
  passTime(seconds: number): void;
  /** Runs code that is no part of the simulation. Timers that it leaves behind are dropped. */
  withoutTimers<Result>(work: () => Result): Result;
}
