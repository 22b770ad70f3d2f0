// Web Audio and p5.sound, without sound. A page can build any graph of nodes, and measures only silence.
import { host, later, nothing } from "./host.js";

export const noteSilence = (): void => host.note("The page makes sound, which is left out: the output is silent.");

/** A proxy can be called, and used with `new`, only if its target can. */
function Constructible(): void {}

/**
 * An object that has `members`, keeps what is set on it, and answers anything else with another such object, which
 * can be called, and counts as 0.
 */
function silent(members: object = {}): object {
  const own = Object.create(members);
  return new Proxy(Constructible, {
    get(_, name, self) {
      if (name === Symbol.toPrimitive) return () => 0;
      // With a `then` it would be taken for a promise.
      if (name in own || typeof name === "symbol" || name === "then") return Reflect.get(own, name, self);
      own[name] = silent();
      return own[name];
    },
    set: (_, name, value) => Reflect.set(own, name, value),
    apply: () => silent(),
    construct: () => silent(),
  });
}

/** A class whose instances are silent, with the members that `members` gives for its arguments. */
function silentClass(members: (...values: never[]) => object = () => ({})) {
  function Silent(...values: never[]) {
    noteSilence();
    // A page's subclass keeps its own methods.
    return silent(Object.setPrototypeOf(members(...values), new.target?.prototype ?? Object.prototype));
  }
  return Silent;
}

const SAMPLE_RATE = 44_100;

function audioBuffer(numberOfChannels = 1, length = 0, sampleRate = SAMPLE_RATE): object {
  const samples = new Float32Array(length);
  return silent({ numberOfChannels, length, sampleRate, duration: length / sampleRate, getChannelData: () => samples });
}

const analyser = (_?: unknown, { fftSize = 2048 } = {}) => ({
  fftSize,
  get frequencyBinCount() {
    return this.fftSize / 2;
  },
  getByteTimeDomainData: (samples: Uint8Array) => void samples.fill(128),
  getFloatFrequencyData: (levels: Float32Array) => void levels.fill(-Infinity),
});

const AudioContext = silentClass(() => ({
  sampleRate: SAMPLE_RATE,
  state: "running",
  get currentTime() {
    return performance.now() / 1000;
  },
  ...Object.fromEntries(["resume", "suspend", "close"].map((name) => [name, async () => {}])),
  createBuffer: audioBuffer,
  createAnalyser: () => silent(analyser()),
  async decodeAudioData(_: unknown, done?: (buffer: object) => void) {
    const buffer = audioBuffer();
    later(() => done?.(buffer));
    return buffer;
  },
}));

const NODES = [
  "Oscillator",
  "Gain",
  "BiquadFilter",
  "Delay",
  "StereoPanner",
  "Panner",
  "AudioBufferSource",
  "Convolver",
];

export const audioGlobals = {
  AudioContext,
  AnalyserNode: silentClass(analyser),
  ...Object.fromEntries(NODES.map((name) => [`${name}Node`, silentClass()])),
};

function soundFile(_path?: unknown, loaded?: (sound: object) => void): object {
  let isPlaying = false;
  const setPlaying = (value: boolean) => () => {
    isPlaying = value;
  };
  const sound = silent({
    ...{ play: setPlaying(true), loop: setPlaying(true), start: setPlaying(true) },
    ...{ stop: setPlaying(false), pause: setPlaying(false) },
    ...{
      isLoaded: () => true,
      isPlaying: () => isPlaying,
      isPaused: () => false,
      duration: () => 0,
      currentTime: () => 0,
    },
    getPeaks: (count = 0) => new Float32Array(count),
  });
  noteSilence();
  later(() => loaded?.(sound));
  return sound;
}

const P5_SOUND_CLASSES = [
  ...[
    "Oscillator",
    "SinOsc",
    "TriOsc",
    "SawOsc",
    "SqrOsc",
    "Pulse",
    "Noise",
    "Envelope",
    "Env",
    "MonoSynth",
    "PolySynth",
  ],
  ...[
    "Filter",
    "LowPass",
    "HighPass",
    "BandPass",
    "Biquad",
    "EQ",
    "Delay",
    "Reverb",
    "Convolver",
    "Distortion",
    "Gain",
  ],
  ...["Compressor", "Panner", "Panner3D", "PitchShifter", "Phrase", "Part", "Score", "SoundLoop", "SoundRecorder"],
];

/** Stands in for the p5.sound script, whichever version the page asks for. */
export function addSilentP5Sound(): void {
  const p5 = Reflect.get(globalThis, "p5");
  if (!p5) return;
  const level = () => ({ getLevel: () => 0 });
  const spectrum = (...sizes: unknown[]) => {
    // Version 1 takes the smoothing and then the number of bins, and version 2 only the bins.
    const bins = Number(sizes.find((size) => Number(size) > 1) ?? 1024);
    const zeros = (count?: unknown) => new Array(typeof count === "number" ? count : bins).fill(0);
    return {
      bins,
      analyze: zeros,
      waveform: zeros,
      linAverages: (count = 16) => zeros(count),
      getEnergy: () => 0,
      getCentroid: () => 0,
    };
  };
  Object.assign(p5, Object.fromEntries(P5_SOUND_CLASSES.map((name) => [name, silentClass()])), {
    SoundFile: soundFile,
    Amplitude: silentClass(level),
    AudioIn: silentClass(level),
    FFT: silentClass(spectrum),
    PeakDetect: silentClass(() => ({ isDetected: false })),
    soundOut: silent(),
  });
  Object.assign(p5.prototype, {
    ...{ soundFormats: nothing, outputVolume: nothing, masterVolume: nothing, setBPM: nothing, userStopAudio: nothing },
    loadSound: soundFile,
    createConvolver: soundFile,
    getAudioContext: () => AudioContext(),
    userStartAudio: async () => {},
    sampleRate: () => SAMPLE_RATE,
    midiToFreq: (note: number) => 440 * 2 ** ((note - 69) / 12),
    freqToMidi: (hertz: number) => Math.round(12 * Math.log2(hertz / 440)) + 69,
  });
}
