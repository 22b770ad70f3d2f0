import type { FrameRequest } from "../protocol.js";
import { byId } from "./dom.js";
import type { Frame } from "./server.js";

/** Seconds from a frame to its sound. A frame brings the cues of the steps before it, which this leaves time for. */
const DELAY = 0.06;
/** Seconds by which sound and picture may part before the sound is moved. */
const MOST_DRIFT = 0.25;
/** Samples a second, as in a soundtrack. At any other rate, its pieces would click where they meet. */
const RATE = 48_000;
const MUTED = "muted";

/** What to ask for with a frame, and where to put the answer. */
export interface Listener {
  wants: FrameRequest["sound"];
  play(frame: Frame): void;
}

/** An unbroken stretch of playing. */
interface Stretch {
  output: GainNode;
  /** The audio clock's sample at which the soundtrack would have begun. */
  origin?: number;
}

/** Plays the pieces of the soundtrack that come with the frames. */
export class Speaker {
  #audio: { context: AudioContext; limiter: AudioNode } | undefined;
  #stretch: Stretch | undefined;

  constructor() {
    const button = byId("sound");
    button.onclick = () => this.toggle();
    // A browser lets a page make sound only once the user has done something in it.
    const begin = (event: Event) => {
      const isToggle = button.contains(event.target as Node) || (event as KeyboardEvent).key === "m";
      if (!this.#audio && !isToggle && !localStorage.getItem(MUTED)) this.toggle();
    };
    for (const type of ["pointerup", "keydown"]) addEventListener(type, begin, { capture: true });
  }

  get #isOn(): boolean {
    return byId("sound").ariaPressed === "true";
  }

  toggle(): void {
    const isOn = !this.#isOn;
    byId("sound").ariaPressed = `${isOn}`;
    localStorage.setItem(MUTED, isOn ? "" : "yes");
    this.stop();
    if (this.#audio) return;
    const context = new AudioContext({ sampleRate: RATE });
    // Many sounds at once would clip.
    const limiter = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20, attack: 0.002 });
    limiter.connect(context.destination);
    this.#audio = { context, limiter };
  }

  /** Cuts off what is sounding, and what is on its way. */
  stop(): void {
    this.#stretch?.output.disconnect();
    this.#stretch = undefined;
  }

  /** Undefined while the sound is off. */
  listen(): Listener | undefined {
    if (!this.#audio || !this.#isOn) return undefined;
    const { context, limiter } = this.#audio;
    if (context.state !== "running") return void context.resume();
    const wants = this.#stretch ? "continue" : "start";
    if (!this.#stretch) {
      this.#stretch = { output: context.createGain() };
      this.#stretch.output.connect(limiter);
    }
    const stretch = this.#stretch;
    return { wants, play: (frame) => stretch === this.#stretch && schedule(context, stretch, frame) };
  }
}

function schedule(context: AudioContext, stretch: Stretch, { sound, samples }: Frame): void {
  if (!sound) return;
  const origin = Math.round((context.currentTime + DELAY) * RATE) - sound.now;
  if (stretch.origin === undefined || Math.abs(origin - stretch.origin) > MOST_DRIFT * RATE) stretch.origin = origin;
  for (const [index, data] of samples.entries()) {
    const buffer = context.createBuffer(2, data.length / 2, sound.rate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < channel.length; i++) channel[i] = data[2 * i + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(stretch.output);
    source.start(Math.max(0, (stretch.origin + sound.starts[index]) / RATE));
  }
}
