import { delay, echo, layer, sequence } from "./combine.js";
import { noise } from "./noise.js";
import { tone } from "./tone.js";

/** A struck note: a triangle wave with a short-lived octave over it. */
const pluck = (frequency: number, seconds: number) =>
  layer(
    tone({ seconds, frequency, wave: "triangle", decay: 3, gain: 0.22 }),
    tone({ seconds: seconds / 2, frequency: 2 * frequency, decay: 4, gain: 0.08 }),
  );

/** Ready-made effects. Vary a cue's `pitch` a little so that repeats do not sound alike. */
export const sounds = Object.freeze({
  /** A shell leaving its tube and whistling upward; 1.1 seconds. */
  fireworkWhistle: layer(
    noise({ seconds: 0.22, frequency: [900, 120], decay: 4, gain: 0.22 }),
    noise({ seconds: 1.1, frequency: [1100, 2000, 2500], filter: "bandpass", resonance: 30, attack: 0.25, gain: 0.12 }),
    tone({ seconds: 1.1, frequency: [1100, 2000, 2500], vibrato: { rate: 23, depth: 0.012 }, attack: 0.3, gain: 0.05 }),
    noise({ seconds: 0.9, frequency: 5000, filter: "highpass", attack: 0.05, gain: 0.03 }),
  ),
  /** A bang that rolls away, then crackling sparks; 2.2 seconds. */
  fireworkBurst: layer(
    noise({ seconds: 0.09, frequency: [6000, 1200], attack: 0.001, decay: 4, gain: 0.3 }),
    tone({ seconds: 0.5, frequency: [120, 48, 38], decay: 4, gain: 0.3 }),
    echo(noise({ seconds: 1.4, frequency: [1100, 220, 110, 70], decay: 5, gain: 0.35 }), { interval: 0.23 }),
    delay(0.3, noise({ seconds: 1.9, frequency: 3400, filter: "bandpass", crackle: 55, attack: 0.3, gain: 0.13 })),
  ),
  /** A close, rough blast; 1.1 seconds. */
  explosion: layer(
    noise({ seconds: 1.1, frequency: [3200, 500, 160, 70], resonance: 1.2, decay: 4, gain: 0.45 }),
    tone({ seconds: 0.4, frequency: [140, 50, 36], decay: 3, gain: 0.3 }),
    noise({ seconds: 0.6, frequency: [2200, 700], filter: "bandpass", crackle: 90, gain: 0.14 }),
  ),
  /** A falling zap; 0.2 seconds. */
  laser: layer(
    tone({ seconds: 0.2, frequency: [1900, 620, 300], wave: "triangle", gain: 0.22 }),
    tone({ seconds: 0.12, frequency: [2400, 700], wave: "square", decay: 3, gain: 0.05 }),
  ),
  /** A soft knock, as of a ball landing; 0.16 seconds. */
  thud: layer(
    tone({ seconds: 0.16, frequency: [190, 90, 70], decay: 4, gain: 0.45 }),
    noise({ seconds: 0.03, frequency: 1400, decay: 3, gain: 0.12 }),
  ),
  /** A plain A at 440 Hz; 0.18 seconds. */
  beep: layer(
    tone({ seconds: 0.18, frequency: 440, hold: 0.1, gain: 0.25 }),
    tone({ seconds: 0.18, frequency: 440, wave: "square", hold: 0.1, gain: 0.04 }),
  ),
  /** Two bright notes, a fifth apart; 0.7 seconds. */
  chime: sequence(0.09, [pluck(880, 0.3), pluck(1318.5, 0.6)]),
  /** A rising major chord; 1.5 seconds. */
  fanfare: echo(sequence(0.1, [pluck(523.3, 0.3), pluck(659.3, 0.3), pluck(784, 0.3), pluck(1046.5, 0.75)])),
  /** A falling minor chord; 1.9 seconds. */
  defeat: sequence(0.24, [pluck(440, 0.5), pluck(329.6, 0.5), pluck(261.6, 0.5), pluck(220, 1.2)]),
});
