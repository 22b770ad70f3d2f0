import { messageOf } from "../../../base/errors.js";
import { LIMITS } from "../../../base/limits.js";
import { canonicalKey } from "../../../sim/keys.js";
import type { Choice, PageOptions, Recording } from "../protocol.js";
import { byId, create, setText, toast } from "./dom.js";
import { LiveInput } from "./live-input.js";
import { type Player, post } from "./player.js";

/** A play ends here, short of the limit of an input script. */
const MOST_EVENTS = LIMITS.inputEvents - 10_000;

/** Passes the pointer and keys to the scene, and saves a play as an input script. */
export class LivePlay {
  isRecording = false;
  readonly #player: Player;
  /** The key that each physical key gave when it went down. With Shift released in between, it would give another. */
  readonly #pressed = new Map<string, string>();
  /** The length that was chosen before a play replaced it with its own. */
  #length: PageOptions | undefined;
  #shownKeys = "";

  constructor(player: Player) {
    this.#player = player;
    const picture = byId("picture");
    picture.onpointermove = (event) => this.#movePointer(event);
    picture.onpointerdown = (event) => {
      if (event.button !== 0) return;
      // A stray click must not throw away a play that has not been saved.
      if (!player.liveInput) this.start(false, event);
      picture.setPointerCapture(event.pointerId);
      this.#movePointer(event);
      this.#liveInput?.setButton(true);
    };
    picture.onlostpointercapture = () => this.#liveInput?.setButton(false);
    addEventListener("keyup", ({ code }) => this.#release(code));
    addEventListener("blur", () => {
      for (const code of this.#pressed.keys()) this.#release(code);
    });
    byId("control").onclick = () => (player.isLive ? this.stop() : this.start(false));
    byId("record").onclick = () => (this.isRecording ? this.stop() : this.start(true));
    byId("save").onclick = () => this.#save();
    byId("drop").onclick = () => this.#drop();
  }

  /** The take, while it is being played. */
  get #liveInput(): LiveInput | undefined {
    return this.#player.isLive ? this.#player.liveInput : undefined;
  }

  /** A scene with input is another simulation than the one that plays itself, so a play begins at frame 0. */
  start(isRecording: boolean, event?: PointerEvent): void {
    const player = this.#player;
    const { spec } = player.setup;
    if (!spec) return;
    this.#drop();
    player.liveInput = new LiveInput(
      spec.rate,
      event ? this.#onStage(event) : [spec.stage.width / 2, spec.stage.height / 2],
    );
    [player.isLive, this.isRecording] = [true, isRecording];
    byId("picture").focus();
    player.seek(0, true);
  }

  /** Ends a play and pauses on its last frame. The play stays, to be scrubbed through or saved. */
  stop(): void {
    const player = this.#player;
    if (!player.isLive) return;
    const { options } = player.choice;
    this.#length = { frames: options.frames, duration: options.duration };
    Object.assign(options, { frames: player.frame + 1, duration: undefined });
    if (this.isRecording) this.#save();
    [player.isLive, player.isPlaying, this.isRecording] = [false, false, false];
    player.refresh();
  }

  /** Returns whether the scene took the key. Shortcuts of the browser, and the way out of the picture, stay its own. */
  press(event: KeyboardEvent): boolean {
    const key = this.#pressed.get(event.code) ?? canonicalKey(event.key);
    if (!this.#liveInput || !key || event.metaKey || (event.ctrlKey && key !== "Control") || /^(F\d+|Tab)$/.test(key))
      return false;
    this.#pressed.set(event.code, key);
    this.#liveInput.setKey(key, true);
    return true;
  }

  show(): void {
    const { liveInput, isLive, choice, setup } = this.#player;
    // Events are timed in steps, so a play cannot go on at another rate.
    if (
      isLive &&
      liveInput &&
      (liveInput.events.length > MOST_EVENTS || (setup.spec ?? liveInput).rate !== liveInput.rate)
    )
      this.stop();
    setText("control", isLive && !this.isRecording ? "Let go" : "Take control");
    setText("record", this.isRecording ? "Stop and save" : "Record");
    setText("input", liveInput ? "Your play" : (choice.script ?? ""));
    byId("control").hidden = this.isRecording;
    byId("input-field").hidden = isLive || !(liveInput || choice.script);
    byId("save").hidden = byId("unsaved").hidden = !liveInput || this.isRecording;
    const held = [...(this.#liveInput?.held ?? [])];
    if (held.join() !== this.#shownKeys) byId("keys").replaceChildren(...held.map((key) => create("kbd", {}, key)));
    this.#shownKeys = held.join();
  }

  #release(code: string): void {
    this.#liveInput?.setKey(this.#pressed.get(code) ?? "", false);
    this.#pressed.delete(code);
  }

  #movePointer(event: PointerEvent): void {
    if (this.#liveInput && this.#player.setup.spec) this.#liveInput.pointer = this.#onStage(event);
  }

  #onStage({ clientX, clientY }: PointerEvent): [x: number, y: number] {
    const { spec } = this.#player.setup;
    if (!spec) return [0, 0];
    const { stage } = spec;
    const box = byId("picture").getBoundingClientRect();
    const x = (((clientX - box.left) / box.width) * spec.width - stage.left) / stage.scaleX;
    const y = (((clientY - box.top) / box.height) * spec.height - stage.top) / stage.scaleY;
    return [Math.max(0, Math.min(stage.width, x)), Math.max(0, Math.min(stage.height, y))];
  }

  /** Once saved, the play is shown from its file, as a render would read it. */
  async #save(): Promise<void> {
    const player = this.#player;
    const { liveInput } = player;
    if (!liveInput) return;
    try {
      const recording: Recording = { options: player.choice.options, events: liveInput.events, rate: liveInput.rate };
      const { script }: Choice = await (await post("/recordings", recording)).json();
      toast(`Saved ${script}`);
      if (player.liveInput !== liveInput) return;
      [player.liveInput, player.choice.script] = [undefined, script];
      player.refresh();
    } catch (error) {
      toast(`Not saved: ${messageOf(error)}`);
    }
  }

  /** Lets the scene play itself again. */
  #drop(): void {
    const player = this.#player;
    Object.assign(player.choice.options, this.#length);
    [player.liveInput, player.choice.script, this.#length] = [undefined, undefined, undefined];
    player.refresh();
  }
}
