import { createHash } from "node:crypto";
import { type Generator, type Random, randomFrom, restoreGenerator } from "./random-stream.js";

export type { Random };

/** The first state of the generator named by `key`, hashed because small seeds give xoroshiro correlated first draws. */
export function generatorState(...key: (string | number)[]): number[] {
  const digest = createHash("sha256").update(JSON.stringify(key)).digest();
  return [0, 4, 8, 12].map((offset) => digest.readInt32LE(offset));
}

export const createGenerator = (...key: (string | number)[]): Generator => restoreGenerator(generatorState(...key));

/** A stream of its own, named by `key`: for scenery that should not change when the simulation's draws do. */
export const createRandom = (...key: (string | number)[]): Random => randomFrom({ generator: createGenerator(...key) });
