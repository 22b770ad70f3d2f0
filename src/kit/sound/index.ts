import { delay, echo, layer, sequence } from "./combine.js";
import { noise } from "./noise.js";
import { tone } from "./tone.js";

export type { EchoOptions } from "./combine.js";
export { sounds } from "./effects.js";
export type { Envelope, Sweep } from "./envelope.js";
export type { NoiseOptions } from "./noise.js";
export type { ToneOptions } from "./tone.js";

/** Makes sounds to `cue`: two sources, and four ways to put sounds together. */
export const synth = Object.freeze({ tone, noise, layer, delay, sequence, echo });
