import { messageOf } from "../../../base/errors.js";
import { LIMITS } from "../../../base/limits.js";
import { fpsValue, momentOf } from "../../../sim/timeline.js";
import {
  type Choice,
  type Commands,
  FAULT,
  type Fault,
  type FrameRequest,
  HASH_HEADER,
  SEND_AGAIN,
  type Setup,
} from "../protocol.js";
import type { LiveInput } from "./live-input.js";

/** Frames that may be left out to keep time. Beyond that the scene plays slower instead. */
const MOST_SKIPPED = 3;
/** A scene that does not load may lack a file that nobody knows to watch, so it is tried again this often. */
const RETRY_MS = 1000;
const PATIENCE_MS = 500;

export interface ShownFrame {
  frame: number;
  image: ImageData;
  /** Empty while playing. */
  hash: string;
}

export interface PlayerView {
  /** The scene was loaded again, or the choice has changed. */
  onSetup(): void;
  onFrame(frame: ShownFrame): void;
  /** Anything else has changed. */
  onState(): void;
}

/** Throws the server's complaint, unless it is one that the protocol expects. */
export async function post(path: string, body: unknown): Promise<Response> {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  if (response.ok || response.status === FAULT || response.status === SEND_AGAIN) return response;
  throw new Error(await response.text());
}

/** Keeps time and fetches frames, one request after another, always for the latest wish. */
export class Player {
  choice: Choice;
  setup: Setup & { commands?: Commands } = {};
  fault: Fault | undefined;
  /** The frame asked for last. */
  frame = 0;
  isPlaying = true;
  /** A play that replaces the scene's input. While `isLive`, it grows with each frame. */
  liveInput: LiveInput | undefined;
  isLive = false;
  /** Whether the server is taking long enough over an answer for the user to wonder. */
  isWaiting = false;
  readonly #view: PlayerView;
  #needsSetup = true;
  #needsFrame = true;
  #wake = () => {};
  /** When the next frame is due, in milliseconds. */
  #due = 0;
  #showing: Promise<void> = Promise.resolve();

  constructor(choice: Choice, view: PlayerView) {
    this.choice = choice;
    this.#view = view;
  }

  get lastFrame(): number {
    return Math.max((this.setup.spec?.frames ?? 1) - 1, this.frame);
  }

  /** Call after a change to `choice` or to the scene's files. The frame stays the same. */
  refresh(): void {
    this.#needsSetup = true;
    this.seek(this.frame);
  }

  seek(frame: number, isPlaying = this.isPlaying): void {
    [this.frame, this.isPlaying, this.#needsFrame] = [frame, isPlaying, true];
    this.#view.onState();
    this.#wake();
  }

  async run(): Promise<never> {
    for (;;) {
      try {
        if (this.#needsSetup) await this.#waitFor(this.#setUp());
        else if (this.#needsFrame) await this.#waitFor(this.#fetchFrame());
        else if (this.isPlaying && !this.fault) await this.#advance();
        else if (!(await this.#sleep(RETRY_MS)) && this.fault?.during === "load") this.refresh();
      } catch (error) {
        this.liveInput?.sendAgain();
        const lost = "The preview has stopped. Start it again in the terminal.";
        this.#setFault({ message: error instanceof TypeError ? lost : messageOf(error), during: "load" });
      }
    }
  }

  async #waitFor(answer: Promise<void>): Promise<void> {
    const setWaiting = (isWaiting: boolean) => {
      if (isWaiting === this.isWaiting) return;
      this.isWaiting = isWaiting;
      this.#view.onState();
    };
    const timer = setTimeout(setWaiting, PATIENCE_MS, true);
    await answer.finally(() => {
      clearTimeout(timer);
      setWaiting(false);
    });
  }

  /** Gives true if a new wish cut it short. */
  #sleep(ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      setTimeout(resolve, ms, false);
      this.#wake = () => resolve(true);
    });
  }

  async #setUp(): Promise<void> {
    this.#needsSetup = false;
    this.setup = await (await post("/setup", this.choice)).json();
    if (this.setup.fault) this.#setFault(this.setup.fault);
    this.#view.onSetup();
  }

  async #advance(): Promise<void> {
    if (document.hidden) return void (await new Promise(requestAnimationFrame));
    const interval = 1000 / fpsValue(this.setup.spec?.fps ?? [1, 1]);
    if (this.#due > performance.now() && (await this.#sleep(this.#due - performance.now()))) return;
    const late = Math.max(0, Math.floor((performance.now() - this.#due) / interval));
    // After a pause or a long seek, time goes on from now.
    const skipped = late * interval > 500 ? 0 : Math.min(late, MOST_SKIPPED);
    this.#due += (late + 1) * interval;
    const last = this.isLive ? LIMITS.frames - 1 : this.lastFrame;
    this.frame = this.frame >= last ? 0 : Math.min(last, this.frame + 1 + skipped);
    this.#needsFrame = true;
  }

  async #fetchFrame(): Promise<void> {
    this.#needsFrame = false;
    const { frame, liveInput } = this;
    const { spec } = this.setup;
    if (!spec) return;
    if (this.isLive) liveInput?.advanceTo(momentOf(frame, spec.fps, spec.rate).tick);
    const request: FrameRequest = { ...this.choice, frame, liveInput: liveInput?.update(), hash: !this.isPlaying };
    const response = await post("/frame", request);
    if (response.status === FAULT) return this.#setFault(await response.json());
    if (response.status === SEND_AGAIN) {
      liveInput?.sendAgain();
      this.#needsFrame = true;
      return;
    }
    this.#setFault(undefined);
    // The server is free once the headers are here, so it draws the next frame while this one's pixels arrive.
    const [previous, hash] = [this.#showing, response.headers.get(HASH_HEADER) ?? ""];
    this.#showing = Promise.all([response.arrayBuffer(), previous])
      .then(([bytes]) => {
        // A save can change the size between a setup and a frame.
        if (bytes.byteLength !== 4 * spec.width * spec.height) return this.refresh();
        this.#view.onFrame({ frame, hash, image: new ImageData(new Uint8ClampedArray(bytes), spec.width) });
      })
      .catch(() => this.refresh());
    await previous;
  }

  #setFault(fault: Fault | undefined): void {
    if (fault === this.fault) return;
    this.fault = fault;
    this.#view.onState();
  }
}
