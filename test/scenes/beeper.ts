import { defineScene, sounds, synth } from "motionsim";

/** A kilohertz at a quarter of full scale, from its very first sample. */
const steady = (seconds) => ({
  seconds,
  synthesize(samples, sampleRate) {
    for (let i = 0; i < samples.length; i++) samples[i] = 0.25 * Math.cos((2 * Math.PI * 1000 * i) / sampleRate);
  },
});

const kinds = {
  short: steady(0.1),
  long: steady(3),
  hiss: synth.noise({ seconds: 0.5, frequency: 4000 }),
  burst: sounds.fireworkBurst,
};

export default defineScene({
  size: [32, 32],
  duration: 4,
  period: 1.01,
  warmup: ({ warmup }) => warmup,
  trails: ({ trails }) => trails,
  params: { kind: "short", at: [2], copies: 1, gain: 1, pan: 0, pitch: 1, warmup: 0, trails: 0 },
  step(_, { params, tick, rate, cue }) {
    if (!params.at.some((seconds) => Math.round(seconds * rate) === tick)) return;
    for (let copy = 0; copy < params.copies; copy++) cue(kinds[params.kind], params);
  },
  draw() {},
});
