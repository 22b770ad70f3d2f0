import { messageOf, SceneError, UsageError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { decodeSound, SAMPLE_RATE } from "../../encode/wav.js";
import type { SceneSource } from "../../scene/source.js";
import { createRandom } from "../../sim/random.js";
import type { Sound } from "../../sim/scene.js";
import type { Simulation } from "../../sim/simulation.js";

/** A sound at `SAMPLE_RATE`; stereo is interleaved. */
export interface Samples {
  data: Float32Array;
  channels: 1 | 2;
}

/** By simulation first: the kit's own sounds outlive a render, and their noise depends on its seed. */
const known = new WeakMap<Simulation, { synthesized: WeakMap<Sound, Samples>; decoded: Map<string, Samples> }>();

/** What a cued sound is made from. */
export interface SoundOrigin {
  source: SceneSource;
  simulation: Simulation;
  seed: string;
}

/** The samples of a cued sound, computed once for a simulation. */
export async function samplesOf(sound: Sound | string, origin: SoundOrigin): Promise<Samples> {
  const { synthesized, decoded } = known.get(origin.simulation) ?? { synthesized: new WeakMap(), decoded: new Map() };
  known.set(origin.simulation, { synthesized, decoded });
  if (typeof sound === "string") {
    if (!decoded.has(sound)) decoded.set(sound, await decodeAsset(sound, origin));
    return decoded.get(sound) as Samples;
  }
  if (!synthesized.has(sound)) synthesized.set(sound, synthesize(sound, origin));
  return synthesized.get(sound) as Samples;
}

async function decodeAsset(name: string, { source }: SoundOrigin): Promise<Samples> {
  const asset = source.assets.find((candidate) => candidate.name === name);
  if (asset?.kind !== "sound") throw new SceneError(`${source.name} cues "${name}", which is not a sound.`);
  try {
    const data = await decodeSound(asset.path, LIMITS.soundSeconds + 1);
    if (data.length > 2 * SAMPLE_RATE * LIMITS.soundSeconds)
      throw new Error(`it lasts over ${LIMITS.soundSeconds} seconds`);
    return { data, channels: 2 };
  } catch (error) {
    throw new UsageError(`Cannot load the sound "${name}" from ${asset.path}: ${messageOf(error)}`);
  }
}

function synthesize(sound: Sound, { simulation, seed }: SoundOrigin): Samples {
  return simulation.isolated("in a sound", ["sound"], 0, () => {
    if (!(sound.seconds > 0 && sound.seconds <= LIMITS.soundSeconds)) {
      throw new RangeError(`a sound lasts more than 0 and up to ${LIMITS.soundSeconds} seconds, not ${sound.seconds}`);
    }
    const data = new Float32Array(Math.ceil(sound.seconds * SAMPLE_RATE));
    sound.synthesize(data, SAMPLE_RATE, createRandom(seed, "sound"));
    if (!data.every(Number.isFinite)) throw new RangeError("a sound has samples that are not finite");
    return { data, channels: 1 };
  });
}
