import { clamp, synth, vec } from "motionsim";
import type { Car } from "./car.js";
import type { Step } from "./params.js";
import { skidOf } from "./traces.js";

// A running sound is a chain of grains, one every three steps, each fading in while the one before fades out.
const GRAIN_STEPS = 3;
const GRAIN = { seconds: 0.2, attack: 0.1, decay: 1 };

/** Engine notes from idle up. Each has whole cycles in a tenth of a second, so that its grains join in phase. */
const ENGINE = Array.from({ length: 12 }, (_, note) =>
  synth.layer(
    synth.tone({ ...GRAIN, frequency: 40 + 10 * note, wave: "saw", gain: 0.06 }),
    synth.tone({ ...GRAIN, frequency: 80 + 20 * note, wave: "triangle", gain: 0.06 }),
    synth.noise({ ...GRAIN, frequency: 200 + 40 * note, resonance: 2, gain: 0.05 }),
  ),
);

const squeal = synth.layer(
  synth.noise({ ...GRAIN, frequency: 1150, filter: "bandpass", resonance: 25, gain: 0.09 }),
  synth.noise({ ...GRAIN, frequency: 2100, filter: "bandpass", resonance: 8, gain: 0.04 }),
);

const gravel = synth.noise({ ...GRAIN, frequency: 900, crackle: 400, gain: 0.25 });

/** Keeps a car's engine and tyres sounding, as heard from the player's seat. */
export function cueCar(car: Car, player: Car, { tick, cue, random }: Step): void {
  if (tick % GRAIN_STEPS) return;
  const { body } = car;
  const gain = car === player ? 1 : 0.7 / (1 + vec.distance(body, player.body) / 120);
  const pan = clamp((body.x - player.body.x) / 200, -0.8, 0.8);
  // Sliding wheels spin up.
  const note = clamp(Math.round(0.7 * Math.abs(body.pace) + 3 * skidOf(car)), 0, ENGINE.length - 1);
  cue(ENGINE[note], { gain, pan });
  const scrub = car.onRoad ? skidOf(car) : Math.min(1, body.speed / 3);
  if (scrub > 0.1) cue(car.onRoad ? squeal : gravel, { gain: gain * scrub, pan, pitch: random.range(0.94, 1.06) });
}
