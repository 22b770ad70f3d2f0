import { LIMITS } from "../../../../base/limits.js";
import { canonicalKey } from "../../../../sim/keys.js";
import { byId, create, onSingleClick, setText, toast } from "../dom.js";
import type { Player } from "../player.js";
import { LiveInput } from "./live-input.js";
import type { Plays } from "./plays.js";
import type { StageMap } from "./stage-map.js";

/** A play ends here, short of the limit of an input script. */
const MOST_EVENTS = LIMITS.inputEvents - 10_000;

/** Passes the pointer and keys to the scene. */
export class LivePlay {
  isRecording = false;
  readonly #player: Player;
  readonly #plays: Plays;
  readonly #stage: StageMap;
  /** The key that each physical key gave when it went down. With Shift released in between, it would give another. */
  readonly #pressed = new Map<string, string>();
  /** What turned frames into steps when the play began. */
  #clock = "";
  #shownKeys = "";

  constructor(player: Player, plays: Plays, stage: StageMap) {
    this.#player = player;
    this.#plays = plays;
    this.#stage = stage;
    const picture = byId("picture");
    picture.onpointermove = (event) => this.#movePointer(event);
    picture.onpointerdown = (event) => {
      if (event.button !== 0) return;
      // A stray click must not replace a play or a script that is showing.
      if (!player.liveInput && !player.options.input) this.#begin(false, event);
      else if (!player.isLive) toast("To play it yourself, press Take control.");
      picture.setPointerCapture(event.pointerId);
      this.#movePointer(event);
      this.#liveInput?.setButton(true);
    };
    picture.onlostpointercapture = () => this.#liveInput?.setButton(false);
    addEventListener("keyup", ({ code }) => this.#release(code));
    addEventListener("blur", () => {
      for (const code of this.#pressed.keys()) this.#release(code);
    });
    onSingleClick("control", () => (player.isLive ? this.stop() : this.#start(false)));
    onSingleClick("record", () => (this.isRecording ? this.stop() : this.#start(true)));
    onSingleClick("save", () => {
      this.stop();
      plays.save();
    });
  }

  /** The play, while it goes on. */
  get #liveInput(): LiveInput | undefined {
    return this.#player.isLive ? this.#player.liveInput : undefined;
  }

  /** Ends a play and pauses on its last frame. The play stays, to be scrubbed through or saved. */
  stop(): void {
    const player = this.#player;
    if (!player.isLive) return;
    const wasRecording = this.isRecording;
    [player.isLive, player.isPlaying, this.isRecording] = [false, false, false];
    this.#plays.setLength(player.frame + 1);
    if (wasRecording) this.#plays.save();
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
    // Events are timed in steps, so a play cannot go on once its frames fall on other steps.
    if (this.#liveInput && (this.#liveInput.events.length > MOST_EVENTS || this.#clockNow() !== this.#clock))
      this.stop();
    setText("control", this.#player.isLive && !this.isRecording ? "Let go" : "Take control");
    setText("record", this.isRecording ? "Stop and save" : "Record");
    byId("control").hidden = this.isRecording;
    const held = [...(this.#liveInput?.held ?? [])];
    if (held.join() !== this.#shownKeys) byId("keys").replaceChildren(...held.map((key) => create("kbd", {}, key)));
    this.#shownKeys = held.join();
  }

  #clockNow(): string {
    const { output } = this.#player.setup;
    return JSON.stringify([output?.rate, output?.spec.fps, output?.spec.speed]);
  }

  async #start(isRecording: boolean): Promise<void> {
    this.stop();
    if (await this.#plays.mayReplace()) this.#begin(isRecording);
  }

  /** A scene with input is another simulation than the one that plays itself, so a play begins at frame 0. */
  #begin(isRecording: boolean, event?: PointerEvent): void {
    const player = this.#player;
    const { output } = player.setup;
    if (!output) return;
    const { rate, stage, spec } = output;
    const pointer = event ? this.#stage.pointOf(event) : ([stage.width / 2, stage.height / 2] as const);
    this.#clock = this.#clockNow();
    const directions = player.liveInput?.directions ?? spec.input ?? [];
    this.#plays.clear();
    player.liveInput = new LiveInput(rate, pointer, directions);
    [player.isLive, this.isRecording] = [true, isRecording];
    byId("picture").focus();
    player.seek(0, true);
  }

  #release(code: string): void {
    this.#liveInput?.setKey(this.#pressed.get(code) ?? "", false);
    this.#pressed.delete(code);
  }

  #movePointer(event: PointerEvent): void {
    if (this.#liveInput) this.#liveInput.pointer = this.#stage.pointOf(event);
  }
}
