import { messageOf } from "../../../../base/errors.js";
import { optionsIn } from "../../../../render/recipe/option-groups.js";
import type { PageOptions } from "../../protocol.js";
import { toQuery } from "../../query.js";
import { byId, complain, setChoices, toast } from "../dom.js";
import { withChanges } from "../options.js";
import type { Player } from "../player.js";
import { post } from "../server.js";
import { LiveInput } from "./live-input.js";

/** The value of the unsaved play among the inputs, which no file can have. */
const UNSAVED = "/";
const DRAFT = "unsaved play";

/** What a play must be replayed with to come out the same, and to end where it did. */
const CONDITIONS = [
  ...optionsIn("simulation", "clock").filter((name) => name !== "input"),
  "frames",
  "duration",
] as const;

const conditionsOf = (options: PageOptions): PageOptions =>
  Object.fromEntries(CONDITIONS.map((name) => [name, options[name]]));

function haveSameConditions(...pair: [PageOptions, PageOptions]): boolean {
  const [first, second] = pair.map((options) => [...toQuery(conditionsOf(options))].sort().join());
  return first === second;
}

/** Where the scene's input comes from: the scene itself, a script, or a play. It keeps an unsaved play from being lost. */
export class Plays {
  readonly #player: Player;
  /** The length that was chosen before a play replaced it with its own. */
  #length: PageOptions | undefined;
  #saving: Promise<boolean> | undefined;

  constructor(player: Player) {
    this.#player = player;
    const select = byId<HTMLSelectElement>("input");
    select.onchange = () => this.#pick(select.value || undefined);
    byId("replay").onclick = () => {
      const { playedWith = {} } = player.setup;
      player.edit("replay", (options) => ({ ...options, ...conditionsOf(playedWith) }));
    };
    for (const button of byId("question").querySelectorAll("button")) {
      button.onclick = () => byId<HTMLDialogElement>("question").close(button.value);
    }
    addEventListener("beforeunload", (event) => player.liveInput && event.preventDefault());
    addEventListener("pagehide", () => this.#storeDraft());
  }

  /** Takes back the play that was unsaved when this tab was reloaded. */
  restoreDraft(): void {
    const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");
    sessionStorage.removeItem(DRAFT);
    if (!draft) return;
    const player = this.#player;
    [player.liveInput, player.options, player.frame] = [
      LiveInput.of(draft.rate, draft.events),
      draft.options,
      draft.frame,
    ];
    player.isPlaying = false;
    this.#length = draft.length;
    if (draft.isLive) this.setLength(draft.frame + 1);
    toast("Your play is still here, and not saved yet.");
  }

  /** Gives the clip the length of a play, until that is cleared. */
  setLength(frames: unknown): void {
    const player = this.#player;
    this.#length ??= { frames: player.options.frames, duration: player.options.duration };
    player.options = withChanges(player.options, { frames });
    player.refresh();
  }

  /** Lets the scene play itself again. */
  clear(): void {
    const player = this.#player;
    player.options = { ...player.options, ...this.#length, input: undefined };
    [player.liveInput, player.isLive, this.#length] = [undefined, false, undefined];
    player.refresh();
  }

  /** Whether the input may change. If that would drop an unsaved play, the user decides. */
  async mayReplace(): Promise<boolean> {
    await this.#saving;
    if (!this.#player.liveInput) return true;
    const question = Object.assign(byId<HTMLDialogElement>("question"), { returnValue: "" });
    question.showModal();
    await new Promise((resolve) => question.addEventListener("close", resolve, { once: true }));
    return question.returnValue === "discard" || (question.returnValue === "save" && this.save());
  }

  /** Saves the play, and gives whether that worked. From then on it is shown from its file, as a render reads it. */
  save(): Promise<boolean> {
    this.#saving ??= this.#save().finally(() => {
      this.#saving = undefined;
    });
    return this.#saving;
  }

  show(): void {
    const { liveInput, isLive, options, setup } = this.#player;
    const chosen = liveInput ? UNSAVED : String(options.input ?? "");
    const files = new Set([...setup.files.input, ...(options.input ? [String(options.input)] : [])]);
    const choices = [["", "The scene's own"], ...[...files].map((file) => [file, file.replace(/^\.\//, "")])];
    setChoices("input", liveInput ? [...choices, [UNSAVED, "Unsaved play"]] : choices, chosen);
    byId<HTMLSelectElement>("input").disabled = isLive;
    byId("input-field").hidden = choices.length === 1 && !liveInput;
    byId("save").hidden = byId("unsaved").hidden = !liveInput || isLive;
    byId("replay-note").hidden =
      !setup.playedWith || !!liveInput || haveSameConditions(setup.playedWith, setup.options ?? {});
  }

  async #save(): Promise<boolean> {
    const player = this.#player;
    const { liveInput, options } = player;
    if (!liveInput) return true;
    try {
      // The command in the file must not name a parameter that the scene lacks at present.
      const { set, preset } = player.setup.options ?? options;
      const { id, events, rate } = liveInput;
      const input = await post<string>("/recordings", { options: { ...options, set, preset }, id, events, rate });
      toast(`Saved ${input}`);
      [player.liveInput, player.options] = [undefined, { ...player.options, input }];
      player.refresh();
      return true;
    } catch (error) {
      toast(`Not saved: ${messageOf(error)}`);
      return false;
    }
  }

  async #pick(input: string | undefined): Promise<void> {
    const player = this.#player;
    if (!(await this.mayReplace())) return this.show();
    this.clear();
    if (!input) return;
    const refusal = await player.edit("input", (options) => ({ ...options, input }));
    complain("input", refusal);
    if (!refusal && player.setup.playedWith?.frames) this.setLength(player.setup.playedWith.frames);
  }

  #storeDraft(): void {
    const { liveInput, isLive, options, frame } = this.#player;
    if (!liveInput) return;
    const { rate, events } = liveInput;
    sessionStorage.setItem(DRAFT, JSON.stringify({ rate, events, options, frame, isLive, length: this.#length }));
  }
}
