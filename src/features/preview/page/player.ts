import { messageOf } from "../../../base/errors.js";
import { LIMITS } from "../../../base/limits.js";
import type { Progress } from "../../../base/run-context.js";
import { fpsValue, Timeline } from "../../../sim/timeline.js";
import type { Fault, PageOptions, SetupAnswer, Unfolded } from "../protocol.js";
import { underOwnNames } from "./options.js";
import type { LiveInput } from "./play/live-input.js";
import { type Frame, post, requestFrame, Unreachable } from "./server.js";
import type { Speaker } from "./speaker.js";

/** Frames that may be left out to keep time. Beyond that the scene plays slower instead. */
const MOST_SKIPPED = 3;
/** A scene that does not load may lack a file that nobody knows to watch, so it is tried again this often. */
const RETRY_MS = 1000;
/** After this long the page says that it is waiting, and gives up a frame that is no longer wanted. */
const PATIENCE_MS = 300;

export type Change = (options: PageOptions) => PageOptions;

/** What an address holds. */
export interface Place {
  options: PageOptions;
  frame: number;
  isPlaying: boolean;
}

export interface PlayerView {
  /** The scene was loaded again, or an edit was taken or refused. */
  onSetup(): void;
  onFrame(number: number, frame: Frame): void;
  /** Anything else has changed. */
  onState(): void;
}

/** Keeps time and fetches frames, one request after another, always for the latest wish. */
export class Player implements Place {
  options: PageOptions;
  /** The frame asked for last. */
  frame: number;
  isPlaying: boolean;
  /** After a fault, `scene` and `output` are the last that worked. */
  setup: SetupAnswer = { files: { input: [], audio: [] } };
  fault: Fault | undefined;
  /** A play that replaces the scene's input. While `isLive`, it grows with each frame. */
  liveInput: LiveInput | undefined;
  isLive = false;
  isOnline = true;
  /** Set while the server is slow enough for the user to wonder: in a long seek, to how far it has come. */
  waiting: Progress | true | undefined;
  /** The parts of the state to fetch with a paused frame. */
  readonly unfolded: Unfolded = {};
  /** Changes that the server has not judged yet: the latest for each field. */
  readonly edits = new Map<string, { change: Change; settle(refusal?: string): void }>();
  readonly #view: PlayerView;
  readonly #speaker: Speaker;
  /** Turns the frames of a live play into steps. */
  #timeline: Timeline | undefined;
  #needsSetup = true;
  #needsFrame = true;
  #wake = () => {};
  /** When the next frame is due, in milliseconds. */
  #due = 0;
  #showing: Promise<void> = Promise.resolve();

  constructor({ options, frame, isPlaying }: Place, speaker: Speaker, view: PlayerView) {
    [this.options, this.frame, this.isPlaying] = [options, frame, isPlaying];
    this.#speaker = speaker;
    this.#view = view;
    document.addEventListener("visibilitychange", () => this.seek(this.frame));
  }

  get lastFrame(): number {
    const { frames = 1, hold = 0 } = this.setup.output?.spec ?? {};
    return Math.max(frames + hold - 1, this.frame);
  }

  /** Call after a change to `options` or to the scene's files. The frame stays the same. */
  refresh(): void {
    this.#needsSetup = true;
    this.seek(this.frame);
  }

  /** Makes a change if the scene accepts it, and otherwise gives the reason. */
  edit(field: string, change: Change): Promise<string | undefined> {
    return new Promise((settle) => {
      this.edits.get(field)?.settle();
      this.edits.delete(field);
      this.edits.set(field, { change, settle });
      this.#wake();
    });
  }

  seek(frame: number, isPlaying = this.isPlaying): void {
    [this.frame, this.isPlaying, this.#needsFrame] = [frame, isPlaying, true];
    this.#speaker.stop();
    this.#view.onState();
    this.#wake();
  }

  async run(): Promise<never> {
    for (;;) {
      try {
        if (document.hidden || !this.isOnline) await this.#sleep(RETRY_MS);
        else if (this.#needsSetup || this.edits.size) {
          await this.#waitFor(this.#setUp());
          // A slider that is being dragged would otherwise leave no turn for a frame.
          if (this.#needsFrame && !this.#needsSetup) await this.#fetchFrame();
        } else if (this.#needsFrame) await this.#fetchFrame();
        else if (this.isPlaying && !this.fault) await this.#advance();
        else if (!(await this.#sleep(RETRY_MS)) && this.fault?.during === "load") this.refresh();
      } catch (error) {
        this.waiting = undefined;
        if (error instanceof Unreachable) this.isOnline = false;
        else this.fault = { message: messageOf(error), during: "load" };
        this.#view.onState();
        if (this.isOnline) await this.#sleep(RETRY_MS);
      }
    }
  }

  async #waitFor<Answer>(answer: Promise<Answer>, onSlow = () => {}): Promise<Answer> {
    const timer = setInterval(() => {
      this.waiting ??= true;
      this.#view.onState();
      onSlow();
    }, PATIENCE_MS);
    return answer.finally(() => clearInterval(timer));
  }

  /** Gives true if a new wish cut it short. */
  #sleep(ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      setTimeout(resolve, ms, false);
      this.#wake = () => resolve(true);
    });
  }

  async #setUp(): Promise<void> {
    const [field, edit] = (!this.#needsSetup && [...this.edits][0]) || [];
    this.#needsSetup = false;
    const change = edit?.change ?? ((options) => options);
    const answer = await post<SetupAnswer>("/setup", { options: change(this.options) });
    const { fault, scene = this.setup.scene, output = this.setup.output } = answer;
    // Where the options were at fault before, only a complaint about this very field is the edit's doing.
    const isRefused = edit && fault?.during === "options" && (fault.field === field || !this.setup.fault);
    if (field && this.edits.get(field) === edit) this.edits.delete(field);
    this.waiting = undefined;
    if (!isRefused) {
      this.options = underOwnNames(change(this.options), scene);
      this.setup = { ...answer, scene, output };
      this.#timeline = output && new Timeline({ ...output.spec, input: this.liveInput?.directions }, output);
      if (fault) this.fault = fault;
      const last = output && !this.isLive ? output.spec.frames + (output.spec.hold ?? 0) - 1 : Infinity;
      // If the options have changed again, this is not the length that they will have.
      this.seek(this.#needsSetup ? this.frame : Math.min(this.frame, last));
    }
    edit?.settle(isRefused ? fault.message : undefined);
    this.#view.onSetup();
  }

  async #advance(): Promise<void> {
    const interval = 1000 / fpsValue(this.setup.output?.spec.fps ?? [1, 1]);
    if (this.#due > performance.now() && (await this.#sleep(this.#due - performance.now()))) return;
    const late = Math.max(0, Math.floor((performance.now() - this.#due) / interval));
    // After a pause or a long seek, time goes on from now.
    const skipped = late * interval > 500 ? 0 : Math.min(late, MOST_SKIPPED);
    this.#due += (late + 1) * interval;
    const last = this.isLive ? LIMITS.frames - 1 : this.lastFrame;
    if (this.frame >= last) return this.seek(0);
    [this.frame, this.#needsFrame] = [Math.min(last, this.frame + 1 + skipped), true];
  }

  async #fetchFrame(): Promise<void> {
    this.#needsFrame = false;
    const { options, frame, liveInput, isLive, isPlaying } = this;
    if (this.setup.fault || !this.#timeline) return;
    if (isLive) liveInput?.advanceTo(this.#timeline.momentAt(frame).tick);
    const listener = isPlaying ? this.#speaker.listen() : undefined;
    const state = isPlaying ? undefined : this.unfolded;
    const request = { options, frame, liveInput: liveInput?.update(), isLive, state, sound: listener?.wants };
    const unwanted = new AbortController();
    const giveUpIfUnwanted = () => (this.#needsSetup || this.edits.size || this.frame < frame) && unwanted.abort();
    const answer = await this.#waitFor(requestFrame(request, unwanted.signal), giveUpIfUnwanted).catch((error) => {
      liveInput?.sendAgain();
      if (unwanted.signal.aborted) return { sendAgain: true };
      throw error;
    });
    if ("sendAgain" in answer) liveInput?.sendAgain();
    if ("sendAgain" in answer || "seeking" in answer) {
      this.waiting = "seeking" in answer ? answer.seeking : this.waiting;
      return this.seek(this.frame);
    }
    this.waiting = undefined;
    this.fault = "fault" in answer ? answer.fault : undefined;
    if ("fault" in answer) return this.#view.onState();
    const previous = this.#showing;
    this.#showing = Promise.all([answer.frame, previous]).then(
      ([shown]) => {
        listener?.play(shown);
        this.#view.onFrame(frame, shown);
      },
      () => this.refresh(),
    );
    await previous;
  }
}
